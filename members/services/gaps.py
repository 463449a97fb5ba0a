"""Saying where nights are missing, and keeping each night's mark of that in step."""

from collections.abc import Iterator
from datetime import date

from clubsite.common.formatting import long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from members.engine.gaps import gaps_before
from members.models import Night
from members.queries.gaps import spacings
from members.services import checkpoints


def _wrongly_marked(since: date) -> tuple[set[date], set[date]]:
    """The nights that lack their mark, and those that should lose it."""
    marked = Night.objects.counted().filter(date__gte=since, follows_gap=True)
    stored, wanted = set(marked.values_list("date", flat=True)), gaps_before(spacings(since))
    return wanted - stored, stored - wanted


def mark_from(day: date) -> None:
    """After a night of this date has come, gone or changed."""
    for days, follows_gap in zip(_wrongly_marked(day), (True, False), strict=True):
        for each in days:
            Night.objects.counted().filter(date=each).update(follows_gap=follows_gap)
        if days:
            checkpoints.changed_from(min(days))


def disagreements() -> Iterator[str]:
    for day in sorted(set.union(*_wrongly_marked(date.min))):
        yield f"{day}: the stored mark of a gap differs from the nights around it."


def as_said(night: Night) -> bool | None:
    """Whether nights are missing before it, or None if that is left to the dates."""
    return True if spacings(night.date)[0].gap_after else night.gap_before


def say(night: Night, is_gap: bool | None) -> None:
    before = Night.objects.counted().filter(date__lt=night.date).last()
    if before and before.gap_after and is_gap is False:
        Night.objects.filter(id=before.id).update(gap_after=False)
    Night.objects.filter(id=night.id).update(gap_before=is_gap)


@writing()
def set_gap(who: str, night: Night, is_gap: bool | None) -> str:
    if night.is_void or not Night.objects.counted().filter(date__lt=night.date).exists():
        raise Refusal("No earlier night is on record, so there is no gap to mark.")
    say(night, is_gap)
    mark_from(night.date)
    night.refresh_from_db()
    missing = "Nights are" if night.follows_gap else "No nights are"
    return log(who, f"{missing} missing before {long_date(night.date)}.", night.id)
