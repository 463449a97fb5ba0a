"""Master of the Universe: whose turn it is at the radio."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.timeline import Timeline
from games.models import Table
from games.seating import next_in_turn
from games.table import table_of
from members.directory import Directory
from members.models import Night
from members.nights import require_open


class Turn(NamedTuple):
    holder_id: int
    holder: str
    next: str
    seconds_left: int
    is_paused: bool

    @property
    def time_left(self) -> str:
        minutes = f"{-(-self.seconds_left // 60)} min" if self.seconds_left else "time's up"
        return "paused" if self.is_paused else minutes


def turn(table: Table, people: Directory) -> Turn | None:
    if table.radio_holder_id is None:
        return None
    following = next_in_turn(table.seats, table.radio_holder_id, table.seats)
    return Turn(
        table.radio_holder_id,
        people.name(table.radio_holder_id),
        people.name(following) if following else "",
        _seconds_left(table),
        table.radio_paused_with is not None,
    )


def _seconds_left(table: Table) -> int:
    if table.radio_paused_with is not None or table.radio_ends_at is None:
        return table.radio_paused_with or 0
    return max(0, round((table.radio_ends_at - timezone.now()).total_seconds()))


@writing()
def work_radio(who: str, night: Night, action: str, person: int | None) -> None:
    """`give` it to `person`; or `pass`, `pause`, `resume` or `stop` the turn of `person`."""
    night.refresh_from_db()
    require_open(night)
    table, now = table_of(night), timezone.now()
    # Two phones may both tap "pass the remote"; the second names a turn that is over.
    if action != "give" and (person is None or person != table.radio_holder_id):
        return
    if action in ("give", "pass"):
        minutes = Timeline().on(night.date).radio_minutes
        if minutes is None:
            raise Refusal("This night's rules have no turns at the radio.")
        holder = person if action == "give" else next_in_turn(table.seats, person, table.seats)
        if holder is None or holder not in table.seats:
            raise Refusal("The radio goes to someone with a seat.")
        table.radio_holder_id, table.radio_paused_with = holder, None
        table.radio_ends_at = now + timedelta(minutes=minutes)
        log(who, f"The radio went to {Directory().name(holder)}.", night.id)
    elif action == "pause":
        table.radio_paused_with = _seconds_left(table)
    elif action == "resume":
        table.radio_ends_at = now + timedelta(seconds=_seconds_left(table))
        table.radio_paused_with = None
    else:
        table.radio_holder_id = None
    table.save()
