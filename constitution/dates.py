"""Dates known to the year, the month or the day."""

import re
from datetime import date

from clubsite.common.refusal import Refusal
from constitution.models import Precision


def rough_date(text: str) -> tuple[date | None, str]:
    """`1996`, `1996-03` or `1996-03-09` as its first day and its precision. Blank is unknown."""
    if not text:
        return None, Precision.DAY
    found = re.fullmatch(r"(19[0-9]{2}|2[0-9]{3})(?:-([0-9]{1,2}))?(?:-([0-9]{1,2}))?", text)
    try:
        if found:
            precision = (
                Precision.DAY if found[3] else Precision.MONTH if found[2] else Precision.YEAR
            )
            return date(*(int(part or 1) for part in found.groups())), precision
    except ValueError:
        pass
    raise Refusal("Write the date as 1996, 1996-03 or 1996-03-09, or leave it blank.", "when")
