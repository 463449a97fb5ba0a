"""Finding a night from its address."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import number_in
from members.models import Night
from members.queries.nights import night_on

View = Callable[..., HttpResponseBase]


def _at_address(key: str) -> Night | None:
    """The night that has this key, or else the last that had it before a move or a void."""
    try:
        if key.startswith("voided-"):
            return Night.objects.filter(id=int(key.removeprefix("voided-"))).first()
        day = date.fromisoformat(key)
    except ValueError:
        return None
    return night_on(day) or Night.objects.filter(Q(date=day) | Q(former_dates__date=day)).last()


def night_view(role: Role) -> Callable[[View], View]:
    """Hand a view its night in place of the key. A table pass opens its own night only.

    An open page also sends its night's number, which outlasts any change of date.
    """

    def decorate(view: View) -> View:
        @allow(role)
        @wraps(view)
        def with_night(request: Request, key: str, **rest: Any) -> HttpResponseBase:
            number = number_in(request.POST or request.GET, "night")
            night = (
                next(iter(Night.objects.filter(id=number)), None) if number else _at_address(key)
            )
            visitor = request.visitor
            if not visitor.is_member and (night is None or night.id != visitor.pass_night_id):
                raise PermissionDenied
            if night is None:
                raise Http404
            if request.method == "GET" and not number and key != night.key:
                name = request.resolver_match.view_name if request.resolver_match else ""
                return redirect(reverse(name, kwargs={"key": night, **rest}, query=request.GET))
            return view(request, night, **rest)

        return with_night

    return decorate
