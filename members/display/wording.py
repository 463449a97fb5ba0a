"""A standing, in words."""

from datetime import date

from clubsite.common.formatting import counted, long_date, on_date
from members.engine.standing import EventKind, Period, Standing, Status, Thresholds
from members.models import MembershipEvent
from members.queries.directory import Directory

LABELS = {
    Status.ORIGINAL: "Original member",
    Status.SECONDARY: "Secondary member",
    Status.GUEST: "Guest",
    Status.LAPSED: "Lapsed",
    Status.FORMER: "Former member",
}


def is_about_to_lapse(standing: Standing, limits: Thresholds) -> bool:
    return standing.is_member and standing.misses_as_member >= limits.misses_allowed


def deaths(people: Directory, until: date) -> dict[int, str]:
    """A death changes no guest's status, but it is all there is to say of their standing."""
    died = MembershipEvent.objects.filter(kind=EventKind.DIED).exclude(date__gt=until)
    return {
        people.canonical_id(person): f"Died {on_date(day, precision)}" if day else "Died"
        for person, day, precision in died.values_list("person", "date", "precision")
    }


def reason(standing: Standing, limits: Thresholds, death: str = "") -> str:
    if standing.is_member:
        return _member_reason(standing, limits)
    if death:
        return death
    if standing.qualified:
        return "Ready for a vote" if standing.has_asked else "Qualified; has not asked to join"
    progress = f"{standing.run_to_qualify} of {limits.nights_to_qualify} nights in a row"
    if standing.status == Status.GUEST:
        return progress
    ending = _ending(standing.periods[-1])
    if standing.status == Status.LAPSED:
        ending += "; excuse an absence to undo"
    return f"{ending}. Back for {progress}" if standing.run_to_qualify else ending


def period_words(period: Period) -> str:
    start = (
        "before the records"
        if period.start == date.min
        else long_date(period.start, period.start_precision)
    )
    words = f"{LABELS[Status(period.status)]} from {start}."
    return f"{words} {_ending(period)}." if period.end else words


def _ending(period: Period) -> str:
    what = MembershipEvent.KINDS.get(period.ended_by, "Lapsed")
    return f"{what} {on_date(period.end, period.end_precision)}"


def _member_reason(standing: Standing, limits: Thresholds) -> str:
    if misses := standing.misses_as_member:
        left = max(limits.misses_allowed - misses, 0) + 1
        return f"Missed {misses}; {'one more ends' if left == 1 else f'{left} more end'} membership"
    if standing.attended_in_a_row:
        return f"{counted(standing.attended_in_a_row, 'night')} in a row"
    return "In good standing"
