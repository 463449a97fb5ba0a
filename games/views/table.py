"""Around the game: the menu, comings and goings, and attendance."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.formatting import listed, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role
from clubsite.common.web.forms import form_page, number_in, posted
from clubsite.common.web.submissions import done, undo_by
from constitution.queries.timeline import Timeline
from constitution.services.voting import quorum_at, quorum_words
from games.display.shown import ShownGame
from games.engine.scoring import Sheet
from games.engine.sweep import sole_winner
from games.forms import ArrivalForm, CellForm
from games.queries.replay import current_game, load_evening, load_game, marked_games
from games.services import leaving, radio, table
from games.views import board
from games.views.nights import everyone_named
from ledger.engine.settling import Due
from ledger.queries import unsettled
from ledger.services import payments
from ledger.views.paying import recorded
from members.models import Excuse, Night
from members.queries.directory import Directory
from members.queries.nights import at_table, night_view, presence, require_open
from members.queries.standings import excused_on, standings_on
from members.services import people as members


@night_view(Role.TABLE_PASS)
def more(request: Request, night: Night) -> HttpResponse:
    if not night.is_open:
        return redirect(night)
    people, game = Directory(), current_game(night)
    seats = table.Seats(night, people)
    turn = radio.turn(table.table_of(night), seats)
    context: dict[str, Any] = {
        "night": night,
        "url": night.get_absolute_url(),
        "radio": turn,
        "radio_seen": staleness.seen(radio.rests_on(turn)),
        "has_radio": Timeline().on(night.date).radio_minutes,
        "seated": people.names(seats.playing),
        "notices": board.notices(night, people) if request.visitor.is_member else [],
    }
    if game:
        shown = context["shown"] = ShownGame(load_game(game), people)
        rules = shown.sheet.deal.rules
        context["keeper"] = board.keeper_now(shown, seats)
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
    playing = table.Seats(night, people).playing
    # Someone ticked here may have been seated from another phone meanwhile.
    ticked = request.POST.getlist("present")
    names = {p: n for p, n in people.pick_list().items() if p not in playing or str(p) in ticked}

    def save(data: dict[str, Any]) -> HttpResponse:
        if not (arrivals := everyone_named(who, data)):
            raise Refusal("Tick who arrived, or type a guest's name.")
        table.arrive(who, night, arrivals, to_play=not data["watching"])
        doing = "watching" if data["watching"] else "playing from the next game"
        return done(
            request, f"Here, and {doing}: {listed(map(Directory().name, arrivals))}.", night
        )

    form = ArrivalForm(posted(request), names)
    form.fields["present"].label = "Who arrived?"
    intro = "They take a seat from the next game."
    return form_page(request, form, save, title="Someone arrived", intro=intro, night=night)


@night_view(Role.TABLE_PASS)
def leave(request: Request, night: Night) -> HttpResponse:
    require_open(night)
    people, person = Directory(), number_in(request.POST or request.GET, "person")
    if request.method == "POST":
        return _leave(request, night, people, person or 0)
    here = people.names(at_table(night, people))
    context: dict[str, Any] = {"night": night, "here": here}
    if person in here:
        context |= _leaver_context(night, people, person)
    return render(request, "games/leave.html", context)


def _leave(request: Request, night: Night, people: Directory, person: int) -> HttpResponse:
    staleness.require_unchanged(request, _leaving_rests_on(night, people, person))
    if "last" in request.POST:
        said = leaving.leave_after_last_game(request.visitor.name, night, person)
    else:
        leaving.leave(request.visitor.name, night, request.club.today, person)
        said = f"{people.name(person)} has left."
        if request.visitor.is_member:
            found = quorum_at(night, standings_on(night.date, people), people)
            said += f" {quorum_words(found, people)}"
    undo = undo_by(reverse("stay", args=[night.key]), night=night.id, person=person)
    return done(request, said, night, undo=undo, subject=f"leaver-{person}")


def _leaver_context(night: Night, people: Directory, person: int) -> dict[str, Any]:
    evening, sweep_pays = load_evening(night), Timeline().on(night.date).sweep_cents
    sweeper = sole_winner(evening.sheets, people.main)
    owed, others = unsettled(night, people), [p for p in at_table(night, people) if p != person]
    in_play = [sheet for sheet in evening.sheets if not sheet.ending]
    own = [sheet for sheet in in_play if person in map(people.main, sheet.deal.players)]
    last = next((game for game in marked_games(night).values() if game.is_last), None)
    return {
        "person": people[person],
        "net": owed[person],
        "seen": staleness.seen(_leaving_rests_on(night, people, person)),
        # Likeliest first: the biggest winner takes a loser's coins, and the reverse.
        "others": people.names(sorted(others, key=lambda other: owed[other] * owed[person])),
        "sweeper": people.name(sweeper) if sweeper and sweep_pays else "",
        "may_sweep": sweep_pays and not any(sheet.winner for sheet in evening.sheets),
        "shut_out_cents": sum(_shut_out_risk(sheet, people, person) for sheet in own),
        "is_mid_game": bool(in_play),
        "last_game": last,
        "is_playing": any(person in map(people.main, sheet.still_in) for sheet in own),
    }


def _leaving_rests_on(night: Night, people: Directory, person: int) -> staleness.Facts:
    game = current_game(night)
    state = (game and game.id, unsettled(night, people)[person])
    return {"Nothing was done, because play has gone on. Check the amount again.": state}


@night_view(Role.MEMBER)
@require_POST
def pay_on_leaving(request: Request, night: Night) -> HttpResponse:
    require_open(night)
    people = Directory()
    person, other = (number_in(request.POST, name) or 0 for name in ("person", "other"))
    cents = unsettled(night, people)[person]
    staleness.require_unchanged(request, _leaving_rests_on(night, people, person))
    if not cents or other not in at_table(night, people):
        raise Refusal("Nothing is owed, or the other person has left.")
    due = Due(other, person, cents) if cents > 0 else Due(person, other, -cents)
    payment = payments.pay(request.visitor.name, request.club.today, due, night)
    return recorded(request, [payment], to=f"{night.get_absolute_url()}leave/?person={person}")


def _shut_out_risk(sheet: Sheet, people: Directory, leaver: int) -> int:
    rules = sheet.deal.rules
    unscored = {people.main(player) for player in set(sheet.still_in) - sheet.has_scored}
    return (
        rules.shut_out_cents if rules.shut_out_paid_by == "starters" and unscored - {leaver} else 0
    )


@night_view(Role.TABLE_PASS)
@require_POST
def stay(request: Request, night: Night) -> HttpResponse:
    person = number_in(request.POST, "person") or 0
    return done(
        request,
        leaving.stay(request.visitor.name, night, person),
        night,
        subject=f"leaver-{person}",
    )


@night_view(Role.MEMBER)
def attendance(request: Request, night: Night, person: int) -> HttpResponse:
    """One cell of the attendance grid."""
    who, people = request.visitor.name, Directory()
    if person not in people or night.state == Night.State.VOID:
        raise Http404
    card, day = people[person], night.date
    old_reason = excused_on([day], people)[0].get(card.id, "")
    form = CellForm(posted(request), initial={"reason": old_reason})

    def save(data: dict[str, Any]) -> HttpResponse:
        mark, reason = request.POST.get("mark"), data["reason"]
        if mark not in ("present", "absent", "excused") or (mark == "excused" and not reason):
            raise Refusal("An excuse needs a reason.", "reason")
        table.set_attendance(who, night, card.id, is_present=mark == "present")
        said = f"{card.name} is marked {mark} on {long_date(day)}."
        if mark == "absent" or (mark == "excused" and reason != old_reason):
            own = Excuse.objects.filter(
                person__in=people.records_of(person), first_day=day, last_day=day
            )
            for excuse in own.filter(motion_id=None):
                members.withdraw_excuse(who, excuse)
            if mark == "excused":
                members.excuse(who, card.id, day, day, reason)
            elif card.id in excused_on([day], people)[0]:
                said = f"{card.name} is still excused, by standing leave or a vote."
        return done(request, said, f"/members/attendance/?year={day.year}#night-{day}")

    mark = (
        "present" if card.id in presence(night, people) else "excused" if old_reason else "absent"
    )
    title = f"{card.name}, {long_date(day)}"
    rests_on = {f"{card.name} was marked {mark} while this page was open.": (mark, old_reason)}
    return form_page(
        request,
        form,
        save,
        "members/cell.html",
        rests_on=rests_on,
        title=title,
        mark=mark,
        night=night,
    )
