"""The pure function. In a record, x is present, - absent, e excused, 3 a night of three, o open."""

from datetime import date, timedelta

import pytest

from members.display.wording import reason
from members.engine.standing import (
    Event,
    EventKind,
    Roll,
    Standing,
    Status,
    Thresholds,
    fold_standings,
)

ME, START = 1, date(2026, 1, 1)
MEMBER = Event(date.min, ME, EventKind.ORIGINAL)


def on(night, kind):
    return Event(START + timedelta(night - 1), ME, kind)


def after(record, *events):
    rolls = [
        Roll(
            START + timedelta(at),
            frozenset(
                {2, 3, 4} | ({5} if mark != "3" else set()) | ({ME} if mark in "xE" else set())
            ),
            {ME: "Away"} if mark in "eE" else {},
            mark == "o",
            Thresholds(12, 4, 4),
        )
        for at, mark in enumerate(record)
    ]
    return fold_standings(rolls, events).get(ME, Standing())


@pytest.mark.parametrize(
    ("record", "qualified", "run"),
    [
        ("x" * 11, False, 11),
        ("x" * 12, True, 12),
        ("x" * 11 + "ex", False, 1),
        ("x" * 11 + "3ox", True, 12),
        ("x" * 11 + "E", True, 12),
        ("x" * 12 + "------", True, 0),
    ],
)
def test_qualifying(record, qualified, run):
    assert (after(record).qualified, after(record).attended_in_a_row) == (qualified, run)


@pytest.mark.parametrize(
    ("record", "status", "missed"),
    [
        ("x----", Status.ORIGINAL, 4),
        ("x-----", Status.LAPSED, 5),
        ("x--e--", Status.ORIGINAL, 4),
        ("x--e---", Status.LAPSED, 5),
        ("x----3o", Status.ORIGINAL, 4),
        ("------", Status.ORIGINAL, 0),
        ("x-----x", Status.LAPSED, 0),
    ],
)
def test_lapsing(record, status, missed):
    assert (after(record, MEMBER).status, after(record, MEMBER).missed_in_a_row) == (status, missed)


def test_lapsing_then_rejoining_keeps_both_periods():
    record = "x" * 20 + "-----" + "x" * 12
    assert not after(record[:-1], MEMBER).qualified
    assert after(record, MEMBER).qualified
    back = after(record, MEMBER, on(37, EventKind.SECONDARY))
    assert (back.status, back.qualified, back.longest_run) == (Status.SECONDARY, False, 20)
    assert [(period.status, period.ended_by) for period in back.periods] == [
        ("original", "lapsed"),
        ("secondary", ""),
    ]


def test_someone_recorded_as_a_member_again_does_not_lapse_on_old_misses():
    assert after("x-------", MEMBER, on(7, EventKind.ORIGINAL)).status == Status.ORIGINAL


@pytest.mark.parametrize(
    ("record", "events", "words"),
    [
        ("x" * 9, [], "9 of 12 nights in a row"),
        ("x" * 12, [], "Qualified; has not asked to join"),
        ("x" * 12, [on(3, EventKind.ASKED)], "Ready for a vote"),
        ("x----", [MEMBER], "Missed 4; one more ends membership"),
        ("x-----", [MEMBER], "Lapsed on January 6, 2026; excuse an absence to undo"),
        ("x" * 13, [MEMBER, on(13, EventKind.RESIGNED)], "Resigned on January 13, 2026"),
    ],
)
def test_the_reason_in_words(record, events, words):
    assert reason(after(record, *events), Thresholds(12, 4, 4)) == words
