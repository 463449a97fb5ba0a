"""The rule values on any date: the founding ones, with every passed vote laid over them."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import date
from itertools import accumulate
from math import inf
from operator import or_
from typing import Any, NamedTuple

from constitution.engine.rules import Rules, check_sense
from constitution.models import Moment, Motion, RuleSetting
from members.engine.standing import Thresholds


def end_of(day: date) -> Moment:
    return day, inf


def just_before(motion: Motion) -> Moment:
    day, sequence = motion.moment
    return day, sequence - 0.25


class RuleChange(NamedTuple):
    since: date
    sequence: float
    cause: Motion | RuleSetting

    @property
    def values(self) -> dict[str, Any]:
        found: dict[str, Any] = self.cause.rule_values
        return found

    @property
    def is_mid_night(self) -> bool:
        """Voted at the table, so part of its own night was played before it."""
        return isinstance(self.cause, Motion) and bool(self.cause.night_id)

    @property
    def is_founding(self) -> bool:
        cause = self.cause
        return bool(cause.founding_key) if isinstance(cause, Motion) else not cause.is_entered


class Timeline:
    def __init__(
        self, passed: Iterable[Motion] | None = None, settings: Iterable[RuleSetting] | None = None
    ) -> None:
        if passed is None:
            passed = (m for m in Motion.objects.exclude(rule_values={}) if m.is_in_effect)
        self.settings = list(RuleSetting.objects.order_by("id") if settings is None else settings)
        self.voted = [motion for motion in passed if motion.rule_values]
        changes = [
            *(RuleChange(each.since or date.min, 0, each) for each in self.settings),
            *(RuleChange(*motion.moment, motion) for motion in self.voted),
        ]
        self.changes = sorted(changes, key=lambda change: change[:2])
        self._moments = [change[:2] for change in self.changes]
        self._values = list(
            accumulate((c.values for c in self.changes), or_, initial=dict[str, Any]())
        )

    def without(self, motion: Motion) -> "Timeline":
        return Timeline((other for other in self.voted if other.id != motion.id), self.settings)

    def including(self, motion: Motion) -> "Timeline":
        return Timeline([*self.without(motion).voted, motion], self.settings)

    def until(self, moment: Moment) -> list[RuleChange]:
        return self.changes[: bisect_right(self._moments, moment)]

    def at(self, moment: Moment) -> Rules:
        return Rules(**self._values[bisect_right(self._moments, moment)])

    def on(self, day: date) -> Rules:
        """The rules in force once everything of that date has been voted."""
        return self.at(end_of(day))

    def at_start_of(self, day: date) -> Rules:
        """The rules under which that date's night began."""
        begun = (c for c in self.until(end_of(day)) if c.since < day or not c.is_mid_night)
        return Rules(**{key: value for change in begun for key, value in change.values.items()})

    def check_sense(self) -> None:
        for day in sorted({change.since for change in self.changes}):
            check_sense(self.on(day))


def thresholds_on(day: date) -> Thresholds:
    return Timeline().at_start_of(day).thresholds
