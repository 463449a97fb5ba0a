"""Who is a member, and why: a pure fold over nights and membership events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from heapq import merge
from typing import Any, NamedTuple


class Status(StrEnum):
    ORIGINAL = "original"
    SECONDARY = "secondary"
    GUEST = "guest"
    LAPSED = "lapsed"
    FORMER = "former"


class EventKind(StrEnum):
    ASKED = "asked"
    ORIGINAL = "original"
    SECONDARY = "secondary"
    RESIGNED = "resigned"
    DIED = "died"
    REMOVED = "removed"
    ENDED = "ended"


class Thresholds(NamedTuple):
    """The rule values that bind a whole night."""

    nights_to_qualify: int
    misses_allowed: int
    # With fewer people there, it counts for nobody.
    min_players: int

    def but(self, values: Mapping[str, Any]) -> "Thresholds":
        """With those of these rule values that are thresholds."""
        return self._replace(**{key: values[key] for key in self._fields if key in values})


class Roll(NamedTuple):
    """One night's attendance, with the thresholds of its day."""

    date: date
    present: frozenset[int]
    excused: Mapping[int, str]
    is_open: bool
    thresholds: Thresholds
    follows_gap: bool = False

    @property
    def counts(self) -> bool:
        return len(self.present) >= self.thresholds.min_players

    def mark(self, person: int) -> str:
        if person in self.present:
            return "present"
        return "excused" if person in self.excused else "absent"


class Event(NamedTuple):
    """Something that happened to a membership. `date.min` stands for "before the records"."""

    date: date
    person: int
    kind: EventKind
    precision: str = "day"


class Period(NamedTuple):
    status: str
    start: date
    end: date | None = None
    ended_by: str = ""
    start_precision: str = "day"
    end_precision: str = "day"


@dataclass
class Standing:
    status: Status = Status.GUEST
    attended_in_a_row: int = 0
    missed_in_a_row: int = 0
    longest_run: int = 0
    longest_run_ended: date | None = None
    qualified_on: date | None = None
    has_asked: bool = False
    # These two restart when a membership begins or ends, while the plain counts run on.
    run_to_qualify: int = 0
    misses_as_member: int = 0
    # Misses count only for someone who has come, since the last gap if there is one.
    has_attended: bool = False
    periods: tuple[Period, ...] = field(default=())

    @property
    def is_member(self) -> bool:
        return self.status in (Status.ORIGINAL, Status.SECONDARY)

    @property
    def qualified(self) -> bool:
        return self.qualified_on is not None


def fold_standings(
    rolls: Iterable[Roll], events: Iterable[Event], before: Mapping[int, Standing] | None = None
) -> dict[int, Standing]:
    """Everyone's standing after these nights and events, each given in date order.

    An event takes effect after its day's night, so a twelfth night and the vote can share a date.
    """
    people = {person: replace(standing) for person, standing in (before or {}).items()}
    steps: Iterable[Roll | Event] = merge(rolls, events, key=lambda step: step.date)
    for step in steps:
        if isinstance(step, Event):
            _happen(people.setdefault(step.person, Standing()), step)
            continue
        if step.follows_gap:
            for standing in people.values():
                _start_again(standing)
        if step.counts:
            for newcomer in step.present - people.keys():
                people[newcomer] = Standing()
            for person, standing in people.items():
                if person in step.present:
                    _attend(standing, step)
                elif not step.is_open and standing.has_attended:
                    _miss(standing, step, excused=person in step.excused)
    return people


def _start_again(standing: Standing) -> None:
    standing.attended_in_a_row = standing.run_to_qualify = 0
    standing.missed_in_a_row = standing.misses_as_member = 0
    standing.has_attended = False


def _attend(standing: Standing, roll: Roll) -> None:
    standing.has_attended = True
    standing.missed_in_a_row = standing.misses_as_member = 0
    standing.attended_in_a_row += 1
    if standing.attended_in_a_row > standing.longest_run:
        standing.longest_run, standing.longest_run_ended = standing.attended_in_a_row, roll.date
    if not standing.is_member:
        standing.run_to_qualify += 1
        if standing.run_to_qualify >= roll.thresholds.nights_to_qualify and not standing.qualified:
            standing.qualified_on = roll.date


def _miss(standing: Standing, roll: Roll, *, excused: bool) -> None:
    standing.attended_in_a_row = standing.run_to_qualify = 0
    if excused:
        return
    standing.missed_in_a_row += 1
    if standing.is_member:
        standing.misses_as_member += 1
        if standing.misses_as_member > roll.thresholds.misses_allowed:
            _end_period(standing, roll.date, "lapsed")
            standing.status = Status.LAPSED


def _happen(standing: Standing, event: Event) -> None:
    if event.kind == EventKind.ASKED:
        standing.has_asked = not standing.is_member
        return
    was = standing.status
    joins = event.kind in (EventKind.ORIGINAL, EventKind.SECONDARY)
    if joins and was == event.kind.value:
        return
    _end_period(standing, event.date, event.kind, event.precision)
    if joins:
        standing.status = Status(event.kind.value)
        standing.periods += (Period(standing.status, event.date, start_precision=event.precision),)
    elif was != Status.GUEST:
        standing.status = Status.FORMER


def _end_period(standing: Standing, day: date, why: str, precision: str = "day") -> None:
    if standing.is_member:
        *earlier, current = standing.periods
        standing.periods = (
            *earlier,
            current._replace(end=day, ended_by=why, end_precision=precision),
        )
    standing.qualified_on, standing.has_asked = None, False
    standing.run_to_qualify = standing.misses_as_member = 0
