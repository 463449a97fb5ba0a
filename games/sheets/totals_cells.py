"""One cell of a sheet of running totals."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from clubsite.common.refusal import Refusal
from games.sheets.rows import squeezed

POINTS_NOT_TOTALS = "These look like the points of each hand, not running totals."
_TOTALS = re.compile(r"\d{1,4}(?:[/>→]\d{1,4}){0,2}")


class Word(StrEnum):
    FOUR_ZEROS = "four zeros"
    LEFT = "left"
    ABANDONED = "abandoned"
    WON = "won"
    # Won, whatever is wrong with the totals above.
    STANDS = "stands"
    # Bought in, after a hand that is not on the sheet.
    BOUGHT_IN = "bought in"


_WORDS = {
    **{squeezed(word): word for word in Word},
    **dict.fromkeys(("fourzeroes", "4zeros", "4zeroes"), Word.FOUR_ZEROS),
    **dict.fromkeys(("winner", "wins", "win"), Word.WON),
    "leaves": Word.LEFT,
}


class Cell(NamedTuple):
    total: int | None = None
    # What it was changed to at once, by a buy-in or a return to zero.
    then: tuple[int, ...] = ()
    is_starred: bool = False
    word: Word | None = None


def could_be_cell(text: str) -> bool:
    return squeezed(text) in _WORDS or text.lstrip("* ")[:1].isdigit()


@lru_cache(maxsize=2048)
def read_cell(text: str) -> Cell:
    if word := _WORDS.get(squeezed(text)):
        return Cell(word=word)
    if squeezed(text) in ("out", "wentout"):
        raise Refusal(f"“{text}” is no total. {POINTS_NOT_TOTALS}")
    if squeezed(text) == "x":
        raise Refusal("“x” is no total. In a game known only by its winner, the others have 0.")
    # A question mark says that nobody knows, and a spreadsheet may show 27 as 27.0 or 27,00.
    plain = re.sub(r"[.,]0{1,2}$|[*?]", "", unicodedata.normalize("NFKC", text).strip())
    plain = re.sub(r"\s*([/>→])\s*", r"\1", plain).strip()
    if not (plain.isascii() or "→" in plain) or not _TOTALS.fullmatch(plain):
        raise Refusal(f"“{text[:20]}” is not a total. Write 23, or 112/68 for a buy-in.")
    total, *then = map(int, re.findall(r"\d+", plain))
    return Cell(total, tuple(then), "*" in text)
