"""Money, dates, counts and lists, as the club says them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date
from typing import TypeVar

Found = TypeVar("Found")
_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ`´“”‐‑–—", "'''''\"\"----")


# Characters that XML, and so a spreadsheet or a chart, cannot hold.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")


def dollars(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'−' if cents < 0 else ''}${whole:,}.{part:02}"


def signed(cents: int) -> str:
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def coins(cents: int) -> str:
    return f"{cents}¢" if 0 <= cents < 100 else dollars(cents)


def long_date(day: date | None, precision: str = "day") -> str:
    if day is None:
        return "date unknown"
    if precision == "year":
        return str(day.year)
    if precision == "month":
        return f"{day:%B} {day.year}"
    return f"{day:%B} {day.day}, {day.year}"


def on_date(day: date | None, precision: str = "day") -> str:
    """As the end of a sentence: "on March 9, 1996", or "in 1996"."""
    if day in (None, date.min):
        return "at a date unknown"
    return f"{'on' if precision == 'day' else 'in'} {long_date(day, precision)}"


def short_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def megabytes(size: int) -> str:
    return f"{size // 1_000_000:,} MB"


def listed(items: Iterable[str]) -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def tidy(text: str) -> str:
    """One line, with single spaces and each accent in its composed form."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """What two spellings of a name share when only case and spacing differ."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def folded(text: str) -> str:
    """For searching and sorting: with no case or accents, and a phone's punctuation made plain."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_PUNCTUATION).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def loose_key(name: str) -> str:
    return "".join(folded(name).split())


def find_name(name: str, known: Mapping[str, Found]) -> Found | None:
    """Whoever is meant by a typed name: the one spelled so, or else the only one spelled alike."""
    for key in (str, name_key, loose_key):
        wanted = key(name)
        if matches := {found for spelling, found in known.items() if key(spelling) == wanted}:
            return matches.pop() if len(matches) == 1 else None
    return None


def clean_lines(text: str) -> str:
    return UNPRINTABLE.sub(" ", "\n".join(text.splitlines())).strip()


def leave_span(first_day: date | None, last_day: date | None) -> str:
    if first_day and first_day == last_day:
        return f"on {long_date(first_day)}"
    start = f"from {long_date(first_day)}" if first_day else ""
    end = f"until {long_date(last_day)}" if last_day else ""
    return f"{start} {end}".strip() or "for all dates"
