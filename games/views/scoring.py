"""The score page and the taps on it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from clubsite.common import revisions
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import NOTE_LENGTH, Form
from clubsite.common.web.forms import REFUSED, number_in, valid
from clubsite.common.web.submissions import done, forget
from games.engine.scoring import PlayKind
from games.queries.replay import ReplayedGame, current_game, last_step, load_game
from games.services import corrections, dealing, nights, play, radio, undoing
from games.services.clashes import HeldHand, TypedHand, Verdict
from games.services.passes import PASS_HOLDER
from games.services.table import table_of
from games.views import board
from games.views.plays import read_play, read_seen, read_typed_hand
from ledger.queries import itemised
from members.models import Night
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.views.night_view import night_view

NOTHING_NEW, CONFLICT = 204, 409


class DealForm(Form):
    number = forms.IntegerField(min_value=1, max_value=9999)
    is_first = forms.BooleanField(required=False)
    is_last = forms.BooleanField(required=False)
    dealer = forms.IntegerField(required=False)


class Tapped(NamedTuple):
    message: str
    # The game that took a play. The score page tells of that in its own words.
    played: ReplayedGame | None = None


def board_page(
    request: Request,
    night: Night,
    people: Directory,
    *,
    played: ReplayedGame | None = None,
    typed: TypedHand | None = None,
    problem: Refusal | None = None,
    said: str = "",
) -> HttpResponse:
    """`typed` is a hand that the phone holds, which is shown unless the keypad can take it."""
    context = board.context(request, night, people, played)
    context |= {"said": said, "problem": problem, "is_query": isinstance(problem, play.Unlikely)}
    status = REFUSED if problem else 200
    if typed:
        held = HeldHand(night, request.club.today, typed, context["played"], people)
        context |= _held_context(request, held, problem)
        status = CONFLICT if problem and held.verdict != Verdict.FITS else status
    has_card = "held" in context
    context["has_keypad"] = context["step"] == "hand" and not has_card
    # A card takes the keypad's place, and a rival hand takes the whole page.
    context["layout"] = "held" if has_card and context["step"] == "hand" else context["step"]
    if has_card and context["held"].rival:
        context["layout"] = "clash"
    if request.htmx:
        return render(request, "games/board.html", context, status=status)
    sent = request.POST if problem and not has_card else {}
    context["plain_holders"] = [
        (player, name, sent.get(f"p{player}", ""), sent.get("out") == str(player))
        for player, name, _ in context.get("holders", ())
    ]
    return render(request, "games/score.html", context, status=status)


def _held_context(request: Request, held: HeldHand, problem: Refusal | None) -> dict[str, Any]:
    if held.verdict != Verdict.HELD:
        return {"verdict": held.verdict, "said": held.reason}
    # Two phones may share one account, and "Pam saved this" would then puzzle Pam.
    saver = held.saver
    is_own = saver in ("", request.visitor.name.removesuffix(PASS_HOLDER))
    return {
        "held": held,
        "next_place": held.current
        and f"hand {held.current.sheet.hands + 1} of game {held.current.game.number}",
        "held_seen": staleness.seen(held.rests_on),
        "saver": "Another phone" if is_own else saver,
        "theirs": "the saved one" if is_own else f"{saver}'s",
        "their_column": "Saved" if is_own else f"{saver}'s",
        "problem": problem if "choice" in request.POST else None,
    }


def _act(
    request: Request,
    night: Night,
    action: Callable[[Directory], Tapped],
    hand_in_game: int | None = None,
) -> HttpResponse:
    """Carry out a tap, which calls one service, and answer with the board as it then stands."""
    people = Directory()
    try:
        tapped = action(people)
    except play.AlreadyEntered as twin:
        tapped = Tapped(str(twin))
    except Refusal as refusal:
        return _refuse(request, night, people, refusal, hand_in_game)
    is_new_step = tapped.played and not request.htmx
    response = done(
        request, tapped.message, night, subject=step_subject(night) if is_new_step else ""
    )
    if not request.htmx:
        return response
    if not night.is_open:
        return _leave_the_board(request, night)
    request.club.revision += 1
    said = "" if tapped.played else tapped.message
    return board_page(request, night, people, played=tapped.played, said=said)


def step_subject(night: Night) -> str:
    step = last_step(night)
    return f"step-{step.id}" if step else ""


def _refuse(
    request: Request, night: Night, people: Directory, refusal: Refusal, hand_in_game: int | None
) -> HttpResponse:
    night.refresh_from_db()
    if note := request.POST.get("note"):
        refusal = Refusal(f"{refusal} The note was: {note[:NOTE_LENGTH]}")
    if not night.is_open:
        # The script shows its hand itself, on whichever page comes next.
        if not (request.htmx and hand_in_game):
            messages.error(request, f"Not saved. {refusal}")
        return _leave_the_board(request, night)
    typed = None
    # A hand that cannot even be read stays in its form, beside the reason.
    with suppress(Refusal):
        typed = read_typed_hand(request.POST, hand_in_game, people) if hand_in_game else None
    return board_page(request, night, people, typed=typed, problem=refusal)


def _unchanged(request: Request, night: Night) -> HttpResponse | None:
    if request.GET.get("seen") == str(request.club.revision):
        return HttpResponse(status=NOTHING_NEW)
    return None if night.is_open else _leave_the_board(request, night)


def _leave_the_board(request: Request, night: Night) -> HttpResponse:
    url = night.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@allow(Role.TABLE_PASS)
@require_GET
def events(request: Request) -> StreamingHttpResponse:
    has_hung_up = request.META.get("waitress.client_disconnected", bool)
    return StreamingHttpResponse(
        revisions.events(request.club.revision, has_hung_up),
        content_type="text/event-stream",
        # The second asks nginx to pass each event on at once.
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )


@night_view(Role.TABLE_PASS)
def refresh(request: Request, night: Night) -> HttpResponse:
    if answer := _unchanged(request, night):
        return answer
    people, game_id = Directory(), number_in(request.GET, "game")
    typed = read_typed_hand(request.GET, game_id, people) if game_id else None
    return board_page(request, night, people, typed=typed)


@night_view(Role.TABLE_PASS)
def scoreboard(request: Request, night: Night) -> HttpResponse:
    if answer := _unchanged(request, night):
        return answer
    people = Directory()
    context = board.context(request, night, people)
    if shown := context.get("shown"):
        sheet = shown.sheet
        context["tiles"] = [
            (name, sheet.totals[p], p in sheet.still_in) for p, name in shown.columns.items()
        ]
    if context["step"] == "deal":
        context["money"] = itemised(night.date, people)
    return render(request, "games/scoreboard.html", context)


@night_view(Role.TABLE_PASS)
@require_POST
def enter(request: Request, night: Night, game_id: int) -> HttpResponse:
    data, kind = request.POST, request.POST.get("kind", PlayKind.HAND)

    def action(people: Directory) -> Tapped:
        played = play.enter(
            request.visitor.name,
            night,
            request.club.today,
            game_id,
            read_play(data, people),
            people,
            seen=None if kind == PlayKind.NOTE else read_seen(data),
            is_sure="sure" in data,
        )
        return Tapped(play.last_entry_words(played, people), played)

    return _act(request, night, action, game_id if kind == PlayKind.HAND else None)


@night_view(Role.TABLE_PASS)
@require_POST
def settle_clash(request: Request, night: Night, game_id: int) -> HttpResponse:
    """Store a held hand in place of its rival, or as the next hand."""
    who, today = request.visitor.name, request.club.today

    def action(people: Directory) -> Tapped:
        game, typed = current_game(night), read_typed_hand(request.POST, game_id, people)
        held = HeldHand(night, today, typed, load_game(game) if game else None, people)
        if held.verdict == Verdict.STORED:
            return Tapped(held.reason)
        staleness.require_unchanged(request, held.rests_on)
        if request.POST.get("choice") == "replace" and held.played:
            return Tapped(corrections.correct(who, night, held.played, held.replacement()))
        if game is None or not held.can_follow:
            raise Refusal("It cannot be the next hand.")
        played = play.enter(who, night, today, game.id, held.as_next_hand(), people)
        return Tapped(play.last_entry_words(played, people), played)

    return _act(request, night, action, game_id)


@night_view(Role.TABLE_PASS)
@require_POST
def undo(request: Request, night: Night, game_id: int) -> HttpResponse:
    def action(_: Directory) -> Tapped:
        step, entry = (number_in(request.POST, name) or 0 for name in ("step", "entry"))
        forget(f"step-{step}")
        return Tapped(
            undoing.undo(request.visitor.name, night, undoing.Target(game_id, step, entry))
        )

    return _act(request, night, action)


@night_view(Role.TABLE_PASS)
@require_POST
def deal(request: Request, night: Night) -> HttpResponse:
    def action(people: Directory) -> Tapped:
        choices, coming = valid(DealForm(request.POST)), dealing.NextGame(night, people)
        if choices["number"] == coming.number:
            staleness.require_unchanged(request, coming.rests_on)
        played = dealing.start_game(request.visitor.name, night, request.club.today, **choices)
        return Tapped(f"Game {played.game.number} has started.", played)

    return _act(request, night, action)


@night_view(Role.TABLE_PASS)
@require_POST
def resume(request: Request, night: Night) -> HttpResponse:
    return done(request, nights.resume(request.visitor.name, night), night)


@night_view(Role.TABLE_PASS)
@require_POST
def work_radio(request: Request, night: Night) -> HttpResponse:
    def action(people: Directory) -> Tapped:
        turn = radio.turn(table_of(night), Seats(night, people))
        staleness.require_unchanged(request, radio.rests_on(turn))
        what, person = request.POST.get("action", ""), number_in(request.POST, "person")
        return Tapped(radio.work_radio(request.visitor.name, night, what, person))

    return _act(request, night, action)
