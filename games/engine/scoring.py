"""The scoring function: a game's rules, players and plays in; its sheet and its money out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from clubsite.common.formatting import listed
from constitution.engine.rules import Rules
from ledger.engine.money import MoneyKind

KITTY = None


class PlayKind(StrEnum):
    HAND = "hand"
    BUY_IN = "buy-in"
    SITS_OUT = "sits out"
    FOUR_ZEROS = "four zeros"
    LEAVES = "leaves"
    ABANDONED = "abandoned"
    NOTE = "note"
    # The rest come only from old paper, which may record less than was played.
    # A hand in which one of those without a score went out, and nobody knows which.
    UNSURE_HAND = "hand?"
    # A buy-in whose hand is not on record.
    LOOSE_BUY_IN = "buy-in?"
    WINNER = "winner"


class Ending(StrEnum):
    LAST_STANDING = "last standing"
    SHUT_OUT = "shut-out"
    FOUR_ZEROS = "four zeros"
    ABANDONED = "abandoned"
    RESULT_ONLY = "result only"


class Deal(NamedTuple):
    rules: Rules
    players: tuple[int, ...]
    is_first: bool = False
    is_last: bool = False

    @property
    def ante(self) -> int:
        doubled = self.is_first or self.is_last
        return self.rules.first_last_ante_cents if doubled else self.rules.ante_cents

    @property
    def mark(self) -> str:
        return " and ".join(["first"] * self.is_first + ["last"] * self.is_last)

    @property
    def label(self) -> str:
        return f"{self.mark} game".strip()


class Play(NamedTuple):
    """One entry on the sheet. In a hand, `player` went out and `scores` holds the others."""

    kind: PlayKind
    player: int | None = None
    scores: Mapping[int, int] = {}
    note: str = ""
    id: int = 0
    # On one that is not stored yet: the entry that it corrects or puts back.
    replaces: int = 0

    @property
    def is_hand(self) -> bool:
        return self.kind in (PlayKind.HAND, PlayKind.UNSURE_HAND)

    def scores_like(self, other: "Play") -> bool:
        """Whether both do the same to a game, whatever their notes."""
        return (self.kind, self.player, self.scores) == (other.kind, other.player, other.scores)


class Move(NamedTuple):
    """Money that changes hands. `step` is the index of its line, or None for an ante."""

    payer: int | None
    payee: int | None
    cents: int
    kind: MoneyKind
    step: int | None


class Line(NamedTuple):
    play: Play
    hand: int
    # After the play, but before any return to zero that it sets off.
    totals: Mapping[int, int]
    over: tuple[int, ...] = ()
    returns_to_zero: bool = False
    # In a hand: who went out, or everyone who may have.
    went_out: tuple[int, ...] = ()


class IllegalPlay(Exception):
    """A play that the rules do not allow where it stands. `{}` stands for its people."""

    def __init__(self, reason: str, *people: int) -> None:
        super().__init__(reason)
        self.reason, self.people = reason, people

    def words(self, names: Mapping[int, str]) -> str:
        return self.reason.replace("{}", listed(names[person] for person in self.people))


@dataclass
class Sheet:
    deal: Deal
    totals: dict[int, int]
    still_in: list[int]
    lines: list[Line] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    illegal_plays: list[tuple[Play, IllegalPlay]] = field(default_factory=list)
    hands: int = 0
    kitty: int = 0
    winner: int | None = None
    ending: Ending | None = None
    # Until the next deal: who went over and may come back, at what total, and who has said no.
    may_buy_in: list[int] = field(default_factory=list)
    buy_in_total: int = 0
    declined: set[int] = field(default_factory=set)
    just_returned: bool = False
    has_scored: set[int] = field(default_factory=set)
    # Hands are known to be missing, so only the winner can follow.
    has_lost_track: bool = False

    @property
    def undecided(self) -> list[int]:
        return [player for player in self.may_buy_in if player not in self.declined]


def score(deal: Deal, plays: Iterable[Play] = ()) -> Sheet:
    """Replay a game. A play that does not fit is passed over and listed in `illegal_plays`."""
    sheet = Sheet(deal, dict.fromkeys(deal.players, 0), list(deal.players))
    for player in deal.players:
        _pay(sheet, player, KITTY, deal.ante, MoneyKind.ANTE)
    for play in plays:
        try:
            apply(sheet, play)
        except IllegalPlay as illegal:
            sheet.illegal_plays.append((play, illegal))
    return sheet


def check_deal(deal: Deal, others: Mapping[int, Deal] = {}) -> None:
    """`others` are the night's other games, by number. An abandoned one holds no mark."""
    fewest, most, count = deal.rules.min_players, deal.rules.max_players, len(deal.players)
    if not fewest <= count <= most:
        raise IllegalPlay(
            f"A game starts with {fewest} to {most} players, and this one has {count}."
        )
    if len(set(deal.players)) < count:
        raise IllegalPlay("One person cannot take two seats.")
    for number, other in others.items():
        if deal.is_first and other.is_first:
            raise IllegalPlay(f"Game {number} is already the first game.")
        if deal.is_last and other.is_last:
            raise IllegalPlay(f"Game {number} is already the last game.")


