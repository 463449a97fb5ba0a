"""The score page and the taps on it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from clubsite.common.access import Request, Role
from clubsite.common.forms import REFUSED, valid
from clubsite.common.refusal import Refusal
from games import board, nights, play, radio
from games.forms import DealForm, number_in, read_play, token_in
from games.replay import Played
from ledger.queries import itemised
from members.directory import Directory
from members.models import Night
from members.nights import night_view

NOTHING_NEW = 204


def board_page(request: Request, night: Night, status: int = 200, **extra: Any) -> HttpResponse:
    people = extra.pop("people", None) or Directory()
    context = board.context(request, night, people, extra.pop("played", None)) | extra
    if request.htmx:
        return render(request, "games/board.html", context, status=status)
    typed = request.POST if "problem" in extra else {}
    context["plain_holders"] = [
        (player, name, typed.get(f"p{player}", ""), typed.get("out") == str(player))
        for player, name, _ in context.get("holders", ())
    ]
    return render(request, "games/score.html", context, status=status)


def _act(
    request: Request, night: Night, action: Callable[[Directory], Played | str | None]
) -> HttpResponse:
    """Carry out a tap, and answer with the board as it then stands."""
    people, status = Directory(), 200
    extra: dict[str, Any] = {"answers": token_in(request.POST)}
    try:
        result = action(people)
        extra["said" if isinstance(result, str) else "played"] = result
        # The write raised it by one. Had another phone written too, the next poll finds that.
        request.club.revision += 1
    except play.AlreadyEntered as twin:
        extra["said"] = str(twin)
    except Refusal as refusal:
        night.refresh_from_db()
        status = REFUSED
        extra |= {"problem": refusal, "is_query": isinstance(refusal, play.Unlikely)}
    if not night.is_open:
        if "problem" in extra:
            messages.error(request, f"Not saved. {extra['problem']}")
        return _leave_the_board(request, night)
    if request.htmx or status == REFUSED:
        return board_page(request, night, status, people=people, **extra)
    if extra.get("said"):
        messages.info(request, extra["said"])
    return redirect(night)


def _unchanged(request: Request, night: Night) -> HttpResponse | None:
    if request.GET.get("seen") == str(request.club.revision):
        return HttpResponse(status=NOTHING_NEW)
    return None if night.is_open else _leave_the_board(request, night)


def _leave_the_board(request: Request, night: Night) -> HttpResponse:
    url = night.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@night_view(Role.TABLE_PASS)
def poll(request: Request, night: Night) -> HttpResponse:
    return _unchanged(request, night) or board_page(request, night)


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
    data = request.POST

    def action(people: Directory) -> Played | None:
        return play.enter(
            request.visitor.name,
            night,
            request.club.today,
            game_id,
            read_play(data, people),
            people,
            revision=None if data.get("kind") == "note" else number_in(data, "revision") or 0,
            token=token_in(data),
            is_sure="sure" in data,
        )

    return _act(request, night, action)


@night_view(Role.TABLE_PASS)
@require_POST
def undo(request: Request, night: Night, game_id: int) -> HttpResponse:
    def action(_: Directory) -> str:
        return play.undo(
            request.visitor.name, night, game_id, number_in(request.POST, "entry") or 0
        )

    return _act(request, night, action)


@night_view(Role.TABLE_PASS)
@require_POST
def deal(request: Request, night: Night) -> HttpResponse:
    def action(_: Directory) -> Played:
        choices = valid(DealForm(request.POST))
        return play.start_game(request.visitor.name, night, request.club.today, **choices)

    return _act(request, night, action)


@night_view(Role.TABLE_PASS)
@require_POST
def resume(request: Request, night: Night) -> HttpResponse:
    nights.resume(request.visitor.name, night)
    return redirect(night)


@night_view(Role.TABLE_PASS)
@require_POST
def work_radio(request: Request, night: Night) -> HttpResponse:
    def action(_: Directory) -> None:
        person = number_in(request.POST, "person")
        radio.work_radio(request.visitor.name, night, request.POST.get("action", ""), person)

    return _act(request, night, action)
