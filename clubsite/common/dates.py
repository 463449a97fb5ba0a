"""Dates as people write them, in a form or a file."""

import re
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil import parser
from dateutil.relativedelta import relativedelta

from clubsite.common.formatting import long_date, tidy
from clubsite.common.refusal import Refusal

ORDERS = {"mdy": "Month first", "dmy": "Day first"}
_NUMERIC = re.compile(
    r"(?:[a-zA-Z]+\.?,? )?(\d{1,2}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{4}|\d\d)\.?(?:[ T].*)?"
)
_YEAR_FIRST = re.compile(
    r"([12]\d{3})(?:(\d\d)(\d\d)| ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{1,2})\.?)(?:,?[ T].*)?"
)
_YEAR_AND_MONTH = re.compile(r"(?:(\d{1,2}) ?[-/. ] ?)?([12]\d{3})(?: ?[-/. ] ?(\d{1,2}))?")
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class RoughDate(NamedTuple):
    """One that is known only to the `precision` of a month or a year stands on its first day."""

    day: date
    precision: str = "day"

    @classmethod
    def stored(cls, day: date | None, precision: str) -> "RoughDate | None":
        return cls(day, precision) if day else None

    def __str__(self) -> str:
        return long_date(*self)

    @property
    def last_day(self) -> date:
        months = {"month": 1, "year": 12}.get(self.precision)
        return self.day + relativedelta(months=months, days=-1) if months else self.day


class AmbiguousDates(Refusal):
    """Dates that can be read month first and day first, with different results."""


def read_rough_date(text: str, example: str = "March 5, 1994, or just 1994") -> RoughDate:
    month_first, day_first = (_read(text, order) for order in ORDERS)
    if month_first and day_first and month_first != day_first:
        raise AmbiguousDates(f"{_either(text, month_first.day, day_first.day)} Spell the month.")
    if found := month_first or day_first:
        return found
    raise Refusal(f"“{text[:40]}” is not a date. Write it as {example}.")


def read_date(text: str) -> date:
    found = read_rough_date(text, "March 5, 1994")
    if found.precision != "day":
        raise Refusal(f"“{text[:40]}” is not a whole date. Write it as March 5, 1994.")
    return found.day


def read_dates(texts: Collection[str], order: str | None) -> dict[str, date | None]:
    """Each text's whole date, or None. One order must serve for them all."""

    def all_read(order: str, texts: Collection[str]) -> dict[str, date | None]:
        found = {text: _read(text, order) for text in texts}
        return {t: f.day if f and f.precision == "day" else None for t, f in found.items()}

    month_first = all_read(order or "mdy", texts)
    if order:
        return month_first
    day_first = all_read("dmy", [text for text in texts if _NUMERIC.fullmatch(tidy(text))])
    differing = [text for text in day_first if month_first[text] != day_first[text]]
    either_way = [text for text in differing if month_first[text] and day_first[text]]
    for_month = sum(not day_first[text] for text in differing)
    for_day = sum(not month_first[text] for text in differing)
    # Most real dates fall after the 12th and so show their order. A stray one is likelier a slip,
    # and the more so if it goes against this club's own way of writing.
    is_shown = 4 * max(for_month, for_day) >= len(differing) and (for_month or for_day > 1)
    if either_way and not is_shown:
        text = either_way[0]
        question = _either(text, month_first[text], day_first[text])
        raise AmbiguousDates(f"{question} Say whether the month or the day comes first.")
    return month_first | day_first if for_day > for_month else month_first


def _either(text: str, one: date | None, other: date | None) -> str:
    return f"“{text}” could be {long_date(one)} or {long_date(other)}."


def _read(text: str, order: str) -> RoughDate | None:
    try:
        found = _parse(tidy(text), order)
    except (ValueError, OverflowError):
        return None
    return found if found and 1900 <= found.day.year < 3000 else None


def _whole_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= 70 else 2000)


def _parse(text: str, order: str) -> RoughDate | None:
    if found := _NUMERIC.fullmatch(text):
        first, second, year = map(int, found.groups())
        year = _whole_year(year)
        return RoughDate(date(year, first, second) if order == "mdy" else date(year, second, first))
    # Two digits are a year after an apostrophe, or where no month has so many days.
    text = re.sub(
        r"['’](\d\d)$|(?<=\d[-/])([7-9]\d)$",
        lambda short: str(_whole_year(int(short[1] or short[2]))),
        text.removeprefix("the ").removeprefix("The ").replace(" the ", " "),
    )
    if re.fullmatch(r"\d{5}(\.0+)?", text):
        return RoughDate(_EXCEL_DAY_ZERO + timedelta(days=float(text)))
    if found := _YEAR_FIRST.fullmatch(text):
        return RoughDate(date(*(int(part) for part in found.groups() if part)))
    if (found := _YEAR_AND_MONTH.fullmatch(text)) and not (found[1] and found[3]):
        month = found[1] or found[3]
        return RoughDate(date(int(found[2]), int(month or 1), 1), "month" if month else "year")
    # Left to itself, dateutil would guess the order of bare numbers.
    if not re.search("[A-Za-z]{3}", text):
        return None
    # It also fills in missing parts, so two fillings expose them. These are over a week apart,
    # since a weekday's name moves the filled-in day on to the next such day.
    one, other = (
        parser.parse(text[:60], default=filling, ignoretz=True).date()
        for filling in (datetime(2001, 1, 1), datetime(2003, 3, 15))
    )
    if one == other:
        return RoughDate(one)
    return (
        RoughDate(one.replace(day=1), "month")
        if one.replace(day=1) == other.replace(day=1)
        else None
    )
