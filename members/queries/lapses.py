"""The run of missed nights that ended a membership."""

from datetime import date
from itertools import takewhile
from typing import NamedTuple

from members.engine.standing import Status
from members.queries import standings
from members.queries.directory import Directory


class MissedRun(NamedTuple):
    # Unexcused, oldest first, up to the person's return.
    days: list[date]
    # How many of them must be excused to undo the lapse.
    to_excuse: int


def missed_run(person: int) -> MissedRun | None:
    people = Directory()
    standing = standings.standings_on(date.max, people)[person]
    if standing.status != Status.LAPSED:
        return None
    joined, lapsed = standing.periods[-1].start, standing.periods[-1].end
    assert lapsed is not None
    rolls = [
        roll
        for roll in standings.rolls(joined, date.max, people)
        if roll.date > joined and roll.counts
    ]
    at = [roll.date for roll in rolls].index(lapsed)
    before = list(takewhile(lambda roll: person not in roll.present, reversed(rolls[:at])))
    after = list(
        takewhile(lambda roll: not (person in roll.present or roll.follows_gap), rolls[at:])
    )
    missed = [
        r for r in (*reversed(before), *after) if r.mark(person) == "absent" and not r.is_open
    ]
    return MissedRun(
        [roll.date for roll in missed], len(missed) - missed[-1].thresholds.misses_allowed
    )
