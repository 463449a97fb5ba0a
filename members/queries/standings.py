"""Standing as of any date, from the stored nights, excuses and events."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple
from datetime import date, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet

from members.engine.standing import Event, Happening, Period, Roll, Standing, Status, fold_standings
from members.models import Attendance, Checkpoint, Excuse, MembershipEvent, Night
from members.queries.directory import Directory

NIGHTS_PER_CHECKPOINT = 16
DAY = timedelta(days=1)
# All of them, unless a caller asks how things would stand without one.
EXCUSES, EVENTS = Excuse.objects.all(), MembershipEvent.objects.all()


def standings_on(day: date, people: Directory) -> dict[int, Standing]:
    """Everyone on record, as they stood after that date."""
    first, before = _resume(day)
    found = fold_standings(rolls(first, day, people), events(first, day, people), before)
    return {card.id: found.get(card.id) or Standing() for card in people.everyone}


def rolls(
    first: date, last: date, people: Directory, excuses: QuerySet[Excuse] = EXCUSES
) -> list[Roll]:
    nights = Night.objects.filter(date__range=(first, last)).exclude(state=Night.State.VOID)
    rows = list(
        nights.order_by("date").values_list(
            "id", "date", "state", "nights_to_qualify", "misses_allowed"
        )
    )
    if not rows:
        return []
    present = defaultdict(set)
    attendance = Attendance.objects.filter(night__date__range=(first, last))
    for night, person in attendance.values_list("night", "person"):
        present[night].add(people.main(person))
    excused = excused_on([row[1] for row in rows], people, excuses)
    return [
        Roll(day, frozenset(present[night]), excused[at], state == Night.State.OPEN, run, misses)
        for at, (night, day, state, run, misses) in enumerate(rows)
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
            excused[at][people.main(person)] = reason
    return excused


def events(
    first: date, last: date, people: Directory, stored: QuerySet[MembershipEvent] = EVENTS
) -> list[Event]:
    within = Q(date__range=(first, last)) | (Q(date=None) if first == date.min else Q())
    rows = stored.filter(within).order_by(F("date").asc(nulls_first=True), "id")
    return [
        Event(day or date.min, people.main(person), Happening(kind))
        for day, person, kind in rows.values_list("date", "person", "kind")
    ]


def changed_from(day: date | None) -> None:
    """Rewrite the checkpoints that a change on this date (None: any date) has outdated."""
    Checkpoint.objects.filter(date__gte=day or date.min).delete()
    Checkpoint.objects.bulk_create(_checkpoints(*_resume(date.max)), batch_size=100)


def disagreements() -> Iterator[str]:
    people = Directory()
    first, state = date.min, dict[int, Standing]()
    for stored in Checkpoint.objects.order_by("date").iterator(100):
        last = stored.date
        state = fold_standings(rolls(first, last, people), events(first, last, people), state)
        if stored.standings != _pack(state):
            yield f"{last}: the stored standing of members differs from the attendance."
        first = last + DAY


def _checkpoints(first: date, state: dict[int, Standing]) -> Iterator[Checkpoint]:
    people = Directory()
    nights, happenings = rolls(first, date.max, people), events(first, date.max, people)
    # The newest nights stay outside any checkpoint: they are the ones that change.
    for end in range(NIGHTS_PER_CHECKPOINT, len(nights), NIGHTS_PER_CHECKPOINT):
        stretch = nights[end - NIGHTS_PER_CHECKPOINT : end]
        last = stretch[-1].date
        state = fold_standings(stretch, [e for e in happenings if first <= e.date <= last], state)
        yield Checkpoint(date=last, standings=_pack(state))
        first = last + DAY


def _resume(day: date) -> tuple[date, dict[int, Standing]]:
    latest = Checkpoint.objects.filter(date__lte=day).order_by("-date").first()
    if latest is None:
        return date.min, {}
    return latest.date + DAY, {int(key): _unpack(*row) for key, row in latest.standings.items()}


def _pack(state: dict[int, Standing]) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return value.toordinal() if isinstance(value, date) else value

    return {str(person): plain(astuple(standing)) for person, standing in state.items()}


def _unpack(status: str, *values: Any) -> Standing:
    def day(number: int | None) -> date | None:
        return date.fromordinal(number) if number else None

    attended, missed, longest, ended, qualified, asked, run, misses, spans = values
    periods = tuple(
        Period(s, date.fromordinal(start), day(end), why) for s, start, end, why in spans
    )
    counts = (attended, missed, longest, day(ended), day(qualified), asked, run, misses)
    return Standing(Status(status), *counts, periods)
