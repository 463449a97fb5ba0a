"""The rule values on any date: the founding ones, with every passed vote laid over them."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from constitution.engine.rules import FOUNDING_CHANGES, Rules
from constitution.models import Motion
from members.engine.standing import Thresholds


class RuleChange(NamedTuple):
    since: date
    sequence: int
    values: dict[str, Any]
    # Voted at the table, so part of its own night was played before it.
    is_mid_night: bool = False


class Timeline:
    def __init__(self, passed: Iterable[Motion] | None = None) -> None:
        if passed is None:
            passed = Motion.objects.filter(state=Motion.State.PASSED).exclude(rule_values={})
        voted = [
            RuleChange(m.decided_on or date.min, m.sequence or 0, m.rule_values, bool(m.night_id))
            for m in passed
            if m.rule_values
        ]
        founding = [RuleChange(since, 0, values) for since, values in FOUNDING_CHANGES]
        self.changes = sorted(founding + voted, key=lambda change: (change.since, change.sequence))

    def on(self, day: date) -> Rules:
        """The rules in force once everything of that date has been voted."""
        return _rules(change for change in self.changes if change.since <= day)

    def at_start_of(self, day: date) -> Rules:
        """The rules under which that date's night began."""
        return _rules(
            c for c in self.changes if c.since < day or (c.since == day and not c.is_mid_night)
        )


def _rules(changes: Iterable[RuleChange]) -> Rules:
    return Rules(**{key: value for change in changes for key, value in change.values.items()})


def thresholds_on(day: date) -> Thresholds:
    return Timeline().at_start_of(day).thresholds
