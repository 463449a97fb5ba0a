"""What a night's games add up to: the sweep, and each player's winnings."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from games.engine.scoring import Move, Sheet
from ledger.engine.money import MoneyKind

# Two merged records are one person. This gives the record that stands for both.
Canonical = Callable[[int], int]


def unmerged(person: int) -> int:
    return person


class Sweep(NamedTuple):
    winner: int | None = None
    moves: tuple[Move, ...] = ()


def sole_winner(sheets: Sequence[Sheet], canonical_id: Canonical = unmerged) -> int | None:
    winners = {canonical_id(sheet.winner) for sheet in sheets if sheet.winner is not None}
    return winners.pop() if len(winners) == 1 else None


def sweep(sheets: Sequence[Sheet], canonical_id: Canonical = unmerged) -> Sweep:
    """Each game is paid for under its own rules, since a vote binds from the next game."""
    won = [sheet for sheet in sheets if sheet.winner is not None]
    winner = sole_winner(won, canonical_id)
    if winner is None or len(won) < won[-1].deal.rules.sweep_min_games:
        return Sweep()
    everyone = {canonical_id(player): player for sheet in won for player in sheet.deal.players}
    owed: Counter[tuple[int, int | None]] = Counter()
    for sheet in won:
        rules = sheet.deal.rules
        payers = everyone.values() if rules.sweep_paid_for == "all_games" else sheet.deal.players
        for payer in payers:
            if canonical_id(payer) != winner:
                owed[payer, sheet.winner] += rules.sweep_cents
    moves = tuple(
        Move(*pair, cents, MoneyKind.SWEEP, None) for pair, cents in owed.items() if cents
    )
    return Sweep(winner, moves) if moves else Sweep()


def winnings(
    sheets: Sequence[Sheet], extra: Iterable[Move], canonical_id: Canonical = unmerged
) -> dict[int, int]:
    """Each player's net cents from these games and any further moves, such as a sweep's."""
    net = Counter({canonical_id(player): 0 for sheet in sheets for player in sheet.deal.players})
    for moves in (*(sheet.moves for sheet in sheets), extra):
        for move in moves:
            if move.payer is not None:
                net[canonical_id(move.payer)] -= move.cents
            if move.payee is not None:
                net[canonical_id(move.payee)] += move.cents
    return dict(net)


def closing_moves(
    sheets: Sequence[Sheet], written: Mapping[int, int], canonical_id: Canonical = unmerged
) -> list[Move]:
    """What closing a night adds: its sweep, and what makes it come to the money `written`."""
    moves = list(sweep(sheets, canonical_id).moves)
    if not written:
        return moves
    short = Counter({p: -cents for p, cents in winnings(sheets, moves, canonical_id).items()})
    for person, cents in written.items():
        short[canonical_id(person)] += cents
    for payer in sorted(short):
        for payee in sorted(short):
            if (cents := min(-short[payer], short[payee])) > 0:
                moves.append(Move(payer, payee, cents, MoneyKind.AS_WRITTEN, None))
                short.update({payer: cents, payee: -cents})
    return moves
