"""What the readers of both kinds of sheet share: a row, a problem with one, and a night's money."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import dollars, name_key
from clubsite.common.refusal import Refusal

MOST_WON_CENTS = 1_000_000
_LOSS = re.compile(r"\((.*)\)|(\$?)\s*[-−–]\s*(.*)")


class SheetRow(NamedTuple):
    """One row. `cells` pairs each person who has something in their column with it."""

    row: int
    date: str
    # In running totals, the `game` column.
    entry: str
    note: str
    cells: list[tuple[int, str]]


class Problem(NamedTuple):
    row: int
    person: str
    reason: str

    @property
    def where(self) -> str:
        return f"Row {self.row}, {self.person}" if self.person else f"Row {self.row}"

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"


@lru_cache(maxsize=256)
def squeezed(text: str) -> str:
    return re.sub("[^a-z0-9]", "", name_key(text))


def read_winnings(text: str) -> int:
    """Dollars, with a minus sign or in brackets for a loss."""
    loss = _LOSS.fullmatch(text.strip())
    amount = (loss[1] or loss[2] + loss[3]) if loss else text.strip().removeprefix("+")
    if (cents := read_cents(amount, bare_is_cents=False)) > MOST_WON_CENTS:
        raise Refusal(f"A night's winnings can be {dollars(MOST_WON_CENTS)} at most.")
    return -cents if loss else cents


def check_money(amounts: Iterable[int]) -> None:
    if left := sum(amounts):
        more = "won than lost" if left > 0 else "lost than won"
        raise Refusal(
            f"The night's money must come to nothing, and here {dollars(abs(left))} more is "
            f"{more}. Write a loss with a minus sign."
        )
