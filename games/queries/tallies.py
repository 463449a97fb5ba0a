"""What one night adds to the record book. Only finished games count."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine.scoring import Ending, PlayKind, Sheet
from games.engine.sweep import Canonical
from games.models import COUNTERS
from games.queries.replay import ReplayedNight

# Divisible by every table size, so that a chance of one in n is a whole number of shares.
SHARES = 2520
RECORDS = {
    "kitty": "Biggest kitty",
    "longest-game": "Longest game",
    "worst-hand": "Worst hand",
    "best-night": "Best night",
    "worst-night": "Worst night",
    "most-buy-ins": "Most buy-ins in a game",
    "comeback": "Win after the most buy-ins",
}
EVENTS = {
    "shut-out": "Shut-outs",
    "sweep": "Sweeps",
    "four-zeros": "Four zeros",
    "return-to-zero": "Returns to zero",
}


class Showing(NamedTuple):
    kind: str
    value: int
    person_id: int | None
    game_number: int | None


class PlayerTally(NamedTuple):
    counts: Counter[str]
    results: list[str]
    met: Counter[int]
    beat: Counter[int]

    def values(self) -> dict[str, Any]:
        rivals = [[rival, games, self.beat[rival]] for rival, games in sorted(self.met.items())]
        counts = {name: self.counts[name] for name in COUNTERS}
        return {**counts, "results": "".join(self.results), "rivals": rivals}


def buy_ins(sheet: Sheet) -> Counter[int | None]:
    return Counter(
        line.play.player
        for line in sheet.lines
        if line.play.kind in (PlayKind.BUY_IN, PlayKind.LOOSE_BUY_IN)
    )


def tallies(replayed: ReplayedNight, canonical_id: Canonical) -> dict[int, PlayerTally]:
    finished = replayed.finished
    found: dict[int, PlayerTally] = defaultdict(
        lambda: PlayerTally(Counter(), [], Counter(), Counter())
    )
    for person, cents in finished.winnings(canonical_id).items():
        found[person].counts.update(nights=1, net=cents)
    if (sweeper := finished.sweep(canonical_id).winner) is not None:
        found[sweeper].counts["sweeps"] += 1
    for sheet in finished.sheets:
        players, bought = sheet.deal.players, buy_ins(sheet)
        counts = {player: found[canonical_id(player)].counts for player in players}
        for line in sheet.lines:
            for player, points in line.play.scores.items():
                counts[player]["hands"] += 1
                counts[player]["points"] += points
            for player in line.went_out:
                counts[player]["hands"] += 1
                counts[player]["went_out"] += player == line.play.player
        if sheet.winner is None:
            continue
        for player in players:
            tally, has_won = found[canonical_id(player)], player == sheet.winner
            rivals = [canonical_id(rival) for rival in players if rival != player]
            tally.results.append("W" if has_won else "L")
            tally.met.update(rivals)
            tally.counts.update(
                games=1,
                results_only=sheet.ending == Ending.RESULT_ONLY,
                expected=SHARES // len(players),
                buy_ins=bought[player],
                buy_in_games=player in bought,
            )
            if has_won:
                tally.beat.update(rivals)
                tally.counts.update(
                    wins=1,
                    buy_in_wins=player in bought,
                    shut_outs=sheet.ending == Ending.SHUT_OUT,
                    four_zeros=sheet.ending == Ending.FOUR_ZEROS,
                )
    return dict(found)


def feats(replayed: ReplayedNight, canonical_id: Canonical) -> list[Showing]:
    """Every rare event, and for each record the night's best, ties included."""
    showings = list(_showings(replayed.finished, canonical_id))
    best: dict[str, int] = defaultdict(lambda: 1)
    for showing in showings:
        best[showing.kind] = max(best[showing.kind], showing.value)
    return [s for s in showings if s.kind in EVENTS or s.value == best[s.kind]]


def _showings(replayed: ReplayedNight, canonical_id: Canonical) -> Iterator[Showing]:
    for game, _, sheet in replayed.games:
        for line in sheet.lines:
            for player, points in line.play.scores.items():
                yield Showing("worst-hand", points, canonical_id(player), game.number)
            if line.returns_to_zero:
                yield Showing("return-to-zero", 0, None, game.number)
        if sheet.winner is None:
            continue
        bought, where = buy_ins(sheet), (canonical_id(sheet.winner), game.number)
        yield Showing("kitty", sheet.kitty, *where)
        if sheet.ending != Ending.RESULT_ONLY:
            yield Showing("longest-game", sheet.hands, None, game.number)
        yield Showing("most-buy-ins", bought.total(), None, game.number)
        yield Showing("comeback", bought[sheet.winner], *where)
        if sheet.ending in (Ending.SHUT_OUT, Ending.FOUR_ZEROS):
            yield Showing(sheet.ending.replace(" ", "-"), 0, *where)
    if not replayed.night.is_open:
        for person, cents in replayed.winnings(canonical_id).items():
            yield Showing("best-night" if cents > 0 else "worst-night", abs(cents), person, None)
        if (sweeper := replayed.sweep(canonical_id).winner) is not None:
            yield Showing("sweep", 0, sweeper, None)
