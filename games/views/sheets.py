"""Importing and exporting sheet files from the pages."""

import secrets
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from clubsite.common.dates import ORDERS, AmbiguousDates
from clubsite.common.files import spreadsheets
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import REFUSED, Form, Upload, form_page, posted, valid
from clubsite.common.web.submissions import done
from games.queries.replay import counted_nights
from games.records.reports import night_report
from games.sheets import exporting, limits
from games.sheets.importing import MOST_DOUBTS, BadSheets, Reading, import_sheets
from games.sheets.sheet_file import open_sheets
from members.queries.nights import tonight

SHOWN_NIGHTS = 400
# More nights than this hold the write lock for longer than a second or so.
LONG_IMPORT = 100
UPLOAD_KEPT_SECONDS = 24 * 3600


@dataclass
class Job:
    percent: int = 0
    result: Future[str] = field(default_factory=Future)

    @property
    def has_failed(self) -> bool:
        return self.result.done() and self.result.exception() is not None


# An import takes the write lock, so a second one could only wait anyway.
_importer = ThreadPoolExecutor(1)
_jobs: dict[str, Job] = {}


class UploadForm(Form):
    file = Upload(limits.MAX_BYTES, limits.SPLIT_IT, label="Sheet file: CSV, Excel or LibreOffice")


class ChoicesForm(Form):
    order = forms.ChoiceField(choices=ORDERS, required=False)
    replace = forms.BooleanField(required=False)
    unpaid = forms.BooleanField(required=False)


def _upload(token: str) -> Path:
    return Path(settings.DATA_DIR) / "uploads" / token


@allow(Role.SECRETARY)
def upload(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        path = _upload(secrets.token_hex(16))
        path.parent.mkdir(parents=True, exist_ok=True)
        for old in path.parent.iterdir():
            if old.stat().st_mtime < time.time() - UPLOAD_KEPT_SECONDS:
                old.unlink()
        with path.open("wb") as file:
            shutil.copyfileobj(data["file"], file)
        return done(request, "The file is here. Check it below.", f"/import/{path.name}/")

    return form_page(
        request, UploadForm(posted(request), request.FILES or None), save, "sheets/upload.html"
    )


@allow(Role.SECRETARY)
def preview(request: Request, token: str) -> HttpResponse:
    if token in _jobs and not _jobs[token].has_failed:
        return redirect("import_progress", token)
    path, choices = _upload(token), valid(ChoicesForm(request.POST or request.GET))
    if not path.is_file():
        raise Refusal("That upload is gone. Choose the file again.")
    if request.method == "POST":
        job = _jobs[token] = Job()
        job.result = _importer.submit(_run, request.visitor.name, path, choices, job)
        return done(request, "The import has started.", reverse("import_progress", args=[token]))
    context: dict[str, Any] = {"choices": choices, "orders": ORDERS}
    try:
        with open_sheets(path, choices["order"]) as file:
            context |= _preview(Reading(file), request)
    except Refusal as refusal:
        context["ask_order"] = isinstance(refusal, AmbiguousDates)
        context["bad" if isinstance(refusal, BadSheets) else "problem"] = refusal
    return render(
        request, "sheets/preview.html", context, status=200 if "nights" in context else REFUSED
    )


def _preview(found: Reading, request: Request) -> dict[str, Any]:
    nights: list[tuple[Any, ...]] = []
    for night, state in found.nights(replace=True):
        if len(nights) < SHOWN_NIGHTS or state == "differs":
            report = night_report(night.date, night.sheets, found.names)
            owed = found.difference_owed(night) if state == "differs" else None
            nights.append((night.date, state, report, owed))
    stored = found.counts["new"] + found.counts["differs"]
    return {
        "nights": nights,
        "counts": found.counts,
        "unshown": sum(found.counts.values()) - len(nights),
        "doubts": found.doubts[:MOST_DOUBTS],
        "more_doubts": len(found.doubts[MOST_DOUBTS:]),
        "is_paying_asked": found.counts["new"]
        or any(s == "differs" and o is None for _, s, _, o in nights),
        "holds_up_play": stored > LONG_IMPORT and tonight(request.club.today),
        "remarks": found.file.remarks.values(),
        "respelled": found.respelled(),
        "guests": found.guests(),
        "lapses": found.lapses(),
    }


def _run(who: str, path: Path, choices: dict[str, Any], job: Job) -> str:
    try:
        with open_sheets(path, choices["order"]) as file:

            def progress(row: int) -> None:
                job.percent = 100 * row // file.last_row

            options = {"replace": choices["replace"], "is_paid": not choices["unpaid"]}
            summary = import_sheets(who, file, progress=progress, **options).summary()
        path.unlink()
        return summary
    finally:
        connection.close()


@allow(Role.SECRETARY)
def progress(request: Request, token: str) -> HttpResponse:
    job = _jobs.get(token)
    if job is None:
        raise Refusal(
            "That import is not running. If its nights are not in the archive, start it again."
        )
    if not job.result.done():
        return render(request, "sheets/progress.html", {"percent": job.percent})
    messages.info(request, f"Imported: {job.result.result()}.")
    return redirect("archive")


def export(request: Request, name: str, kind: str) -> HttpResponseBase:
    if kind not in spreadsheets.FORMATS or name not in ("sheets", "template"):
        raise Http404
    if name == "sheets":
        return exporting.download(counted_nights(), kind)
    return spreadsheets.download(exporting.template_rows(request.club.today), "uno-template", kind)
