"""Someone is leaving: what they owe, and when they go."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.formatting import dollars
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role
from clubsite.common.web.forms import number_in
from clubsite.common.web.submissions import done, undo_by
from constitution.queries.timeline import Timeline
from constitution.services.voting import quorum_at, quorum_words
from games.engine.scoring import Sheet
from games.engine.sweep import sole_winner
from games.queries.replay import current_game, load_night, marked_games
from games.services import leaving
from ledger.engine.settling import Due
from ledger.queries import unsettled
from ledger.services import payments
from ledger.views.paying import recorded
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import at_table, require_open
from members.queries.standings import standings_on
from members.views.night_view import night_view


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
    undo = undo_by(reverse("games:stay", args=[night]), night=night.id, person=person)
    return done(request, said, night, undo=undo, subject=f"leaver-{person}")


def _leaver_context(night: Night, people: Directory, person: int) -> dict[str, Any]:
    name, owed, sheets = people.name(person), unsettled(night, people), load_night(night).sheets
    net, others = owed[person], [other for other in at_table(night, people) if other != person]
    in_play = [sheet for sheet in sheets if not sheet.ending]
    own = [sheet for sheet in in_play if person in map(people.canonical_id, sheet.deal.players)]
    last = next((game for game in marked_games(night).values() if game.is_last), None)
    if last:
        last_game_button = "" if last.is_finished else f"{name} leaves after this game"
    else:
        last_game_button = (
            "Finish this game, then play the last" if in_play else "Play the last game now"
        )
    standing = (
        f"is owed {dollars(net)}" if net > 0 else f"owes {dollars(-net)}" if net else "is square"
    )
    return {
        "person": people[person],
        "headline": f"{name} {standing} for tonight",
        "seen": staleness.seen(_leaving_rests_on(night, people, person)),
        # Likeliest first: the biggest winner takes a loser's coins, and the reverse.
        "others": {
            other: f"{'To' if net < 0 else 'From'} {people.name(other)}"
            for other in (sorted(others, key=lambda other: owed[other] * net) if net else ())
        },
        "shut_out_cents": sum(_shut_out_risk(sheet, people, person) for sheet in own),
        "sweep_so_far": _sweep_so_far(night, sheets, people),
        "is_playing": any(person in map(people.canonical_id, sheet.still_in) for sheet in own),
        "has_last_game": last is not None,
        "last_game_button": last_game_button,
    }


def _sweep_so_far(night: Night, sheets: list[Sheet], people: Directory) -> str:
    """Why a sweep is still possible, or blank."""
    if not Timeline().on(night.date).sweep_cents:
        return ""
    if sweeper := sole_winner(sheets, people.canonical_id):
        return f"{people.name(sweeper)} has won every game so far."
    return "" if any(sheet.winner for sheet in sheets) else "No game is finished yet."


def _leaving_rests_on(night: Night, people: Directory, person: int) -> staleness.Facts:
    game = current_game(night)
    state = (game and game.id, unsettled(night, people)[person])
    return {"Nothing was done, because the game or the amount has changed. Check again.": state}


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
    return recorded(
        request, [payment], to=reverse("games:leave", args=[night], query={"person": person})
    )


def _shut_out_risk(sheet: Sheet, people: Directory, leaver: int) -> int:
    rules = sheet.deal.rules
    unscored = {people.canonical_id(player) for player in set(sheet.still_in) - sheet.has_scored}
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
