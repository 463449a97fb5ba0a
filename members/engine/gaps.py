"""Where nights are missing from the records."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

LONGEST_BREAK = timedelta(days=45)


class Spacing(NamedTuple):
    """What is known of the nights around one."""

    date: date
    is_from_paper: bool
    # As somebody has said, or None for the usual reading.
    gap_before: bool | None = None
    gap_after: bool = False


def is_gap_implied(before: Spacing, night: Spacing) -> bool:
    is_far = night.date - before.date > LONGEST_BREAK
    return is_far and (before.is_from_paper or night.is_from_paper)


def gaps_before(nights: Sequence[Spacing]) -> set[date]:
    """The nights that follow a gap. They are given in order."""
    return {
        night.date
        for before, night in pairwise(nights)
        if before.gap_after
        or (is_gap_implied(before, night) if night.gap_before is None else night.gap_before)
    }
