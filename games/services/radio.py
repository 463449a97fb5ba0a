"""Master of the Universe: whose turn it is at the radio."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from clubsite.common.refusal import Refusal
from clubsite.common.web.staleness import Stale
from clubsite.common.writes import log, writing
from constitution.queries.timeline import Timeline
from games.engine.seating import next_in_turn
from games.models import Table
from games.services.table import table_of
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import require_open
from members.queries.seats import Seats


class Turn(NamedTuple):
    holder_id: int
    holder: str
    next: str
    seconds_left: int
    is_paused: bool
    is_holder_playing: bool

    @property
    def time_left(self) -> str:
        minutes = f"{-(-self.seconds_left // 60)} min" if self.seconds_left else "time's up"
        return "paused" if self.is_paused else minutes


def turn(table: Table, seats: Seats) -> Turn | None:
    """The turn of someone who has stopped playing is over, and waits for the tap."""
    if table.radio_holder_id is None:
        return None
    holder = seats.people.canonical_id(table.radio_holder_id)
    following = next_in_turn(seats.circle, holder, seats.playing)
    is_playing = holder in seats.playing
    return Turn(
        holder,
        seats.people.name(holder),
        seats.people.name(following) if following else "Nobody",
        _seconds_left(table) if is_playing else 0,
        is_playing and table.radio_paused_with is not None,
        is_playing,
    )


def rests_on(now: Turn | None) -> dict[str, object]:
    state = now and (now.holder_id, now.next, now.is_paused)
    return {"The radio had changed first, so it was left alone.": state}


def _seconds_left(table: Table) -> int:
    if table.radio_paused_with is not None or table.radio_ends_at is None:
        return table.radio_paused_with or 0
    return max(0, round((table.radio_ends_at - timezone.now()).total_seconds()))


@writing()
def work_radio(who: str, night: Night, action: str, person: int | None) -> str:
    """`give` it to `person`; or `pass`, `pause`, `resume` or `stop` the turn of `person`."""
    night.refresh_from_db()
    require_open(night)
    table, seats, now = table_of(night), Seats(night, Directory()), timezone.now()
    current = turn(table, seats)
    if action != "give" and (current is None or person != current.holder_id):
        raise Stale("That turn at the radio is over already.")
    if action in ("give", "pass"):
        minutes = Timeline().on(night.date).radio_minutes
        if minutes is None:
            raise Refusal("This night's rules have no turns at the radio.")
        holder = person if action == "give" else next_in_turn(seats.circle, person, seats.playing)
        if holder is None or holder not in seats.playing:
            raise Refusal("The radio goes to someone with a seat.")
        table.radio_holder_id, table.radio_paused_with = seats.record(holder), None
        table.radio_ends_at = now + timedelta(minutes=minutes)
        said = f"The radio went to {seats.people.name(holder)}."
    elif action == "pause":
        table.radio_paused_with, said = _seconds_left(table), "The radio's clock is paused."
    elif action == "resume":
        table.radio_ends_at = now + timedelta(seconds=_seconds_left(table))
        table.radio_paused_with, said = None, "The radio's clock is running again."
    elif action == "stop":
        table.radio_holder_id, said = None, "The radio is off."
    else:
        raise Refusal("That is not something the radio does.")
    table.save()
    return log(who, said, night.id)
