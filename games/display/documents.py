"""The printed score sheet, blank sheet and yearbook."""

from datetime import date
from typing import Any

from clubsite.common.pdf.printing import Document
from clubsite.common.refusal import Refusal
from constitution.display.documents import card_values, decided, roll, stakes
from constitution.queries.timeline import Timeline
from games.display.shown import night_context
from games.queries.replay import counted_nights, evenings
from games.records import drawing, hall
from games.records.leaderboard import Span, standings
from games.services.table import Seats
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import night_on

BLANK_COLUMNS, BLANK_ROWS, MOST_COMMENTS = 6, 21, 24


def score_sheet(night: Night) -> Document:
    context = night_context(night, Directory())
    return Document(f"score-sheet-{night.key}", "print/score_sheet.html", context)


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
    return Document("blank-sheet", "print/blank_sheet.html", context)


def yearbook(year: int, today: date) -> Document:
    span, people = Span.year(year), Directory()
    rows = standings(span, people)
    if not rows:
        raise Refusal(f"No game was finished in {year}.")
    nights = list(evenings(counted_nights().filter(date__range=span)))
    comments = [(evening.night.date, note) for evening in nights for note in evening.notes()]
    context: dict[str, Any] = {
        "year": year,
        "is_over": span.last < today,
        "rows": rows,
        "champions": [row for row in rows if row["net"] == rows[0]["net"]],
        "nights": len(nights),
        "games": sum(row["wins"] for row in rows),
        "hands": sum(row["went_out"] for row in rows),
        "charts": drawing.trends(span, rows, people),
        "records": hall.records(span, people),
        "events": hall.event_counts(span),
        # Spread over the year when there are more than a page holds.
        "comments": comments[:: -(-len(comments) // MOST_COMMENTS) or 1],
        "votes": decided().filter(decided_on__range=span),
        "roll": roll(span.last),
    }
    return Document(f"yearbook-{year}", "print/yearbook.html", context)
