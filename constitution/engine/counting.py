"""Counting a vote."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from members.engine.standing import Standing, Status


class Quorum(NamedTuple):
    voters: list[int]
    missing: list[int]

    @property
    def is_met(self) -> bool:
        return bool(self.voters) and not self.missing


def quorum(standings: Mapping[int, Standing], at_table: Set[int]) -> Quorum:
    """The members at the table, and the original members without whom they cannot vote."""
    return Quorum(
        [p for p, standing in standings.items() if standing.is_member and p in at_table],
        [p for p, s in standings.items() if s.status == Status.ORIGINAL and p not in at_table],
    )


def passes(yeas: int, nays: int, votes_needed: str) -> bool:
    return yeas > nays and (votes_needed == "majority" or nays == 0)
