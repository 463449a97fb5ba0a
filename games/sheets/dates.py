"""The dates of a sheet file, however they are spelled."""

import re
from collections.abc import Collection
from datetime import date, datetime, timedelta

from dateutil import parser

from clubsite.common.refusal import Refusal
from clubsite.common.words import long_date

ORDERS = {"mdy": "Month first", "dmy": "Day first"}
_NUMERIC = re.compile(
    r"(?:[a-zA-Z]+\.?,? )?(\d{1,2}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{4}|\d\d)\.?(?:[ T].*)?"
)
_YEAR_FIRST = re.compile(
    r"([12]\d{3})(?:(\d\d)(\d\d)| ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{1,2})\.?)(?:,?[ T].*)?"
)
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class AmbiguousDates(Refusal):
    """The file's dates can be read month first and day first, with different results."""


def read_dates(texts: Collection[str], order: str | None) -> dict[str, date | None]:
    """Each text's date, or None. One order must serve for the whole file."""
    readings = {o: {text: _read(text, o) for text in texts} for o in ([order] if order else ORDERS)}
    if order:
        return readings[order]
    month_first, day_first = readings.values()
    failures = [list(reading.values()).count(None) for reading in readings.values()]
    if failures == [0, 0] and month_first != day_first:
        text = next(text for text in texts if month_first[text] != day_first[text])
        raise AmbiguousDates(
            f"“{text}” could be {long_date(month_first[text])} or {long_date(day_first[text])}. "
            "Say whether the month or the day comes first."
        )
    return month_first if failures[0] <= failures[1] else day_first


def _read(text: str, order: str) -> date | None:
    text = " ".join(text.split())
    try:
        if found := _NUMERIC.fullmatch(text):
            first, second, year = map(int, found.groups())
            if year < 100:
                year += 1900 if year >= 70 else 2000
            return date(year, first, second) if order == "mdy" else date(year, second, first)
        if re.fullmatch(r"\d{5}(\.0+)?", text):
            return _EXCEL_DAY_ZERO + timedelta(days=float(text))
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part) for part in found.groups() if part))
        # Left to itself, dateutil would guess the order of bare numbers.
        if not re.search("[A-Za-z]{3}", text):
            return None
        # It also fills in missing parts, so two different fillings expose a partial date.
        one, other = (
            parser.parse(text[:60], default=datetime(n + 2000, n, n), ignoretz=True).date()
            for n in (1, 3)
        )
    except (ValueError, OverflowError):
        return None
    return one if one == other and one.year < 3000 else None
