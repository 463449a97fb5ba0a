"""Importing and exporting sheet files from the pages."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from clubsite.common.dates import ORDERS, AmbiguousDates
from clubsite.common.files import spreadsheets
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, UploadField
from clubsite.common.web.forms import REFUSED, form_page, posted, valid
from clubsite.common.web.submissions import done
from games.records.reports import night_report
from games.sheets import exporting, jobs, limits
from games.sheets.completeness import ANSWERS
from games.sheets.importing import MOST_DOUBTS, BadSheets, ImportPlan
from games.sheets.paper import PaperNight
from games.sheets.sheet_file import open_sheets
from members.models import Night
from members.queries.nights import tonight

SHOWN_NIGHTS = 400
# More nights than this hold the write lock for longer than a second or so.
LONG_IMPORT = 100


class UploadForm(Form):
    file = UploadField(
        limits.MAX_BYTES, limits.SPLIT_IT, label="Sheet file: CSV, Excel or LibreOffice"
    )


class ChoicesForm(Form):
    order = forms.ChoiceField(choices=ORDERS, required=False)
    replace = forms.BooleanField(required=False)
    unpaid = forms.BooleanField(required=False)
    completeness = forms.ChoiceField(choices=ANSWERS, required=False)
    are_games_missing = forms.BooleanField(required=False)


@allow(Role.SECRETARY)
def upload(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        token = jobs.keep_upload(data["file"])
        return done(
            request,
            "The file is here. Check it below.",
            reverse("games:import_preview", args=[token]),
        )

    return form_page(
        request,
        UploadForm(posted(request), request.FILES or None),
        save,
        "games/sheets/upload.html",
    )


@allow(Role.SECRETARY)
def preview(request: Request, token: str) -> HttpResponse:
    if (job := jobs.find(token)) and not job.has_failed:
        return redirect("games:import_progress", token)
    path, choices = jobs.upload_path(token), valid(ChoicesForm(request.POST or request.GET))
    if not path.is_file():
        raise Refusal("That upload is gone. Choose the file again.")
    if request.method == "POST":
        jobs.start(request.visitor.name, token, choices)
        return done(
            request, "The import has started.", reverse("games:import_progress", args=[token])
        )
    context: dict[str, Any] = {"choices": choices, "orders": ORDERS}
    try:
        with open_sheets(path, choices["order"]) as file:
            context |= _preview(
                ImportPlan(file, are_games_missing=choices["are_games_missing"]), request
            )
    except Refusal as refusal:
        context["ask_order"] = isinstance(refusal, AmbiguousDates)
        context["bad" if isinstance(refusal, BadSheets) else "problem"] = refusal
    return render(
        request,
        "games/sheets/preview.html",
        context,
        status=200 if "nights" in context else REFUSED,
    )


class PreviewedNight(NamedTuple):
    date: date
    remark: str
    games: str
    winnings: Mapping[str, int]
    difference_owed: Mapping[str, int]
    is_filled_in: bool


def _previewed(night: PaperNight, state: str, found: ImportPlan) -> PreviewedNight:
    report = night_report(night.date, night.sheets, night.money, found.names)
    winners = ", ".join(game["winner"] or "abandoned" for game in report["games"])
    owed = found.difference_owed(night) if state == "differs" else {}
    return PreviewedNight(
        night.date,
        {"same": "(already stored)", "differs": "(differs from the stored night)"}.get(state, ""),
        (f"Winners: {winners}" if winners else "Money only" if night.money else "Attendance only")
        + "; a sweep" * bool(report["sweep"]),
        report["net_cents"],
        owed or {},
        owed is None,
    )


def _preview(found: ImportPlan, request: Request) -> dict[str, Any]:
    nights: list[PreviewedNight] = []
    for night, state in found.nights(replace=True):
        if len(nights) < SHOWN_NIGHTS or state == "differs":
            nights.append(_previewed(night, state, found))
    outlooks = [(key, words, found.roster_changes(key)) for key, words in ANSWERS.items()]
    stored = found.counts["new"] + found.counts["differs"]
    return {
        "nights": nights,
        "counts": found.counts,
        "unshown": sum(found.counts.values()) - len(nights),
        "doubts": found.doubts[:MOST_DOUBTS],
        "more_doubts": len(found.doubts[MOST_DOUBTS:]),
        "is_paying_asked": found.counts["new"] or any(night.is_filled_in for night in nights),
        "holds_up_play": stored > LONG_IMPORT and tonight(request.club.today),
        "remarks": found.file.remarks.values(),
        "respelled": found.respelled(),
        "guests": found.guests(),
        "unsure": found.unsure[:MOST_DOUBTS],
        "more_unsure": len(found.unsure[MOST_DOUBTS:]),
        "has_assumed_marks": found.has_assumed_marks,
        "outlooks": outlooks,
        "would_lapse": any(change.is_lapse for change in outlooks[0][2]),
    }


@allow(Role.SECRETARY)
def progress(request: Request, token: str) -> HttpResponse:
    job = jobs.find(token)
    if job is None:
        raise Refusal(
            "That import is not running. If its nights are not in the archive, start it again."
        )
    if not job.result.done():
        return render(request, "games/sheets/progress.html", {"percent": job.percent})
    messages.info(request, f"Imported: {job.result.result()}.")
    return redirect("games:archive")


def export(request: Request, name: str, kind: str) -> HttpResponseBase:
    if kind not in spreadsheets.FORMATS or name not in ("sheets", "template"):
        raise Http404
    if name == "sheets":
        return exporting.download(Night.objects.counted(), kind)
    return spreadsheets.download(exporting.template_rows(request.club.today), "uno-template", kind)
