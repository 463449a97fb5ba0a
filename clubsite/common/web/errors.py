"""Refusals and storage trouble, as answers that people can read."""

import logging

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from clubsite.common import trouble
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request
from clubsite.common.web.forms import REFUSED


def explain(request: Request, error: Exception) -> HttpResponse | None:
    """None for a fault in the program, which Django logs and answers with the error page."""
    if isinstance(error, Refusal):
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, str(error))
            return redirect(back)
        # A refused form goes back to its page, which may well be refused in the same words.
        list(messages.get_messages(request))
        context = {"title": "Not possible", "text": error}
        return render(request, "clubsite/error.html", context, status=REFUSED)
    if (cause := trouble.cause_of(error)) is None:
        return None
    is_busy, was_sent = cause == trouble.BUSY, request.method == "POST"
    if not is_busy:
        logging.error(cause, exc_info=error)
    advice = "Nothing was saved. Go back, and try again when that is past." if was_sent else ""
    context = {
        "title": "Not saved" if was_sent else "Not available",
        "text": cause,
        "advice": advice,
    }
    return render(request, "clubsite/error.html", context, status=503)
