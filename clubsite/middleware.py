"""What every request passes through."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import redirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from clubsite.common.models import Club
from clubsite.common.web.access import Request, Role, Visitor, least_role
from clubsite.common.web.errors import explain
from clubsite.common.web.submissions import Submission, answer_again, carry_out
from clubsite.common.writes import read_snapshot
from games.services.passes import PASS_IN_SESSION, live_pass


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        # Compressing would hold events back until enough had gathered.
        is_text = kind.startswith(("text/", "image/svg")) and kind != "text/event-stream"
        return super().process_response(request, response) if is_text else response


class AccessMiddleware:
    """Finds the club and the visitor, checks each view's role, and sends forms the one way in."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        request.holds_typing = request.method == "POST"
        try:
            request.club = Club.objects.defer("founding_text").get()
            request.visitor = _visitor(request)
        except DatabaseError as error:
            return _explain_or_raise(request, error)
        timezone.activate(ZoneInfo(request.club.time_zone))
        with ExitStack() as request.until_answered:
            response = self.get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        may_be_kept = request.holds_typing or not is_page
        response.setdefault("Cache-Control", "private, no-cache" if may_be_kept else "no-store")
        return response

    def process_view(
        self, request: Request, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        needed = least_role(view)
        if response := _turned_away(request, needed):
            return response
        if request.method == "POST" and not hasattr(view, "changes_no_records"):
            return _submit(request, partial(view, request, *args, **kwargs))
        if request.method == "GET" and needed != Role.ANYONE:
            # Else a hand saved between two queries could leave a page with sums that disagree.
            request.until_answered.enter_context(read_snapshot())
        return None

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        return explain(request, error)


def _submit(request: Request, call: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    try:
        return carry_out(request, call)
    except Exception as error:
        # Django offers `process_exception` only what a view raises, and a commit can fail too.
        return _explain_or_raise(request, error)


def _explain_or_raise(request: Request, error: Exception) -> HttpResponse:
    if response := explain(request, error):
        return response
    raise error


def _turned_away(request: Request, needed: Role) -> HttpResponse | None:
    role = request.visitor.role
    if needed == Role.ANYONE:
        return None
    if role < needed:
        # The first of two taps may have ended the very sign-in that both were sent under.
        if request.method == "POST" and (again := answer_again(request, Submission.of(request))):
            return again
        if role != Role.ANYONE:
            raise PermissionDenied
        if request.htmx:
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path())
    is_starting = request.resolver_match and request.resolver_match.url_name == "start"
    return None if request.club.is_founded or is_starting else redirect("setup:start")


def _visitor(request: Request) -> Visitor:
    user = request.user
    if user.is_authenticated:
        return Visitor(user.get_username(), Role.SECRETARY if user.is_superuser else Role.MEMBER)
    token, name = request.session.get(PASS_IN_SESSION, ("", ""))
    if token and (found := live_pass(token=token)):
        return Visitor(name, Role.TABLE_PASS, found.night_id)
    return Visitor("", Role.ANYONE)
