"""The record book's charts."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.safestring import SafeString

from clubsite.common.charts import Series, line_chart
from clubsite.common.words import dollars
from games.narration import totals_words
from games.records.standings import Span, trend
from games.scoring import Kind, Sheet
from members.directory import Directory

MOST_LINES = 8


def race(sheet: Sheet, names: Mapping[int, str]) -> SafeString | None:
    """Each player's total, hand by hand. A buy-in is a drop that ends in a ring."""
    if not sheet.hands:
        return None
    points = {player: [(0, 0)] for player in sheet.deal.players}
    rings: dict[int, list[tuple[int, int]]] = {player: [] for player in points}
    has_returned = False
    for play, hand, totals, over, returns in sheet.lines:
        if play.kind == Kind.HAND:
            has_returned, moved = returns, [*play.scores, play.player]
        elif play.kind == Kind.BUY_IN and play.player:
            moved = [play.player]
            rings[play.player].append((hand, totals[play.player]))
        else:
            continue
        for player in filter(None, moved):
            points[player].append((hand, totals[player]))
            if has_returned and player not in over:
                points[player].append((hand, 0))
    limit = sheet.deal.rules.score_limit
    description = f"The race to {limit}, hand by hand. Still in: {totals_words(sheet, names)}."
    lines = [Series(names[player], points[player], rings[player]) for player in points]
    return line_chart(description, lines, [str(hand) for hand in range(sheet.hands + 1)])


def trends(span: Span, rows: list[dict[str, Any]], people: Directory) -> dict[str, SafeString]:
    """Running winnings and attendance for those in these standings who played most."""
    players = [row["id"] for row in sorted(rows, key=lambda row: -row["nights"])[:MOST_LINES]]
    if not players:
        return {}
    found, names = trend(span, players), people.short_names(players)

    def draw(title: str, sums: dict[int, list[int]], words: Callable[[int], str]) -> SafeString:
        ends = ", ".join(f"{names[player]} {words(sums[player][-1])}" for player in players)
        lines = [Series(names[player], list(enumerate(sums[player]))) for player in players]
        return line_chart(f"{title}, ending at: {ends}.", lines, found.labels, words)

    return {
        "winnings": draw("Running winnings", found.net, lambda c: dollars(c).removesuffix(".00")),
        "attendance": draw("Nights played", found.nights, str),
    }
