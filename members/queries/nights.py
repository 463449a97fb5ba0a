"""Finding a night, and who is at it."""

from datetime import date, timedelta

from django.utils import timezone

from clubsite.common.refusal import Refusal
from members.models import Night
from members.queries.directory import Directory

QUIET_SPELL = timedelta(hours=8)


def night_on(day: date) -> Night | None:
    return next(iter(Night.objects.filter(date=day).counted()), None)


def require_open(night: Night) -> None:
    if night.is_void:
        raise Refusal("This night was voided.")
    if night.is_closed:
        raise Refusal("This night is closed. The secretary can reopen it.")


def presence(night: Night, people: Directory) -> dict[int, bool]:
    """Everyone who came, and whether each is still here."""
    rows = night.attendance.order_by("id").values_list("person", "has_left")
    found: dict[int, bool] = {}
    for record, has_left in rows:
        found[people.canonical_id(record)] = (
            found.get(people.canonical_id(record), False) or not has_left
        )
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
