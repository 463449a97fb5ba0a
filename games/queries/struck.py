"""A game's struck entries, and which of them can be put back."""

from typing import NamedTuple

from games.engine.scoring import Play, PlayKind
from games.queries.replay import ReplayedGame, plays_of

# How a correction that was only noted ends, on the sheet.
STANDS = "The game stands as played."


class Struck(NamedTuple):
    play: Play
    hand: int | None
    # It has been corrected, put back or typed again, so putting it back would count it twice.
    is_superseded: bool

    @property
    def can_be_put_back(self) -> bool:
        is_only_an_answer = self.play.kind == PlayKind.SITS_OUT or self.play.note.endswith(STANDS)
        return not self.is_superseded and not is_only_an_answer

    def place_in(self, played: ReplayedGame) -> int:
        """Before the hand that now has its number, or else at the end."""
        hands = [at for at, play in enumerate(played.plays) if play.is_hand]
        return hands[self.hand - 1] if self.hand and self.hand <= len(hands) else len(played.plays)


def struck_entries(played: ReplayedGame) -> list[Struck]:
    rows = played.game.entries.values_list("id", "origin", "struck_as_hand")
    origins, hands = {}, {}
    for number, origin, hand in rows:
        origins[number], hands[number] = origin or number, hand
    live, struck = {origins[play.id] for play in played.plays}, plays_of(played.game, struck=True)

    def is_superseded(play: Play) -> bool:
        again = (other for other in (*played.plays, *struck) if other.id > play.id)
        return origins[play.id] in live or any(
            other.scores_like(play) and other.note == play.note for other in again
        )

    return [Struck(play, hands[play.id], is_superseded(play)) for play in struck]
