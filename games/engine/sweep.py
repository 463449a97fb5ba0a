"""What a night's games add up to: the sweep, and each player's winnings."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from games.engine.scoring import Move, Sheet

# Two merged records are one person. This gives the record that stands for both.
Main = Callable[[int], int]


class Sweep(NamedTuple):
    winner: int | None = None
    moves: tuple[Move, ...] = ()


def sole_winner(sheets: Sequence[Sheet], main: Main = int) -> int | None:
    winners = {main(sheet.winner) for sheet in sheets if sheet.winner is not None}
    return winners.pop() if len(winners) == 1 else None


def sweep(sheets: Sequence[Sheet], main: Main = int) -> Sweep:
    """Each game is paid for under its own rules, since a vote binds from the next game."""
    won = [sheet for sheet in sheets if sheet.winner is not None]
    winner = sole_winner(won, main)
    if winner is None or len(won) < won[-1].deal.rules.sweep_min_games:
        return Sweep()
    everyone = {main(player): player for sheet in won for player in sheet.deal.players}
    owed: Counter[tuple[int, int | None]] = Counter()
    for sheet in won:
        rules = sheet.deal.rules
        payers = everyone.values() if rules.sweep_paid_for == "all_games" else sheet.deal.players
        for payer in payers:
            if main(payer) != winner:
                owed[payer, sheet.winner] += rules.sweep_cents
    moves = tuple(Move(*pair, cents, "sweep", None) for pair, cents in owed.items() if cents)
    return Sweep(winner, moves) if moves else Sweep()


def winnings(sheets: Sequence[Sheet], extra: Iterable[Move], main: Main = int) -> dict[int, int]:
    """Each player's net cents from these games and any further moves, such as a sweep's."""
    net = {main(player): 0 for sheet in sheets for player in sheet.deal.players}
    for moves in (*(sheet.moves for sheet in sheets), extra):
        for move in moves:
            if move.payer is not None:
                net[main(move.payer)] -= move.cents
            if move.payee is not None:
                net[main(move.payee)] += move.cents
    return net
