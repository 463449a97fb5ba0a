"""A person's whole membership at once, for a club that is moving in."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from clubsite.common.dates import RoughDate
from clubsite.common.formatting import find_name
from clubsite.common.models import Precision
from clubsite.common.refusal import Refusal
from clubsite.common.writes import writing
from members.engine.standing import EventKind
from members.models import MembershipEvent
from members.queries.directory import Directory
from members.services import people

JOININGS = (EventKind.ORIGINAL, EventKind.SECONDARY)
REASON = "Entered with the whole roster."
Events = Sequence[MembershipEvent]


class Career(NamedTuple):
    """How someone joined and how it ended, where each happened once at most."""

    joined_as: str = ""
    since: RoughDate | None = None
    ended_by: str = ""
    until: RoughDate | None = None


def _split(events: Events) -> tuple[Events, Events]:
    own = [event for event in events if event.kind != EventKind.ASKED]
    return [e for e in own if e.kind in JOININGS], [e for e in own if e.kind not in JOININGS]


def _told(events: Events) -> tuple[str, RoughDate | None]:
    if not events:
        return "", None
    return events[0].kind, RoughDate.stored(events[0].date, events[0].precision)


def career(events: Events) -> Career | None:
    """None where there is more to tell, or a vote had a part in it."""
    joinings, endings = _split(events)
    if len(joinings) > 1 or len(endings) > 1 or any(event.motion_id for event in events):
        return None
    return Career(*_told(joinings), *_told(endings))


def _events_of(person: int) -> Events:
    return list(MembershipEvent.objects.filter(person__in=Directory().records_of(person)))


def _check(wanted: Career, today: date) -> None:
    """A refusal names the part of the career that is wrong."""
    joined_as, since, ended_by, until = wanted
    for name, when in (("since", since), ("until", until)):
        if when and when.day > today:
            raise Refusal(f"{when} has not come yet.", name)
    if since and not joined_as:
        raise Refusal("A guest has no date of joining. Say how they joined.", "since")
    if until and not ended_by:
        raise Refusal("Say what happened then, or leave this blank.", "until")
    if ended_by not in ("", EventKind.DIED) and not joined_as:
        raise Refusal("A guest has no membership to end.", "ended_by")
    if since and ended_by and (not until or until.day < since.day):
        raise Refusal(f"Give a date after they joined ({since}). A year is enough.", "until")


@writing()
def set_career(who: str, person: int, wanted: Career, today: date) -> bool:
    """Returns whether anything changed."""
    events, has_changed = _events_of(person), False
    if career(events) in (wanted, None):
        return False
    _check(wanted, today)
    for stored, (kind, when) in zip(_split(events), (wanted[:2], wanted[2:]), strict=True):
        # Of two events on one date the later entry counts last, so an ending follows its joining.
        if has_changed := has_changed or _told(stored) != (kind, when):
            for event in stored:
                people.withdraw_event(who, event)
            if kind:
                day, precision = when or (None, Precision.DAY)
                reason = stored[0].reason if stored and stored[0].kind == kind else REASON
                people.record_event(who, person, kind, day, reason, precision=precision)
    return True


@writing()
def add(who: str, name: str, wanted: Career, today: date) -> bool:
    known = find_name(name, Directory().spellings)
    if known and career(_events_of(known)) not in (Career(), wanted):
        raise Refusal(f"{name} is on the roster already.", "name")
    return set_career(who, people.find_or_add(who, name), wanted, today) or not known
