"""Around the game: the menu, comings and goings, seats and attendance."""

import secrets
from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from clubsite.common.access import Request, Role
from clubsite.common.forms import REFUSED, filters, form_page, posted
from clubsite.common.refusal import Refusal
from clubsite.common.words import long_date
from clubsite.common.writes import writing
from constitution.timeline import Timeline
from constitution.voting import quorum_at, quorum_words
from games import board, leaving, radio, seating, table
from games.display import ShownGame
from games.forms import ArrivalForm, CellForm, SeatsForm, number_in
from games.replay import current_game, load_evening, load_game
from games.sweep import sole_winner
from games.views.nights import everyone_named
from members import people as members
from members.directory import Directory
from members.history import excused_on, standings_on
from members.models import Excuse, Night
from members.nights import at_table, night_view, presence, require_open


@night_view(Role.TABLE_PASS)
def more(request: Request, night: Night) -> HttpResponse:
    if not night.is_open:
        return redirect(night)
    people, game, seated = Directory(), current_game(night), table.table_of(night)
    context: dict[str, Any] = {
        "night": night,
        "url": night.get_absolute_url(),
        "token": secrets.token_hex(8),
        "radio": radio.turn(seated, people),
        "has_radio": Timeline().on(night.date).radio_minutes,
        "seated": people.names(seated.seats),
        "notices": board.notices(night, people) if request.visitor.is_member else [],
    }
    if game:
        shown = context["shown"] = ShownGame(load_game(game), people)
        rules = shown.sheet.deal.rules
        context["still_in"] = people.names(shown.sheet.still_in)
        context["penalties"] = [
            (label, f"draws {cards} cards" if cards else "no club penalty")
            for label, cards in (
                ("Table talk", rules.table_talk_cards),
                ("Caught without UNO", rules.caught_uno_cards),
                ("Lost a challenge", rules.challenge_cards),
            )
        ]
    return render(request, "games/more.html", context)


@night_view(Role.TABLE_PASS)
def arrive(request: Request, night: Night) -> HttpResponse:
    who, people = request.visitor.name, Directory()
    seats = table.table_of(night).seats

    @writing()
    def save(data: dict[str, Any]) -> str:
        table.arrive(who, night, everyone_named(who, data), to_play=not data["watching"])
        return night.get_absolute_url()

    form = ArrivalForm(
        posted(request), {p: n for p, n in people.pick_list().items() if p not in seats}
    )
    form.fields["present"].label = "Who arrived?"
    intro = "They take a seat from the next game."
    return form_page(request, form, save, title="Someone arrived", intro=intro, night=night)


@night_view(Role.TABLE_PASS)
def leave(request: Request, night: Night) -> HttpResponse:
    require_open(night)
    people = Directory()
    here = people.names(at_table(night, people))
    person = number_in(request.POST or request.GET, "person")
    context: dict[str, Any] = {"night": night, "here": here}
    if "last" in request.POST:
        request.session[board.WANTS_LAST] = night.id
        return redirect(night)
    if person in here and request.method == "POST":
        leaving.leave(request.visitor.name, night, request.club.today, person)
        words = f"{here[person]} has left."
        if request.visitor.is_member:
            found = quorum_at(night, standings_on(night.date, people), people)
            words += f" {quorum_words(found, people)}"
        messages.info(request, words)
        return redirect(night)
    if person in here:
        evening = load_evening(night)
        sweeper = sole_winner(evening.sheets, people.main)
        sweep_pays = Timeline().on(night.date).sweep_cents
        context |= {
            "person": people[person],
            "net": evening.winnings(people.main).get(person, 0),
            "sweeper": people.name(sweeper) if sweeper and sweep_pays else "",
            "may_sweep": sweep_pays and not any(s.winner for s in evening.sheets),
            "is_mid_game": any(not sheet.ending for sheet in evening.sheets),
            "had_last": any(sheet.deal.is_last for sheet in evening.sheets),
            "is_playing": any(
                not s.ending and person in map(people.main, s.still_in) for s in evening.sheets
            ),
        }
    return render(request, "games/leave.html", context)


@night_view(Role.TABLE_PASS)
def seats(request: Request, night: Night) -> HttpResponse:
    """Each button sends the order back with one change. Only "Save" stores it."""
    require_open(night)
    people, stored = Directory(), table.table_of(night)
    here = people.names(at_table(night, people))
    form = SeatsForm(posted(request), here, initial={"birthday": stored.birthday_id})
    order, problem = stored.seats, ""
    if form.is_bound:
        data, action = filters(form), request.POST.get("action", "")
        order = list(dict.fromkeys(data["seats"] or []))
        try:
            if action == "save" and form.is_valid():
                table.seat(request.visitor.name, night, order, data["birthday"], data["why"])
                return redirect(night)
            order = _rearranged(order, action, here, members.couples_on(night.date, people))
        except Refusal as refusal:
            problem = str(refusal)
    context = {
        "night": night,
        "form": form,
        "problem": problem,
        "order": people.names(order),
        "watching": {p: name for p, name in here.items() if p not in order},
        "places": board.round_table(order, people),
        "deck": Timeline().on(night.date).deck(len(order))[0],
        "couples": table.couples_side_by_side(night, order, people),
        "birthdays": [people.name(person) for person in table.birthdays_near(night, here)],
    }
    return render(request, "games/seats.html", context, status=REFUSED if problem else 200)


def _rearranged(
    order: list[int], action: str, here: dict[int, str], couples: seating.Couples
) -> list[int]:
    if action == "shuffle" and order:
        if (found := seating.shuffled(order, couples, SystemRandom())) is None:
            raise Refusal("No order of these players keeps every couple apart.")
        return found
    for person in here:
        rest = [other for other in order if other != person]
        if action == f"toggle-{person}":
            return rest if person in order else [*order, person]
        if action == f"up-{person}" and person in order:
            at = (order.index(person) - 1) % len(order)
            return [*rest[:at], person, *rest[at:]]
    return order


@night_view(Role.MEMBER)
def attendance(request: Request, night: Night, person: int) -> HttpResponse:
    """One cell of the attendance grid."""
    who, people = request.visitor.name, Directory()
    if person not in people or night.state == Night.State.VOID:
        raise Http404
    card, day = people[person], night.date
    old_reason = excused_on([day], people)[0].get(card.id, "")
    form = CellForm(posted(request), initial={"reason": old_reason})

    @writing()
    def save(data: dict[str, Any]) -> str:
        mark, reason = request.POST.get("mark"), data["reason"]
        if mark not in ("present", "absent", "excused") or (mark == "excused" and not reason):
            raise Refusal("An excuse needs a reason.", "reason")
        table.set_attendance(who, night, card.id, is_present=mark == "present")
        if mark == "absent" or (mark == "excused" and reason != old_reason):
            own = Excuse.objects.filter(
                person__in=people.records_of(person), first_day=day, last_day=day
            )
            for excuse in own.filter(motion_id=None):
                members.withdraw_excuse(who, excuse)
            if mark == "excused":
                members.excuse(who, card.id, day, day, reason)
            elif card.id in excused_on([day], people)[0]:
                messages.info(
                    request, f"{card.name} is still excused, by standing leave or a vote."
                )
        return f"/members/attendance/?year={day.year}#night-{day}"

    mark = (
        "present" if card.id in presence(night, people) else "excused" if old_reason else "absent"
    )
    title = f"{card.name}, {long_date(day)}"
    return form_page(request, form, save, "members/cell.html", title=title, mark=mark, night=night)
