"""The record book's charts."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.safestring import SafeString

from clubsite.common.formatting import dollars
from clubsite.common.web.charts import Series, line_chart
from games.engine.narration import totals_words
from games.engine.scoring import PlayKind, Sheet
from games.records.leaderboard import Span, trend
from members.queries.directory import Directory

MOST_LINES = 10


def race(sheet: Sheet, names: Mapping[int, str]) -> SafeString | None:
    """Each player's total, hand by hand. A buy-in is a drop that ends in a ring."""
    if not sheet.hands:
        return None
    points = {player: [(0, 0)] for player in sheet.deal.players}
    rings: dict[int, list[tuple[int, int]]] = {player: [] for player in points}
    has_returned = False
    for play, hand, totals, over, returns, went_out in sheet.lines:
        if play.is_hand:
            has_returned, moved = returns, [*play.scores, *went_out]
        elif play.kind == PlayKind.BUY_IN and play.player:
            moved = [play.player]
            rings[play.player].append((hand, totals[play.player]))
        else:
            continue
        for player in moved:
            points[player].append((hand, totals[player]))
            if has_returned and player not in over:
                points[player].append((hand, 0))
    limit = sheet.deal.rules.score_limit
    description = f"The race to {limit}, hand by hand. Still in: {totals_words(sheet, names)}."
    lines = [Series(names[player], points[player], rings[player]) for player in points]
    return line_chart(description, lines, [str(hand) for hand in range(sheet.hands + 1)])


def trends(span: Span, rows: list[dict[str, Any]], people: Directory) -> dict[str, SafeString]:
    """Running winnings for both ends of these standings, and attendance for who came most."""
    if not rows:
        return {}
    ranked = [row["id"] for row in rows]
    ends = list(dict.fromkeys([*ranked[: MOST_LINES // 2], *ranked[-MOST_LINES // 2 :]]))
    regulars = [row["id"] for row in sorted(rows, key=lambda row: -row["nights"])[:MOST_LINES]]
    drawn = list(dict.fromkeys([*ends, *regulars]))
    found, names = trend(span, drawn), people.short_names(drawn)

    def draw(title: str, sums: dict[int, list[int]], words: Callable[[int], str]) -> SafeString:
        last = ", ".join(f"{names[player]} {words(own[-1])}" for player, own in sums.items())
        lines = [Series(names[player], list(enumerate(own))) for player, own in sums.items()]
        return line_chart(f"{title}, ending at: {last}.", lines, found.labels, words)

    net, nights = {p: found.net[p] for p in ends}, {p: found.nights[p] for p in regulars}
    return {
        "winnings": draw("Running winnings", net, lambda cents: dollars(cents).removesuffix(".00")),
        "attendance": draw("Nights played", nights, str),
    }
