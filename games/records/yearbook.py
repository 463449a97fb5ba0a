"""The printed yearbook."""

from datetime import date
from typing import Any

from clubsite.common.pdf.printing import Document
from clubsite.common.refusal import Refusal
from constitution.display.documents import decided, roll
from games.engine.scoring import Ending
from games.queries.replay import replay_nights
from games.records import drawing, hall
from games.records.leaderboard import Span, leaderboard
from members.models import Night
from members.queries.directory import Directory

MOST_COMMENTS = 24


def yearbook(year: int, today: date) -> Document:
    span, people = Span.year(year), Directory()
    rows = leaderboard(span, people)
    if not rows:
        raise Refusal(f"No game was finished in {year}.")
    nights = list(replay_nights(Night.objects.counted().filter(date__range=span)))
    comments = [(replayed.night.date, note) for replayed in nights for note in replayed.notes()]
    sheets = [sheet for replayed in nights for sheet in replayed.finished.sheets]
    champions = [row for row in rows if row["net"] == rows[0]["net"]]
    plural = "s" * (len(champions) > 1)
    context: dict[str, Any] = {
        "year": year,
        "honour": f"Champion{plural}" if span.last < today else f"Leader{plural} so far",
        "rows": rows,
        "champions": champions,
        "nights": len(nights),
        "games": sum(row["wins"] for row in rows),
        "hands": sum(sheet.hands for sheet in sheets),
        "results_only": sum(sheet.ending == Ending.RESULT_ONLY for sheet in sheets),
        "money_only": sum(bool(each.night.written_money) and not each.games for each in nights),
        "charts": drawing.trends(span, rows, people),
        "records": hall.records(span, people),
        "events": hall.event_counts(span),
        # Spread over the year when there are more than a page holds.
        "comments": comments[:: -(-len(comments) // MOST_COMMENTS) or 1],
        "votes": decided().filter(decided_on__range=span),
        "roll": roll(span.last),
    }
    return Document(f"yearbook-{year}", "games/print/yearbook.html", context)
