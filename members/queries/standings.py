"""Standing as of any date, from the stored nights, excuses and events."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils.module_loading import import_string

from members.engine.standing import (
    Event,
    EventKind,
    Period,
    Roll,
    Standing,
    Status,
    Thresholds,
    fold_standings,
)
from members.models import Attendance, Checkpoint, Excuse, MembershipEvent, Night
from members.queries.directory import Directory

DAY = timedelta(days=1)
# All of them, unless a caller asks how things would stand without one.
EXCUSES, EVENTS = Excuse.objects.all(), MembershipEvent.objects.all()


def standings_on(day: date, people: Directory) -> dict[int, Standing]:
    """Everyone on record, as they stood after that date."""
    first, before = last_checkpoint(day)
    found = fold_standings(rolls(first, day, people), events(first, day, people), before)
    return {ref.id: found.get(ref.id) or Standing() for ref in people.everyone}


def rolls(
    first: date, last: date, people: Directory, excuses: QuerySet[Excuse] = EXCUSES
) -> list[Roll]:
    nights = Night.objects.filter(date__range=(first, last)).counted()
    rows = list(nights.values_list("id", "date", "state", "follows_gap", *Thresholds._fields))
    if not rows:
        return []
    present = defaultdict(set)
    attendance = Attendance.objects.filter(night__date__range=(first, last))
    for night, person in attendance.values_list("night", "person"):
        present[night].add(people.canonical_id(person))
    excused = excused_on([row[1] for row in rows], people, excuses)
    return [
        Roll(
            day,
            frozenset(present[night]),
            excused[at],
            state == Night.State.OPEN,
            Thresholds(*limits),
            follows_gap,
        )
        for at, (night, day, state, follows_gap, *limits) in enumerate(rows)
    ]


def excused_on(
    days: list[date], people: Directory, excuses: QuerySet[Excuse] = EXCUSES
) -> list[dict[int, str]]:
    """Who has an excuse, and what it is, for each of these dates, which are in order."""
    excused: list[dict[int, str]] = [{} for _ in days]
    excuses = excuses.filter(
        Q(first_day=None) | Q(first_day__lte=days[-1]), Q(last_day=None) | Q(last_day__gte=days[0])
    )
    rows = excuses.order_by("id").values_list("person", "first_day", "last_day", "reason")
    for person, first, last, reason in rows:
        for at in range(bisect_left(days, first or date.min), bisect_right(days, last or date.max)):
            excused[at][people.canonical_id(person)] = reason
    return excused


def events(
    first: date, last: date, people: Directory, stored: QuerySet[MembershipEvent] = EVENTS
) -> list[Event]:
    within = Q(date__range=(first, last)) | (Q(date=None) if first == date.min else Q())
    rows = stored.filter(within).order_by(F("date").asc(nulls_first=True), "id")
    return [
        Event(day or date.min, people.canonical_id(person), EventKind(kind), precision)
        for day, person, kind, precision in rows.values_list("date", "person", "kind", "precision")
    ]


def last_checkpoint(day: date) -> tuple[date, dict[int, Standing]]:
    latest = Checkpoint.objects.filter(date__lte=day).order_by("-date").first()
    if latest is None:
        return date.min, {}
    return latest.date + DAY, {int(key): _unpack(row) for key, row in latest.standings.items()}


def _unpack(stored: dict[str, Any]) -> Standing:
    def dated(values: dict[str, Any], *names: str) -> dict[str, Any]:
        return values | {name: values[name] and date.fromisoformat(values[name]) for name in names}

    periods = tuple(Period(**dated(period, "start", "end")) for period in stored["periods"])
    values = dated(stored, "longest_run_ended", "qualified_on")
    values.update(status=Status(stored["status"]), periods=periods)
    return Standing(**values)


def thresholds_on(day: date) -> Thresholds:
    """Those that a night would begin under. They come from the constitution, a higher layer."""
    found: Thresholds = import_string(settings.ATTENDANCE_THRESHOLDS)(day)
    return found
