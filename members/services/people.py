"""Changes to people, couples, excuses and membership."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import ProtectedError, Q
from django.db.models.deletion import Collector

from clubsite.common.formatting import find_name, leave_span, name_key, tidy
from clubsite.common.models import Precision
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from members.models import NAME_LENGTH, Couple, Excuse, MembershipEvent, Person
from members.queries.directory import Directory
from members.queries.nights import night_on
from members.services import checkpoints

# A sheet file's own columns; a person of such a name could not be exported.
RESERVED_NAMES = {"date", "entry", "note", "notes"}


def check_name(name: str) -> None:
    if not 0 < len(tidy(name)) <= NAME_LENGTH:
        raise Refusal(f"A name takes 1 to {NAME_LENGTH} characters.", "name")
    if name_key(name) in RESERVED_NAMES:
        raise Refusal(f"“{name}” is a column of the sheet file, so it cannot be a name.", "name")


@writing()
def find_or_add(who: str, name: str) -> int:
    """The person of this name, however it was typed, or a new guest."""
    return find_name(name, Directory().spellings) or save_person(who, None, {"name": tidy(name)}).id


@writing()
def save_person(who: str, person_id: int | None, details: dict[str, Any]) -> Person:
    person = Person.objects.get(id=person_id) if person_id else Person()
    check_name(details["name"])
    key = name_key(details["name"])
    if twin := Person.objects.filter(name_key=key).exclude(id=person_id or 0).first():
        raise Refusal(f"{twin.name} is already on record.", "name")
    if all(getattr(person, field) == value for field, value in details.items()):
        return person
    old_name = person.name
    for field, value in details.items():
        setattr(person, field, value)
    person.name_key = key
    person.save()
    if not old_name:
        log(who, f"Added {person.name}.")
    elif old_name != person.name:
        log(who, f"Renamed {old_name} to {person.name}.")
    else:
        log(who, f"Changed the details of {person.name}.")
    return person


def require_no_history(person: Person) -> None:
    try:
        Collector(DEFAULT_DB_ALIAS).collect([person])
    except ProtectedError:
        raise Refusal(
            f"{person.name} is part of the club's records and cannot be deleted. "
            "Hide them from the pick lists instead."
        ) from None


@writing()
def delete_person(who: str, person: Person) -> str:
    require_no_history(person)
    Person.objects.filter(id=person.id).delete()
    return log(who, f"Deleted {person.name}, who had no history.")


@writing()
def add_couple(
    who: str, person: Person, partner: int, since: date | None, until: date | None
) -> str:
    check_span(since, until, "until")
    pair = Q(person=person, partner=partner) | Q(person=partner, partner=person)
    # Entering the same couple again is how their last day is recorded.
    had_begun = Q(since=None) | Q(since__lte=until or date.max)
    Couple.objects.filter(pair, Q(since=since) | (Q(until=None) & had_begun)).delete()
    couple = Couple.objects.create(person=person, partner_id=partner, since=since, until=until)
    return log(who, f"Recorded {person.name} and {couple.partner.name} as a couple.")


@writing()
def remove_couple(who: str, couple: Couple) -> str:
    couple.delete()
    names = f"{couple.person.name} and {couple.partner.name}"
    return log(who, f"Struck the record of {names} as a couple.")


def check_span(first_day: date | None, last_day: date | None, field: str = "last_day") -> None:
    if first_day and last_day and last_day < first_day:
        raise Refusal("The last day is before the first.", field)


@writing()
def excuse(
    who: str,
    person: int,
    first_day: date | None,
    last_day: date | None,
    reason: str,
    motion_id: int | None = None,
) -> str:
    check_span(first_day, last_day)
    is_for_a_night = first_day == last_day and not motion_id
    granted, is_new = Excuse.objects.get_or_create(
        person_id=person,
        first_day=first_day,
        last_day=last_day,
        reason=reason,
        motion_id=motion_id,
        defaults={"night": night_on(first_day) if first_day and is_for_a_night else None},
    )
    said = f"Excused {granted.person.name} {leave_span(first_day, last_day)}: {reason}"
    if is_new:
        checkpoints.changed_from(first_day)
        log(who, said)
    return said


@writing()
def excuse_nights(who: str, person: int, days: Iterable[date], reason: str) -> None:
    for day in days:
        excuse(who, person, day, day, reason)


@writing()
def withdraw_excuse(who: str, granted: Excuse) -> str:
    granted.delete()
    checkpoints.changed_from(granted.first_day)
    span = leave_span(granted.first_day, granted.last_day)
    return log(who, f"Withdrew the excuse of {granted.person.name} {span} ({granted.reason}).")


@writing()
def record_event(
    who: str,
    person: int,
    kind: str,
    day: date | None,
    reason: str,
    motion_id: int | None = None,
    precision: str = Precision.DAY,
) -> str:
    event = MembershipEvent.objects.create(
        person_id=person,
        kind=kind,
        date=day,
        precision=precision,
        reason=reason,
        motion_id=motion_id,
    )
    checkpoints.changed_from(day)
    return log(who, f"Recorded for {_describe(event)}")


@writing()
def withdraw_event(who: str, event: MembershipEvent) -> str:
    event.delete()
    checkpoints.changed_from(event.date)
    return log(who, f"Struck the record for {_describe(event)}")


def _describe(event: MembershipEvent) -> str:
    what = f"{event.get_kind_display().lower()}, {event.when}"
    return f"{event.person.name}: {what}. {event.reason}".strip()
