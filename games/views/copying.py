"""The shoebox: how far the copying has come, and the grid that it is done in."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.formatting import long_date
from clubsite.common.refusal import Refusal
from clubsite.common.web import doubts
from clubsite.common.web.access import Request, Role
from clubsite.common.web.fields import Form
from clubsite.common.web.forms import form_page, number_in, posted, valid
from clubsite.common.web.submissions import changes_no_records, done, undo_by
from clubsite.common.writes import read_snapshot
from constitution.queries.timeline import Timeline
from games.queries.replay import live_games, load_night
from games.records.progress import years_copied
from games.services import photos
from games.sheets import copying
from games.sheets.completeness import ANSWERS, Completeness, Outlook
from games.sheets.copying import Copy
from games.sheets.readings import readings
from games.sheets.typed import MOST_NAMES, MOST_ROWS, TypedSheet, as_typed
from games.views.photos import desk_of
from members.models import Night
from members.queries.directory import Directory
from members.views.night_view import night_view

NIGHT_CHANGED = "This night has changed since it was opened here. Saving again replaces that."


class SheetForm(Form):
    sheet = forms.JSONField(widget=forms.HiddenInput)


class CopyForm(SheetForm):
    # Names the draft, so that the next page knows which one is saved.
    draft = forms.SlugField(widget=forms.HiddenInput, required=False, max_length=60)
    unpaid = forms.BooleanField(label="The winnings are still owed", required=False)
    was_miscopied = forms.BooleanField(
        label="It was copied wrongly, and nobody owes the difference", required=False
    )
    completeness = forms.ChoiceField(choices=ANSWERS, required=False)


def shoebox(request: Request) -> HttpResponse:
    return render(request, "games/sheets/shoebox.html", {"years": years_copied(request.club.today)})


def copy_sheet(request: Request, only_winners: bool = False) -> HttpResponse:
    after = Night.objects.counted().filter(id=number_in(request.GET, "after") or 0).first()
    return _grid(request, None, TypedSheet(), only_winners=only_winners, after=after)


@night_view(Role.SECRETARY)
def copy_again(request: Request, night: Night) -> HttpResponse:
    if not night.is_closed or live_games(night).filter(is_copied=False).exists():
        return redirect(night)
    people = Directory()
    paper = copying.stored_paper(night, people)
    typed = as_typed(paper, Timeline().at_start_of(night.date), people.all_names)
    only_winners = bool(typed.rows or typed.money) and typed.has_only_winners
    if only_winners and "totals" in request.GET:
        # Hands typed straight down would run over the rows of the later games.
        typed.rows, only_winners = [], False
    return _grid(request, night, typed, only_winners=only_winners)


def _grid(request: Request, night: Night | None, start: TypedSheet, **context: Any) -> HttpResponse:
    who, today, asked = request.visitor.name, request.club.today, dict[str, Any]()

    def save(data: dict[str, Any]) -> HttpResponse:
        copy = Copy(TypedSheet.sent(data["sheet"]), today, night)
        copy.check()
        owing = "" if data["was_miscopied"] else _owing(copy)
        doubts.query(
            request, [*copy.night.doubts, copy.other_winners, owing, _replacing(request, copy)]
        )
        completeness = data["completeness"] or _usual_if_harmless(copy, asked)
        saved, said = copying.store(
            who,
            copy,
            today,
            is_paid=not data["unpaid"],
            was_miscopied=data["was_miscopied"],
            completeness=completeness,
        )
        if night:
            return done(request, said, saved)
        photos.attach_waiting(desk_of(request), saved, request.POST.getlist("photo"))
        undo = undo_by(reverse("games:undo_copy", args=[saved]), night=saved.id, back=request.path)
        to = f"{request.path}?after={saved.id}&saved={data['draft']}"
        return done(
            request, said, to, undo=None if copy.stored else undo, subject=f"copy-{saved.id}"
        )

    return form_page(
        request,
        CopyForm(posted(request)),
        save,
        "games/sheets/copy.html",
        rests_on={NIGHT_CHANGED: asdict(start)} if night else {},
        reopened=night,
        start=asdict(start),
        limits={"names": MOST_NAMES, "rows": MOST_ROWS},
        known_names=Directory().choices.values(),
        photos=photos.shown(night, request.session.get("desk", "")),
        leaves_difference=night and load_night(night).has_all_its_hands,
        asked=asked,
        **context,
    )


def _owing(copy: Copy) -> str:
    if not (copy.old and copy.reopened and copy.stored == copy.reopened):
        return ""
    if copy.old.winnings == copy.night.winnings or not load_night(copy.reopened).has_all_its_hands:
        return ""
    return "The money changes, and the difference will be owed."


def _replacing(request: Request, copy: Copy) -> str:
    night = copy.replaced
    if night is None or not (live_games(night).exists() or night.written_money):
        return ""
    if not request.visitor.is_secretary:
        raise Refusal(
            f"{long_date(night.date)} is on record, and only the secretary can replace it."
        )
    how = "was scored live" if live_games(night).filter(is_copied=False) else "is on record already"
    owed = " Any difference in the money will be owed." * load_night(night).has_all_its_hands
    return f"{long_date(night.date)} {how}, and this sheet would replace its games for good.{owed}"


def _usual_if_harmless(copy: Copy, asked: dict[str, Any]) -> str:
    """A sheet that would end a membership is not stored until someone has been asked."""
    outlook, new = Outlook(copy.people), [(copy.night.roll, copy.night.spacing)]
    usual = outlook.changes(new, Completeness.USUAL, copy.names)
    if not any(change.is_lapse for change in usual):
        return Completeness.USUAL
    asked["outlooks"] = [
        (Completeness.USUAL, "Yes, none is missing around it", usual),
        (
            Completeness.SCATTERED,
            "No, nights are missing around it",
            outlook.changes(new, Completeness.SCATTERED, copy.names),
        ),
    ]
    raise Refusal("This sheet would end a membership. Answer the question by the Save button.")


@changes_no_records
@require_POST
def read_sheet(request: Request) -> JsonResponse:
    """What the rows so far say. It stores nothing."""
    with read_snapshot():
        number = number_in(request.POST, "reopened")
        night = get_object_or_404(Night.objects.counted(), id=number) if number else None
        try:
            typed = TypedSheet.sent(valid(SheetForm(request.POST))["sheet"])
            return JsonResponse(readings(Copy(typed, request.club.today, night)))
        except Refusal as refusal:
            return JsonResponse({"problem": str(refusal)})


@night_view(Role.MEMBER)
@require_POST
def undo_copy(request: Request, night: Night) -> HttpResponse:
    pages = [reverse("games:copy_sheet"), reverse("games:copy_winners")]
    back = request.POST.get("back") if request.POST.get("back") in pages else pages[0]
    said = copying.take_back(request.visitor.name, night, desk_of(request))
    return done(request, said, f"{back}?again=1", subject=f"copy-{night.id}")