def apply(sheet: Sheet, play: Play) -> None:
    """Add one play to a sheet, or raise IllegalPlay and leave the sheet as it was."""
    if play.kind == PlayKind.SITS_OUT:
        # Sitting out is what happens anyway; the entry only answers the question.
        if play.player in sheet.undecided:
            sheet.declined.add(play.player)
            _write(sheet, play)
    elif play.kind == PlayKind.NOTE:
        _write(sheet, play)
    elif sheet.ending:
        raise IllegalPlay("The game is already over.")
    elif play.kind == PlayKind.ABANDONED:
        _abandon(sheet, play)
    elif sheet.has_lost_track and play.kind not in (PlayKind.LOOSE_BUY_IN, PlayKind.WINNER):
        raise IllegalPlay("Hands are missing before this, so only the winner can follow.")
    elif play.kind == PlayKind.UNSURE_HAND:
        _hand(sheet, play, None)
    elif play.player is None:
        raise IllegalPlay(
            "Nobody went out." if play.kind == PlayKind.HAND else "No player is named."
        )
    elif play.player not in sheet.totals:
        raise IllegalPlay("{} did not start this game.", play.player)
    elif play.kind == PlayKind.BUY_IN:
        _buy_in(sheet, play, play.player)
    elif play.kind == PlayKind.LOOSE_BUY_IN:
        _loose_buy_in(sheet, play, play.player)
    elif play.player not in sheet.still_in:
        raise IllegalPlay("{} is no longer in this game.", play.player)
    elif play.kind == PlayKind.HAND:
        _hand(sheet, play, play.player)
    elif play.kind == PlayKind.FOUR_ZEROS:
        if not sheet.deal.rules.four_zeros_wins:
            raise IllegalPlay("{} cannot win with four zeros under this game's rules.", play.player)
        _write(sheet, play)
        _win(sheet, play.player, Ending.FOUR_ZEROS)
    elif play.kind == PlayKind.WINNER:
        _write(sheet, play)
        _win(sheet, play.player, Ending.RESULT_ONLY)
    else:
        sheet.still_in.remove(play.player)
        _write(sheet, play)
        if len(sheet.still_in) == 1:
            _win(sheet, sheet.still_in[0], Ending.LAST_STANDING)


def _hand(sheet: Sheet, play: Play, went_out: int | None) -> None:
    rules = sheet.deal.rules
    still = (went_out,) if went_out else tuple(p for p in sheet.still_in if p not in play.scores)
    if not went_out and len(still) < 2:
        raise IllegalPlay("If nobody knows who went out, two or more must have scored nothing.")
    holders = [player for player in sheet.still_in if player not in still]
    _check_scores(sheet, play.scores, holders)
    sheet.hands += 1
    for player in holders:
        sheet.totals[player] += play.scores[player]
    scorers = [player for player in holders if play.scores[player]]
    sheet.has_scored.update(scorers)
    over = [player for player in holders if sheet.totals[player] > rules.score_limit]
    left = sheet.still_in = [player for player in sheet.still_in if player not in over]
    standing = {sheet.totals[player] for player in left}
    sheet.buy_in_total = max(standing)
    sheet.may_buy_in = list(over) if rules.buy_ins_allowed else []
    sheet.declined = set()
    # A buy-in comes back at the highest total, so it can neither make nor break the tie.
    sheet.just_returned = (
        rules.return_to_zero
        and len(left) > 1
        and len(standing) == 1
        and rules.return_to_zero_from <= sheet.buy_in_total <= rules.return_to_zero_to
    )
    sheet.lines.append(
        Line(play, sheet.hands, dict(sheet.totals), tuple(over), sheet.just_returned, still)
    )
    if sheet.just_returned:
        sheet.totals.update(dict.fromkeys(left, 0))
    if went_out is None:
        return

    if len(left) == 1 and went_out not in sheet.has_scored:
        payers = sheet.deal.players if rules.shut_out_paid_by == "starters" else holders
        for player in payers:
            if player != went_out:
                _pay(sheet, player, went_out, rules.shut_out_cents, MoneyKind.SHUT_OUT)
        _win(sheet, went_out, Ending.SHUT_OUT)
        return
    for player in scorers:
        _pay(sheet, player, went_out, rules.hand_cents, MoneyKind.DIME)
    if len(left) == 1:
        _win(sheet, went_out, Ending.LAST_STANDING)


