"""A night as a sheet file holds it: play and attendance, apart from any database."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from clubsite.common.formatting import dollars, long_date
from games.engine.narration import entry_words
from games.engine.points import UNLIKELY_ABOVE
from games.engine.scoring import Play, PlayKind, Sheet, score
from games.engine.sweep import closing_moves, sweep, winnings
from games.queries.replay import ReplayedNight, batches
from members.engine.gaps import Spacing
from members.engine.standing import Roll, Thresholds
from members.models import Night
from members.queries.directory import Directory
from members.queries.standings import rolls

LIKELY_CENTS = 2000


class PaperGame(NamedTuple):
    sheet: Sheet
    note: str = ""

    @property
    def plays(self) -> list[Play]:
        return [line.play for line in self.sheet.lines]


@dataclass
class PaperNight:
    date: date
    thresholds: Thresholds
    games: list[PaperGame] = field(default_factory=list)
    present: set[int] = field(default_factory=set)
    excused: dict[int, str] = field(default_factory=dict)
    note: str = ""
    # The night's winnings, where the sheet gives them.
    money: dict[int, int] = field(default_factory=dict)
    gap_before: bool | None = None
    gap_after: bool = False
    row: int = 0
    # Values that are possible, but more likely slips.
    doubts: list[str] = field(default_factory=list)
    # Whether its first and last game are only taken to be so.
    has_assumed_marks: bool = False
    # The rows of the hands in which nobody knows who went out, and who may have.
    unsure: dict[int, tuple[int, ...]] = field(default_factory=dict)

    @property
    def sheets(self) -> list[Sheet]:
        return [game.sheet for game in self.games]

    @property
    def last_players(self) -> tuple[int, ...]:
        return self.sheets[-1].deal.players if self.games else ()

    @property
    def roll(self) -> Roll:
        return Roll(self.date, frozenset(self.present), self.excused, False, self.thresholds)

    @property
    def spacing(self) -> Spacing:
        return Spacing(self.date, True, self.gap_before, self.gap_after)

    @property
    def winnings(self) -> dict[int, int]:
        return winnings(self.sheets, closing_moves(self.sheets, self.money))

    def query_points(self, row: int, name: str, points: int) -> None:
        if points > UNLIKELY_ABOVE:
            self.doubts.append(f"Row {row}: {points:,} is a lot for {name}.")

    def query_money(self) -> None:
        """Cents that were typed as dollars are a hundred times too much."""
        most = max(map(abs, self.money.values()), default=0)
        if most > max(LIKELY_CENTS, 5 * sum(sheet.kitty for sheet in self.sheets)):
            self.doubts.append(
                f"{dollars(most)} is a lot for {long_date(self.date)}. Money is read as dollars."
            )

    def adds_nothing_to(self, stored: "PaperNight") -> bool:
        absent = self.excused.keys() - self.present
        return self._content() == stored._content() and absent <= stored.excused.keys()

    def _content(self) -> tuple[Any, ...]:
        # A file's columns say nothing about the seats, so the players' order is left out.
        games = [
            (
                game.sheet.deal._replace(players=tuple(sorted(game.sheet.deal.players))),
                game.note,
                game.plays,
            )
            for game in self.games
        ]
        # Release 1.0.0 stored four as every night's fewest players, whatever its games had.
        thresholds = self.thresholds._replace(min_players=0) if games else self.thresholds
        money = self.money and {person: cents for person, cents in self.money.items() if cents}
        return games, self.present, self.note, thresholds, money, bool(self.money)


def stored_papers(nights: QuerySet[Night], people: Directory) -> Iterator[PaperNight]:
    for batch in batches(nights):
        by_date = {r.date: r for r in rolls(batch[0].night.date, batch[-1].night.date, people)}
        for replayed in batch:
            yield _paper(replayed, by_date[replayed.night.date], people)


def _paper(replayed: ReplayedNight, roll: Roll, people: Directory) -> PaperNight:
    night, canonical_id = replayed.night, people.canonical_id
    excused = {person: why for person, why in roll.excused.items() if person not in roll.present}
    paper = PaperNight(night.date, night.thresholds, [], set(roll.present), excused, night.note)
    for person, cents in night.written_money:
        paper.money[canonical_id(person)] = paper.money.get(canonical_id(person), 0) + cents
    # An imported night is closed, and would pay a sweep that this one has yet to earn.
    is_sweep_in_doubt = night.is_open and sweep(replayed.sheets, canonical_id).winner is not None
    if is_sweep_in_doubt:
        paper.note = f"{paper.note}\nThe night was still open, so no sweep is counted.".strip()
    for game, plays, sheet in replayed.games:
        if not sheet.ending:
            # A sheet file cannot hold an unfinished game, so what there is of it goes in a note.
            words = "".join(f"\n{entry_words(play, people.names(game.players))}" for play in plays)
            paper.note = f"{paper.note}\nGame {game.number} was not finished.{words}".strip()
            continue
        plain = [
            Play(
                p.kind,
                p.player and canonical_id(p.player),
                {canonical_id(k): v for k, v in p.scores.items()},
                p.note,
            )
            for p in plays
            if p.kind != PlayKind.SITS_OUT
        ]
        deal = sheet.deal._replace(players=tuple(map(canonical_id, sheet.deal.players)))
        if is_sweep_in_doubt:
            deal = deal._replace(rules=deal.rules.but({"sweep_cents": 0}))
        paper.games.append(PaperGame(score(deal, plain), game.note))
    return paper
