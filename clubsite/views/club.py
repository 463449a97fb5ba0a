"""The club's settings, checks, reports and history."""

from itertools import islice
from typing import Any

from django import forms
from django.http import Http404, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite import rebuilding
from clubsite.backup import retention
from clubsite.common.models import Change, Club
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.change_log import change_log_page
from clubsite.common.web.fields import Form, LineField
from clubsite.common.web.forms import edit_page, posted, valid
from clubsite.common.web.submissions import changes_no_records, done
from clubsite.common.writes import log, read_snapshot
from clubsite.common.zones import time_zones
from constitution.views.articles import EditionForm
from games.records import reports
from games.services import audit

MOST_DIFFERENCES = 200


class SettingsForm(Form):
    name = LineField(label="The club's name", max_length=60)
    time_zone = forms.ChoiceField(choices=time_zones)
    paper = forms.ChoiceField(choices=Club.Paper.choices)


def club(request: Request) -> HttpResponse:
    backups = retention.kept()
    return render(request, "clubsite/club.html", {"backups": backups, "folder": retention.folder()})


@allow(Role.SECRETARY)
def club_settings(request: Request) -> HttpResponse:
    initial = {name: getattr(request.club, name) for name in SettingsForm.base_fields}

    def save(data: dict[str, Any]) -> HttpResponse:
        if data != initial:
            Club.objects.update(**data)
            log(request.visitor.name, f"Changed the settings to: {', '.join(data.values())}.")
        return done(request, "The settings are saved.", "club:club")

    form = SettingsForm(posted(request), initial=initial)
    return edit_page(request, form, save, title="Settings", place="members")


@changes_no_records
def check_books(request: Request) -> HttpResponse:
    context = {}
    if request.method == "POST":
        with read_snapshot():
            context["differences"] = list(islice(audit.disagreements(), MOST_DIFFERENCES))
    return render(request, "clubsite/check_books.html", context)


@allow(Role.SECRETARY)
@require_POST
def rebuild(request: Request) -> HttpResponse:
    rebuilding.rebuild()
    return done(request, log(request.visitor.name, "Rebuilt the summaries."), "club:check_books")


def report(request: Request, name: str) -> HttpResponse:
    if name not in reports.NAMES:
        raise Http404
    parts = reports.as_json(name, valid(EditionForm(request.GET))["on"], request.club.today)
    return HttpResponse(parts, content_type="application/json")


def history(request: Request) -> HttpResponseBase:
    return change_log_page(request, Change.objects.all())


@allow(Role.ANYONE)
def manifest(request: Request) -> HttpResponse:
    icon = {"src": static("icon-512.png"), "sizes": "512x512", "type": "image/png"}
    described = {
        "name": "UNO Club",
        "start_url": reverse("games:tonight"),
        "display": "standalone",
        "background_color": "#fbf8f0",
        "theme_color": "#1d1b17",
        "icons": [icon],
    }
    return JsonResponse(described, content_type="application/manifest+json")