def _check_scores(sheet: Sheet, scores: Mapping[int, int], holders: list[int]) -> None:
    if extra := [player for player in scores if player not in holders]:
        raise IllegalPlay(
            "There is a score for {}, who was not holding cards in this hand.", *extra
        )
    if missing := [player for player in holders if player not in scores]:
        raise IllegalPlay("There is no score for {}. Enter 0 for a zero.", *missing)
    if negative := [player for player in holders if scores[player] < 0]:
        raise IllegalPlay("The score of {} cannot be below 0.", *negative)
    _, deck_points = sheet.deal.rules.deck(len(sheet.deal.players))
    if (points := sum(scores.values())) > deck_points:
        raise IllegalPlay(
            f"That is {points:,} points, and the whole deck holds {deck_points:,}. "
            "Check the score of {}.",
            max(holders, key=scores.__getitem__),
        )


def _buy_in(sheet: Sheet, play: Play, player: int) -> None:
    if not sheet.deal.rules.buy_ins_allowed:
        raise IllegalPlay("{} cannot buy in: this game's rules have no buy-ins.", player)
    if player not in sheet.may_buy_in:
        raise IllegalPlay("{} did not go over in the hand before, and so cannot buy in.", player)
    sheet.may_buy_in.remove(player)
    sheet.still_in = [p for p in sheet.deal.players if p == player or p in sheet.still_in]
    sheet.totals[player] = sheet.buy_in_total
    _write(sheet, play)
    if sheet.just_returned:
        sheet.totals[player] = 0
    _pay(sheet, player, KITTY, sheet.deal.rules.buy_in_cents, MoneyKind.BUY_IN)


def _loose_buy_in(sheet: Sheet, play: Play, player: int) -> None:
    if not sheet.deal.rules.buy_ins_allowed:
        raise IllegalPlay("{} cannot buy in: this game's rules have no buy-ins.", player)
    if player not in (*sheet.still_in, *sheet.may_buy_in):
        raise IllegalPlay("{} is no longer in this game.", player)
    sheet.still_in = [p for p in sheet.deal.players if p == player or p in sheet.still_in]
    sheet.has_lost_track = True
    _write(sheet, play)
    _pay(sheet, player, KITTY, sheet.deal.rules.buy_in_cents, MoneyKind.BUY_IN)


def _abandon(sheet: Sheet, play: Play) -> None:
    _write(sheet, play)
    for move in [move for move in sheet.moves if move.payee is KITTY]:
        _pay(sheet, KITTY, move.payer, move.cents, MoneyKind.REFUND)
    sheet.ending, sheet.may_buy_in = Ending.ABANDONED, []


def _win(sheet: Sheet, winner: int, ending: Ending) -> None:
    sheet.winner, sheet.ending, sheet.may_buy_in = winner, ending, []
    _pay(sheet, KITTY, winner, sheet.kitty, MoneyKind.KITTY)


def _write(sheet: Sheet, play: Play) -> None:
    sheet.lines.append(Line(play, sheet.hands, dict(sheet.totals)))


def _pay(sheet: Sheet, payer: int | None, payee: int | None, cents: int, kind: MoneyKind) -> None:
    if cents:
        step = len(sheet.lines) - 1 if sheet.lines else None
        sheet.moves.append(Move(payer, payee, cents, kind, step))
        if payee is KITTY:
            sheet.kitty += cents
