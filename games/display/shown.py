"""Games and nights as the pages and the printed sheet show them."""

from functools import cached_property
from typing import Any

from clubsite.common.formatting import coins, counted, dollars
from constitution.models import Motion
from games.display import grid
from games.display.grid import GridRow
from games.engine import narration
from games.engine.scoring import Ending
from games.queries.replay import ReplayedGame, load_night
from games.queries.tallies import buy_ins
from ledger.queries import itemised
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import presence

# A printed game with fewer rows than this is not split between pages.
UNBROKEN_ROWS = 16


class ShownGame:
    def __init__(self, played: ReplayedGame, people: Directory) -> None:
        self.game, self.plays, self.sheet = played
        self.names = people.names(self.game.players)
        self.columns = people.short_names(self.game.players)
        self.keeper = people.name(self.game.keeper_id) if self.game.keeper_id else ""
        self.dealer = people.name(self.game.dealer_id) if self.game.dealer_id else ""

    @property
    def mark(self) -> str:
        return self.sheet.deal.mark

    @property
    def title(self) -> str:
        return f"Game {self.game.number}" + (f", the {self.mark}" if self.mark else "")

    @property
    def jobs(self) -> list[str]:
        """Who dealt and who kept score, as far as that was noted."""
        jobs = (("dealt by", self.dealer), ("score kept by", self.keeper))
        return [f"{job} {name}" for job, name in jobs if name]

    @property
    def facts(self) -> str:
        money = [f"Ante {coins(self.sheet.deal.ante)}", f"kitty {dollars(self.sheet.kitty)}"]
        return " · ".join([*money, *self.jobs])

    @property
    def has_only_a_winner(self) -> bool:
        return (
            self.sheet.ending == Ending.RESULT_ONLY
            and len(self.plays) == 1
            and not self.plays[0].note
        )

    @property
    def fits_a_page(self) -> bool:
        return len(self.rows) < UNBROKEN_ROWS

    @property
    def deck(self) -> int:
        return self.sheet.deal.rules.deck(len(self.game.players))[0]

    @cached_property
    def rows(self) -> list[GridRow]:
        return grid.rows(self.sheet, self.names)

    @property
    def grid(self) -> str:
        return grid.html(self.rows, len(self.columns))

    @cached_property
    def outcome(self) -> tuple[str, narration.Saying]:
        return narration.outcome(self.sheet, self.names)


def night_context(night: Night, people: Directory) -> dict[str, Any]:
    replayed = load_night(night)
    sheets, sweeper = replayed.sheets, replayed.sweep(people.canonical_id).winner
    abandoned = sum(sheet.ending == Ending.ABANDONED for sheet in sheets)
    results = sum(sheet.ending == Ending.RESULT_ONLY for sheet in sheets)
    counting = [sheet for sheet in sheets if sheet.ending != Ending.ABANDONED]
    hands, bought = sum(s.hands for s in sheets), sum(buy_ins(s).total() for s in counting)
    counts = (
        counted(len(counting), "game"),
        f"{abandoned} abandoned" if abandoned else "",
        f"{results} by the winner alone" if results else "",
        counted(hands, "hand") if hands or not results else "",
        counted(bought, "buy-in") if bought or not results else "",
    )
    return {
        "night": night,
        "games": [ShownGame(played, people) for played in replayed.games],
        "has_play": bool(sheets or night.written_money),
        "is_copied": all(played.game.is_copied for played in replayed.games),
        "counts": " · ".join(filter(None, counts)),
        "present": [people.name(person) for person in presence(night, people)],
        "sweeper": sweeper and people.name(sweeper),
        "money": None if night.is_void else itemised(night.date, people),
        "votes": night.motions.exclude(state=Motion.State.VOID).order_by("sequence"),
    }
