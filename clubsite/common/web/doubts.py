"""Asking about a value that is possible, but more likely a slip."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.utils import timezone

from clubsite.common.formatting import long_date
from clubsite.common.models import Change
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request
from clubsite.common.web.staleness import digest

FAR_OFF = timedelta(days=2 * 365)
# Enough that a few changes made under a wrong clock do not vouch for it.
LATEST_CHANGES = 50


class Doubt(Refusal):
    """The form comes back with a box to tick, which answers for these very words."""

    @property
    def answer(self) -> str:
        return digest(str(self))


def query(request: Request, doubts: Iterable[str]) -> None:
    doubt = Doubt(" ".join(filter(None, doubts)))
    if str(doubt) and request.POST.get("sure") != doubt.answer:
        raise doubt


def far_off(request: Request, *days: date | None) -> list[str]:
    limit = request.club.today + FAR_OFF
    return [
        f"{long_date(day)} is years from now." for day in dict.fromkeys(days) if day and day > limit
    ]


def wrong_clock(request: Request) -> list[str]:
    """Whether the computer's date is far from that of the latest changes."""
    latest = max(
        Change.objects.order_by("-id").values_list("at", flat=True)[:LATEST_CHANGES], default=None
    )
    if latest is None or -timedelta(days=1) < timezone.now() - latest < timedelta(days=366):
        return []
    today, then = long_date(request.club.today), long_date(timezone.localdate(latest))
    return [
        f"The club's computer says that today is {today}, but the records were last "
        f"changed on {then}. Check its clock."
    ]
