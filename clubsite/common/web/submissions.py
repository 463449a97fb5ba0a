"""Every form that changes anything is carried out once, however often it arrives.

A form carries a token that was made when it was drawn. Its view runs under the write lock, and
what it wrote is kept only if it ends with `done`. The answer is then stored as a receipt in the
same transaction, and the same contents under the same token get that answer again.
"""

import hashlib
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render, resolve_url
from django.utils import dateformat, timezone
from django.utils.crypto import salted_hmac

from clubsite.common.models import Club, Receipt
from clubsite.common.web.access import Request, View
from clubsite.common.writes import writing

# A script lets go of a hand only on seeing this: a bare 200 may come from a Wi-Fi's own page.
DONE_HEADER = "Unoclub-Done"
RECEIPTS_KEPT = timedelta(days=90)
# Shorter than a phone waits for its answer, so that its tries never pile up behind an import.
WAIT_SECONDS = 3
_in_progress: "WeakValueDictionary[str, threading.Lock]" = WeakValueDictionary()
# These say when a form was drawn, and are no part of what it asks for.
_NOT_CONTENTS = ("csrfmiddlewaretoken", "token")


@dataclass
class Submission:
    """One arrival of a form. Both digests are keyed, since a form may hold a password."""

    form: str
    contents: str
    # Filled in by `done`.
    receipt: Receipt | None = None

    @classmethod
    def of(cls, request: Request) -> "Submission":
        token = request.POST.get("token", "")
        fields = [item for item in sorted(request.POST.lists()) if item[0] not in _NOT_CONTENTS]
        files = [(name, _file_digest(file)) for name, file in request.FILES.items()]
        return cls(
            token and _digest(token, request.path), _digest(token, request.path, fields, files)
        )

    def last_made(self) -> int:
        """The number of the row that this form made when it was last sent, with other contents."""
        receipts = Receipt.objects.filter(form=self.form).order_by("id")
        subject = receipts.values_list("subject", flat=True).last()
        return int(subject.rpartition("-")[2]) if subject else 0

    def is_own_last_write(self, club: Club) -> bool:
        """Whether nobody has changed anything since this same form was saved."""
        return Receipt.objects.filter(form=self.form, revision=club.revision).exists()

    def forget_earlier(self) -> None:
        """For a form that sets values: going back to earlier ones is a change, not a repeat."""
        Receipt.objects.filter(form=self.form).delete()


def _digest(*parts: object) -> str:
    return salted_hmac("submission", json.dumps(parts), algorithm="sha256").hexdigest()


def _file_digest(file: Any) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def changes_no_records(view: View) -> View:
    """Mark a view that takes a POST but needs neither the write lock nor a receipt."""
    view.__dict__["changes_no_records"] = True
    return view


def undo_by(url: str, **fields: object) -> dict[str, object]:
    """The form behind a message's Undo button."""
    return {"url": url, "fields": {name: str(value) for name, value in fields.items()}}


def done(
    request: Request,
    message: str,
    to: Any,
    *,
    undo: dict[str, object] | None = None,
    subject: str = "",
) -> HttpResponse:
    """Keep what this request wrote, say so, and go to a page.

    A form and its Undo name the same `subject`, so that after one the other is a new request.
    """
    if subject:
        forget(subject)
    location = resolve_url(to)
    request.submission.receipt = Receipt(
        message=message,
        location=location,
        undo=undo,
        # A script's repeat is a retry that came late, and never a person asking again.
        subject="" if request.htmx else subject,
    )
    return redirect(location)


def forget(subject: str) -> None:
    Receipt.objects.filter(subject=subject).delete()


def carry_out(request: Request, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    submission = request.submission = Submission.of(request)
    session_key = request.session.session_key
    # A repeat waits for its first however long that takes, so as not to call it unsaved.
    twins = _in_progress.setdefault(submission.contents, threading.Lock())
    with twins, writing(WAIT_SECONDS):
        request.club = Club.objects.defer("founding_text").get()
        # Pages name the revision that stands if this request turns out to store nothing.
        request.club.revision -= 1
        response = answer_again(request, submission) or view()
        if (receipt := submission.receipt) is None:
            transaction.set_rollback(True)
            return response
        if request.session.session_key not in (None, session_key):
            # The browser may drop this answer for the repeat's, which must then sign it in.
            request.session.save()
            receipt.session_key = request.session.session_key or ""
        if submission.form:
            receipt.form, receipt.contents = submission.form, submission.contents
            receipt.revision = request.club.revision + 1
            receipt.save()
    if request.htmx:
        response.headers[DONE_HEADER] = "yes"
    else:
        _say(request, receipt.message, receipt.undo)
    return response


def answer_again(
    request: Request, submission: Submission, *, may_sign_in: bool = True
) -> HttpResponse | None:
    """The first answer, if this form has been carried out with these contents."""
    same = Receipt.objects.filter(form=submission.form, contents=submission.contents)
    receipt = next(iter(same), None) if submission.form else None
    if receipt is None:
        return None
    if receipt.session_key and may_sign_in:
        request.session = SessionStore(receipt.session_key)
        request.session.modified = True
    message, undo = receipt.message, receipt.undo
    if request.club.revision > receipt.revision:
        # It may have been undone since, so it is told as history.
        when = dateformat.format(timezone.localtime(receipt.at), "g:i a")
        message, undo = f"Nothing new was stored. This was sent before, at {when}: {message}", None
    if request.htmx:
        response = render(request, "common/answered.html", {"message": message})
        response.headers[DONE_HEADER] = "yes"
        return response
    _say(request, message, undo)
    return redirect(receipt.location)


def _say(request: Request, message: str, undo: object) -> None:
    messages.success(request, message, extra_tags=json.dumps(undo) if undo else "")


def drop_old_receipts() -> None:
    Receipt.objects.filter(at__lt=timezone.now() - RECEIPTS_KEPT).delete()
