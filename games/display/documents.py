"""The printed score sheet and blank sheet."""

from datetime import date

from clubsite.common.pdf.printing import Document
from constitution.display.documents import card_values, stakes
from constitution.queries.timeline import Timeline
from games.display.shown import night_context
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import night_on
from members.queries.seats import Seats

BLANK_COLUMNS, BLANK_ROWS = 7, 19


def score_sheet(night: Night) -> Document:
    context = night_context(night, Directory())
    return Document(f"score-sheet-{night.key}", "games/print/score_sheet.html", context)


def blank_sheet(day: date, *, with_names: bool) -> Document:
    night = night_on(day) if with_names else None
    people = Directory()
    names = list(people.short_names(Seats(night, people).playing).values()) if night else []
    rules = Timeline().on(day)
    context = {
        "day": day,
        "is_dated": night is not None,
        "names": names + [""] * (BLANK_COLUMNS - len(names)),
        "rows": range(BLANK_ROWS),
        "rules": rules,
        "cards": card_values(rules),
        "stakes": stakes(rules),
    }
    return Document("blank-sheet", "games/print/blank_sheet.html", context)
