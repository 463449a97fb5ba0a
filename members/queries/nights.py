"""Finding a night from its address, and who is at it."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.encoding import escape_uri_path

from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import number_in
from members.models import Night
from members.queries.directory import Directory

View = Callable[..., HttpResponseBase]
QUIET_SPELL = timedelta(hours=8)


def night_on(day: date) -> Night | None:
    return next(iter(Night.objects.filter(date=day).exclude(state=Night.State.VOID)), None)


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
                path = escape_uri_path(request.path.replace(key, night.key, 1))
                return redirect(f"{path}?{request.GET.urlencode()}".removesuffix("?"))
            return view(request, night, **rest)

        return with_night

    return decorate


def require_open(night: Night) -> None:
    if night.state == Night.State.VOID:
        raise Refusal("This night was voided.")
    if night.state == Night.State.CLOSED:
        raise Refusal("This night is closed. The secretary can reopen it.")


def presence(night: Night, people: Directory) -> dict[int, bool]:
    """Everyone who came, and whether each is still here."""
    rows = night.attendance.order_by("id").values_list("person", "has_left")
    found: dict[int, bool] = {}
    for record, has_left in rows:
        found[people.main(record)] = found.get(people.main(record), False) or not has_left
    return found


def at_table(night: Night, people: Directory) -> list[int]:
    return [person for person, is_here in presence(night, people).items() if is_here]


def is_live(night: Night, today: date) -> bool:
    """Whether play may go into an open night without asking. Midnight does not end one."""
    recently = night.active_at is not None and timezone.now() - night.active_at < QUIET_SPELL
    return night.is_open and (night.date == today or recently)


def has_just_ended(night: Night) -> bool:
    is_recent = night.ended_at is not None and timezone.now() - night.ended_at < QUIET_SPELL
    return is_recent and not night.is_open


def may_undo_ending(who: str, night: Night) -> bool:
    return night.ended_by == who and has_just_ended(night)


def open_nights() -> list[Night]:
    return list(Night.objects.filter(state=Night.State.OPEN).order_by("-date"))


def tonight(today: date) -> Night | None:
    return next((night for night in open_nights() if is_live(night, today)), None)
