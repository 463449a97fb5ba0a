"""The club's settings, backups, reports and history."""

import tempfile
from itertools import islice
from typing import Any

from django.contrib import auth, messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_POST

from clubsite.accounts import services
from clubsite.backup import archive, automatic, retention
from clubsite.common.models import Change, Club
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.change_log import history_page
from clubsite.common.web.forms import edit_page, form_page, posted, valid
from clubsite.common.web.submissions import changes_no_records, done
from clubsite.common.writes import log, reading
from clubsite.models import Link
from clubsite.views.forms import RestoreForm, SettingsForm
from constitution.forms import EditionForm
from games.records import reports
from games.services import audit

MOST_DIFFERENCES = 200


def club(request: Request) -> HttpResponse:
    backups = retention.kept()
    return render(request, "site/club.html", {"backups": backups, "folder": retention.folder()})


@allow(Role.SECRETARY)
def club_settings(request: Request) -> HttpResponse:
    initial = {name: getattr(request.club, name) for name in SettingsForm.base_fields}

    def save(data: dict[str, Any]) -> HttpResponse:
        if data != initial:
            Club.objects.update(**data)
            log(request.visitor.name, f"Changed the settings to: {', '.join(data.values())}.")
        return done(request, "The settings are saved.", "club")

    form = SettingsForm(posted(request), initial=initial)
    return edit_page(request, form, save, title="Settings", place="members")


@allow(Role.SECRETARY)
def backup(request: Request) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    archive.write_backup(file)
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename=f"{request.club.today}{retention.SUFFIX}"
    )


@allow(Role.SECRETARY)
@changes_no_records
@require_POST
def retry_backup(request: Request) -> HttpResponse:
    if request.club.backup_due and (cause := automatic.try_soon().result()):
        messages.error(request, f"It failed again. {cause}")
    else:
        messages.success(request, "The backup is made.")
    return redirect("club")


@allow(Role.SECRETARY)
def restore(request: Request) -> HttpResponse:
    return _restore(request, request.visitor.name)


@allow(Role.ANYONE)
def restore_first(request: Request, token: str) -> HttpResponse:
    services.find_link(Link.Purpose.SET_UP, token)
    return _restore(request, "First run")


def _restore(request: Request, who: str) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        with archive.read_backup(data["file"]) as source:
            retention.restore(who, source)
        auth.logout(request)
        if not services.has_secretary():
            said = "The club is restored. It had no secretary, so you will be one."
            return done(request, said, services.make_link(Link.Purpose.SET_UP))
        said = "The club is restored. Sign in with an account from the backup."
        return done(request, said, "sign_in")

    return form_page(
        request,
        RestoreForm(posted(request), request.FILES or None),
        save,
        title="Restore a backup",
        intro="The backup replaces everything here, accounts too. It is checked first, and the "
        "present records are saved beside the other backups.",
        button="Restore",
        place="members",
    )


@changes_no_records
def check_books(request: Request) -> HttpResponse:
    context = {}
    if request.method == "POST":
        with reading():
            context["differences"] = list(islice(audit.disagreements(), MOST_DIFFERENCES))
    return render(request, "site/check_books.html", context)


def report(request: Request, name: str) -> HttpResponse:
    if name not in reports.NAMES:
        raise Http404
    parts = reports.as_json(name, valid(EditionForm(request.GET))["on"], request.club.today)
    return HttpResponse(parts, content_type="application/json")


def history(request: Request) -> HttpResponseBase:
    return history_page(request, Change.objects.all())


@allow(Role.ANYONE)
def manifest(request: Request) -> HttpResponse:
    icon = {"src": static("icon-512.png"), "sizes": "512x512", "type": "image/png"}
    described = {
        "name": "UNO Club",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#fbf8f0",
        "theme_color": "#1d1b17",
        "icons": [icon],
    }
    return JsonResponse(described, content_type="application/manifest+json")
