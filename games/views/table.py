"""Around the game: the menu, and latecomers."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from constitution.queries.timeline import Timeline
from games.display.shown import ShownGame
from games.queries.replay import current_game, load_game
from games.services import radio, table
from games.views import board
from games.views.opening import WhoIsHereForm, everyone_named
from members.models import Night
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.views.night_view import night_view


class ArrivalForm(WhoIsHereForm):
    watching = forms.BooleanField(label="Only watching, not playing", required=False)


@night_view(Role.TABLE_PASS)
def more(request: Request, night: Night) -> HttpResponse:
    if not night.is_open:
        return redirect(night)
    people, game = Directory(), current_game(night)
    seats = Seats(night, people)
    turn = radio.turn(table.table_of(night), seats)
    context: dict[str, Any] = {
        "night": night,
        "radio": turn,
        "radio_seen": staleness.seen(radio.rests_on(turn)),
        "has_radio": Timeline().on(night.date).radio_minutes,
        "seated": people.names(seats.playing),
        "notices": board.notices(night, people) if request.visitor.is_member else [],
    }
    if game:
        shown = context["shown"] = ShownGame(load_game(game), people)
        rules = shown.sheet.deal.rules
        keeper = board.keeper_now(shown, seats)
        jobs = (shown.dealer and f"dealt by {shown.dealer}", keeper and f"{keeper} keeps score")
        context["facts"] = " · ".join(filter(None, [f"{shown.deck} cards", *jobs]))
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
    playing = Seats(night, people).playing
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
