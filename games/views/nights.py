"""Reading a night, and changing it as a whole."""

from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.formatting import counted, long_date
from clubsite.common.models import Change
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.change_log import change_log_page
from clubsite.common.web.fields import DayField, Form, TextField
from clubsite.common.web.forms import edit_page, posted, question_page
from clubsite.common.web.submissions import done, undo_by
from games.display import documents
from games.display.shown import night_context
from games.models import Entry, Game
from games.queries.replay import load_night
from games.records import hall
from games.services import nights, photos
from games.views.opening import open_night
from games.views.scoring import board_page
from ledger import queries
from ledger.models import Payment
from ledger.views.paying import settling
from members.models import Night
from members.queries import nights as calendar
from members.queries.directory import Directory
from members.views.night_view import night_view


class NoteForm(Form):
    note = TextField(required=False, rows=5, max_length=20_000)


class DateForm(Form):
    date = DayField(label="The right date")


@allow(Role.TABLE_PASS)
def tonight(request: Request) -> HttpResponse:
    today = request.club.today
    if not request.visitor.is_member:
        return _show(request, Night.objects.get(id=request.visitor.pass_night_id or 0))
    night = calendar.tonight(today) or calendar.night_on(today)
    return _show(request, night) if night else open_night(request)


@night_view(Role.TABLE_PASS)
def night_page(request: Request, night: Night) -> HttpResponse:
    return _show(request, night)


def _show(request: Request, night: Night) -> HttpResponse:
    return board_page(request, night, Directory()) if night.is_open else _sheet(request, night)


@night_view(Role.TABLE_PASS)
def sheet(request: Request, night: Night) -> HttpResponse:
    return _sheet(request, night)


def _sheet(request: Request, night: Night) -> HttpResponse:
    people = Directory()
    context = night_context(night, people)
    if money := context["money"]:
        widest = max((abs(row.net) for row in money.rows), default=0) or 1
        context["bars"] = [
            (row, f"{50 + min(row.net, 0) * 50 / widest:.1f}", f"{abs(row.net) * 50 / widest:.1f}")
            for row in money.rows
        ]
    if night.is_closed:
        context["settling"] = settling(night, people, queries.plan(night, people))
        context["fallen"] = hall.fallen(night, people)
    if calendar.has_just_ended(night):
        context["state"] = staleness.digest([night.state, context.get("settling", {}).get("dues")])
    context["photos"] = photos.shown(night)
    context["may_undo"] = calendar.may_undo_ending(request.visitor.name, night)
    return render(request, "games/night.html", context)


@night_view(Role.MEMBER)
@require_POST
def close(request: Request, night: Night) -> HttpResponse:
    nights.close(request.visitor.name, night)
    return done(
        request,
        "The night is closed.",
        night,
        undo=_undo_ending(night),
        subject=f"night-{night.id}",
    )


def _undo_ending(night: Night) -> dict[str, object]:
    return undo_by(reverse("games:undo_ending", args=[night]), night=night.id)


@night_view(Role.MEMBER)
@require_POST
def undo_ending(request: Request, night: Night) -> HttpResponse:
    nights.undo_ending(request.visitor.name, night)
    return done(request, "The night is open again, as it was.", night, subject=f"night-{night.id}")


@night_view(Role.SECRETARY)
@require_POST
def reopen(request: Request, night: Night) -> HttpResponse:
    nights.reopen(request.visitor.name, night)
    return done(
        request,
        "The night is open again.",
        reverse("games:sheet", args=[night]),
        subject=f"night-{night.id}",
    )


@night_view(Role.MEMBER)
def void(request: Request, night: Night) -> HttpResponse:
    def act() -> HttpResponse:
        nights.void(request.visitor.name, night)
        return done(
            request,
            "The night is voided.",
            night,
            undo=_undo_ending(night),
            subject=f"night-{night.id}",
        )

    sheets = load_night(night).sheets
    played = f"{counted(len(sheets), 'game')} and {counted(sum(s.hands for s in sheets), 'hand')}"
    consequences = [
        f"{long_date(night.date)} has {played} so far. It would count for nothing, in money or "
        "attendance, and play would stop on every phone.",
        "This is for a practice night. To finish a real one, close it instead.",
    ]
    if night.payments.filter(state=Payment.State.PAID).exists():
        consequences.append("Payments marked on this night go with it. Hand those coins back.")
    if night.payments.filter(part_of__state=Payment.State.PAID, part_of__night=None).exists():
        consequences.append(
            "A payment recorded on the ledger counts for this night. It stays, so that money "
            "would be owed back."
        )
    return question_page(
        request,
        act,
        title="Void this night?",
        consequences=consequences,
        button="Void the night",
        back=night.get_absolute_url(),
        night=night,
    )


@night_view(Role.MEMBER)
def move(request: Request, night: Night) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        nights.move(request.visitor.name, night, data["date"], request.club.today)
        return done(request, f"This night is now {long_date(night.date)}.", night)

    form = DateForm(posted(request), initial={"date": night.date})
    intro = "Its games are rescored under the rules of the new date."
    return edit_page(request, form, save, title="Move this night", intro=intro, night=night)


@night_view(Role.TABLE_PASS)
def note(request: Request, night: Night) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        nights.set_note(request.visitor.name, night, data["note"])
        return done(request, "The note on the night is saved.", night)

    form = NoteForm(posted(request), initial={"note": night.note})
    return edit_page(request, form, save, title="Note on the night", night=night)


@night_view(Role.MEMBER)
def history(request: Request, night: Night) -> HttpResponseBase:
    return change_log_page(request, Change.objects.filter(night_id=night.id), night=night)


@night_view(Role.MEMBER)
def score_sheet_pdf(request: Request, night: Night) -> HttpResponse:
    return documents.score_sheet(night).response(request.club)


def blank_sheet_pdf(request: Request) -> HttpResponse:
    today = request.club.today
    night = calendar.tonight(today) if "names" in request.GET else None
    document = documents.blank_sheet(night.date if night else today, with_names=night is not None)
    return document.response(request.club)


def trace(request: Request, kind: str, number: int) -> HttpResponse:
    """From a transfer to what caused it."""
    if kind == "payment":
        return redirect(get_object_or_404(Payment, id=number).night or "ledger:balances")
    if kind == "night":
        return redirect(get_object_or_404(Night, id=number))
    if kind not in ("entry", "game"):
        raise Http404
    is_entry = kind == "entry"
    game = (
        get_object_or_404(Entry, id=number).game if is_entry else get_object_or_404(Game, id=number)
    )
    return redirect(game.get_absolute_url() + f"#entry-{number}" * is_entry)
