"""Money, dates, counts and lists, as the club says them."""

import unicodedata
from collections.abc import Iterable
from datetime import date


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


def short_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def tidy(text: str) -> str:
    """One line, with single spaces and each accent in its composed form."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """What two spellings of a name share when only case and spacing differ."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
