"""Who is asking, and the least role that each view needs."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeVar

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from clubsite.common.models import Club

if TYPE_CHECKING:
    from clubsite.common.web.submissions import Submission

View = TypeVar("View", bound=Callable[..., Any])


class Role(IntEnum):
    ANYONE = 0
    TABLE_PASS = 1
    MEMBER = 2
    SECRETARY = 3


@dataclass(frozen=True)
class Visitor:
    name: str
    role: Role
    pass_night_id: int | None = None

    @property
    def is_member(self) -> bool:
        return self.role >= Role.MEMBER

    @property
    def is_secretary(self) -> bool:
        return self.role == Role.SECRETARY


class Request(HttpRequest):
    """A request as the middleware hands it to a view."""

    club: Club
    visitor: Visitor
    htmx: HtmxDetails
    until_answered: ExitStack
    submission: "Submission"
    # Back returns to a page that holds typing as it was left, and draws any other afresh.
    holds_typing: bool


def allow(role: Role) -> Callable[[View], View]:
    """Set the least role that may call a view. A view without this needs a member."""

    def mark(view: View) -> View:
        view.__dict__["least_role"] = role
        return view

    return mark


def least_role(view: Callable[..., Any]) -> Role:
    return getattr(view, "least_role", Role.MEMBER)
