"""A hand that a phone still holds because the sheet has moved on, and the ways to settle it."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from games.engine import narration
from games.engine.scoring import Play, Sheet
from games.models import Step
from games.queries.replay import ReplayedGame, load_game
from games.services import corrections, play
from games.services.corrections import Correction
from games.services.passes import PASS_HOLDER
from games.services.play import Seen
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import is_live


class Verdict(StrEnum):
    STORED = "stored"
    FITS = "fits"
    HELD = "held"


class TypedHand(NamedTuple):
    """It may be only half typed."""

    game_id: int
    play: Play
    seen: Seen


class Comparison(NamedTuple):
    player: int
    name: str
    theirs: str
    yours: str
    # Points are wanted here, and none were typed.
    is_blank: bool

    @property
    def differs(self) -> bool:
        return self.theirs != self.yours and not self.is_blank


class HeldHand:
    """A typed hand beside the sheet as it stands. `current` is the game on the score page."""

    def __init__(
        self,
        night: Night,
        today: date,
        typed: TypedHand,
        current: ReplayedGame | None,
        people: Directory,
    ) -> None:
        self.typed, self.current, self.people = typed, current, people
        game = play.stored_game(night, typed.game_id)
        self.played = load_game(game) if game and not game.is_struck else None
        rivals = play.rivals(self.played, typed.play, typed.seen) if self.played else []
        self.rival = rivals[0] if rivals else None
        self.verdict, self.reason = Verdict.HELD, ""
        try:
            self._require_fit(night, today)
            self.verdict = Verdict.FITS
        except play.AlreadyEntered as twin:
            self.verdict, self.reason = Verdict.STORED, str(twin)
        except Refusal as refusal:
            self.reason = str(refusal)
        self.can_follow = is_live(night, today) and self._could_be_next()

    def _require_fit(self, night: Night, today: date) -> None:
        if self.played is None or self.current is None:
            raise Refusal("Its game was undone.")
        play.require_in_place(self.played, self.typed.play, self.typed.seen, self.people)
        play.require_live(night, today)
        if self.current.game.id != self.played.game.id:
            raise Refusal(f"Game {self.current.game.number} has to be finished first.")
        gone = self._named() - set(self.played.sheet.still_in)
        if gone and self.typed.seen.revision != self.played.game.revision:
            raise Refusal(f"No longer in the game: {listed(map(self.people.name, sorted(gone)))}.")

    def _named(self) -> set[int]:
        return set(filter(None, [self.typed.play.player, *self.typed.play.scores]))

    def _could_be_next(self) -> bool:
        if self.current is None:
            return False
        game, _, sheet = self.current
        if sheet.ending or sheet.undecided:
            return False
        # Its own game is still to be played, once an earlier one is finished again.
        is_waiting = self.played and not self.played.sheet.ending and self.played.game != game
        return not is_waiting and self.typed.play.player in sheet.still_in

    @property
    def where(self) -> str:
        """The rival's place on the sheet."""
        if self.played is None or self.rival is None:
            return ""
        game, _, sheet = self.played
        hand = next(line.hand for line in sheet.lines if line.play.id == self.rival.id)
        since = "the game has ended" if sheet.ending else f"play is at hand {sheet.hands + 1}"
        later = f", and {since}" * (sheet.hands > hand)
        return f"It is hand {hand} of game {game.number}{later}."

    @property
    def rests_on(self) -> dict[str, object]:
        games = [p and (p.game.id, p.game.revision) for p in (self.played, self.current)]
        return {"The sheet has changed again. Look once more.": games}

    @property
    def saver(self) -> str:
        """Who saved the rival hand, if that is known."""
        step = Step.objects.filter(entry=self.rival.id).first() if self.rival else None
        return step.who.removesuffix(PASS_HOLDER) if step else ""

    @property
    def rows(self) -> list[Comparison]:
        mine, rival = self.typed.play, self.rival
        if rival:
            wanted = {rival.player, *rival.scores}
        else:
            wanted = set(self.current.sheet.still_in if self.current and self.can_follow else ())
        order = self.played.game.players if self.played else []
        return [
            Comparison(
                player,
                self.people.name(player),
                _cell(rival, player) if rival else "",
                _cell(mine, player),
                player not in self._named(),
            )
            for player in dict.fromkeys([*order, *sorted(filter(None, wanted | self._named()))])
            if player in wanted | self._named()
        ]

    @property
    def differing(self) -> str:
        return listed(row.name for row in self.rows if row.differs)

    def replacement(self) -> Correction:
        if self.played is None or self.rival is None:
            raise Refusal("There is no other hand to replace any more.")
        new = self.typed.play._replace(note=self.rival.note)
        return corrections.replacing(self.played, self.rival, new, self.people.all_names)

    def as_next_hand(self) -> Play:
        """Without the points of anyone who is no longer in."""
        hand, still_in = self.typed.play, self.current.sheet.still_in if self.current else []
        return hand._replace(scores={p: n for p, n in hand.scores.items() if p in still_in})

    @property
    def consequences(self) -> tuple[str, str] | None:
        """How the game stands with the rival hand and with this one, if this one is whole."""
        if self.played is None:
            return None
        try:
            found = corrections.preview(self.played, self.replacement(), self.people)
        except Refusal:
            return None
        names = self.people.all_names
        theirs, mine = (
            _standing(found.before, found.after, names),
            _standing(found.after, found.before, names),
        )
        struck = "; ".join(narration.entry_words(entry, names) for entry, _ in found.dropped)
        return theirs, f"{mine}. That strikes what followed: {struck}" if struck else mine


def _cell(hand: Play, player: int) -> str:
    return "went out" if player == hand.player else str(hand.scores.get(player, "–"))


def _standing(sheet: Sheet, other: Sheet, names: narration.Names) -> str:
    if sheet.ending != other.ending and sheet.winner:
        return f"{names[sheet.winner]} wins the game"
    changed = [p for p, total in sheet.totals.items() if total != other.totals[p]]
    states = (
        f"{names[p]} {'has' if p in sheet.still_in else 'is over at'} {sheet.totals[p]}"
        for p in changed
    )
    return listed(states) or "the totals are the same"
