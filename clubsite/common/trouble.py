"""Refusals and storage trouble, as answers that people can read."""

import errno
import logging

from django.contrib import messages
from django.db import InternalError, OperationalError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from clubsite.common.access import Request
from clubsite.common.forms import REFUSED
from clubsite.common.refusal import Refusal

DISK_TROUBLE = (errno.ENOSPC, errno.EROFS, errno.EACCES, errno.EFBIG, errno.EDQUOT)


def explain(request: Request, error: Exception) -> HttpResponse | None:
    """None for an error that is a fault in the program."""
    if isinstance(error, Refusal):
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, str(error))
            return redirect(back)
        return render(
            request, "site/error.html", {"title": "Not possible", "text": error}, status=REFUSED
        )
    if (
        isinstance(error, OperationalError | InternalError)
        or getattr(error, "errno", None) in DISK_TROUBLE
    ):
        logging.error("Nothing was saved: %s", error)
        is_busy = "locked" in str(error)
        cause = "An import may be running" if is_busy else "The disk may be full or read-only"
        text = (
            f"The records could not be written ({error}). {cause}. "
            "Nothing was damaged. Go back and try again when that is past."
        )
        return render(request, "site/error.html", {"title": "Not saved", "text": text}, status=503)
    return None
