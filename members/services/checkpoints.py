"""Keeping the stored standings in step with attendance, excuses and events."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from clubsite.common.writes import before_commit
from members.engine.standing import Standing, fold_standings
from members.models import Checkpoint
from members.queries.directory import Directory
from members.queries.standings import DAY, events, last_checkpoint, rolls

NIGHTS_PER_CHECKPOINT = 16


def changed_from(day: date | None) -> None:
    """Drop the checkpoints that a change on this date (None: any date) has outdated."""
    Checkpoint.objects.filter(date__gte=day or date.min).delete()
    before_commit(_fill_in)


def _fill_in() -> None:
    Checkpoint.objects.bulk_create(_checkpoints(*last_checkpoint(date.max)), batch_size=100)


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


def _pack(state: dict[int, Standing]) -> dict[str, Any]:
    def plain(values: dict[str, Any]) -> dict[str, Any]:
        return {name: str(v) if isinstance(v, date) else v for name, v in values.items()}

    return {
        str(person): plain(vars(standing))
        | {"periods": [plain(p._asdict()) for p in standing.periods]}
        for person, standing in state.items()
    }
