"""Downloading and restoring a backup."""

import tempfile
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from clubsite.accounts import services as accounts
from clubsite.backup import archive, automatic, retention
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import MOST_UPLOAD_BYTES, Form, UploadField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import changes_no_records, done
from clubsite.models import Link


class RestoreForm(Form):
    file = UploadField(
        MOST_UPLOAD_BYTES,
        "Copy it into the folder of backups on the club's computer, and choose it from the list.",
        label="Backup file",
        required=False,
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        names = retention.restorable()
        self.fields["kept"] = forms.ChoiceField(
            label="Or one that is on the club's computer",
            help_text=f"Those in {retention.folder()}, of any size.",
            choices={"": "Choose…" if names else "There are none"} | names,
            required=False,
        )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["kept"]):
            raise ValidationError({"file": "Choose one backup: a file, or one from the list."})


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
    return redirect("club:club")


@allow(Role.SECRETARY)
def restore(request: Request) -> HttpResponse:
    return _restore(request, request.visitor.name)


@allow(Role.ANYONE)
def restore_first(request: Request, token: str) -> HttpResponse:
    accounts.find_link(Link.Purpose.SET_UP, token)
    return _restore(request, "First run")


def _restore(request: Request, who: str) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        file = data["file"] or retention.folder() / data["kept"]
        with archive.read_backup(file) as source:
            # First, since saving the present records may push an old backup out of its folder.
            warning = retention.restore_photos(source, file)
            retention.restore(who, source)
        auth.logout(request)
        if not accounts.has_secretary():
            said = f"The club is restored. It had no secretary, so you will be one.{warning}"
            return done(request, said, accounts.make_link(Link.Purpose.SET_UP))
        said = f"The club is restored. Sign in with an account from the backup.{warning}"
        return done(request, said, "accounts:sign_in")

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
