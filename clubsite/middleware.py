"""What every request passes through."""

import errno
import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh

from clubsite.common.access import Request, Role, Visitor, least_role
from clubsite.common.forms import REFUSED
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import reading
from games.table import PASS_IN_SESSION, live_pass

DISK_TROUBLE = (errno.ENOSPC, errno.EROFS, errno.EACCES, errno.EFBIG, errno.EDQUOT)


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "image/svg"))
        return super().process_response(request, response) if is_text else response


class Doorkeeper:
    """Finds the club and the visitor, checks each view's role, and explains refusals."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        request.club = Club.objects.defer("founding_text").get()
        request.visitor = _visitor(request)
        timezone.activate(ZoneInfo(request.club.time_zone))
        with ExitStack() as request.until_answered:
            response = self.get_response(request)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_view(
        self, request: Request, view: Callable[..., Any], *_: Any
    ) -> HttpResponse | None:
        needed, role = least_role(view), request.visitor.role
        if needed == Role.ANYONE:
            return None
        if role == Role.ANYONE:
            return (
                HttpResponseClientRefresh()
                if request.htmx
                else redirect_to_login(request.get_full_path())
            )
        if role < needed:
            raise PermissionDenied
        if (
            not request.club.is_founded
            and request.resolver_match
            and request.resolver_match.url_name != "start"
        ):
            return redirect("start")
        if request.method == "GET":
            # Else a hand saved between two queries could leave a page with sums that disagree.
            request.until_answered.enter_context(reading())
        return None

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            back = request.headers.get("Referer", "")
            if request.method == "POST" and url_has_allowed_host_and_scheme(
                back, {request.get_host()}
            ):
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
            return render(
                request, "site/error.html", {"title": "Not saved", "text": text}, status=503
            )
        return None


def _visitor(request: Request) -> Visitor:
    user = request.user
    if user.is_authenticated:
        return Visitor(user.get_username(), Role.SECRETARY if user.is_superuser else Role.MEMBER)
    token, name = request.session.get(PASS_IN_SESSION, ("", ""))
    if token and (found := live_pass(token=token)):
        return Visitor(name, Role.TABLE_PASS, found.night_id)
    return Visitor("", Role.ANYONE)
