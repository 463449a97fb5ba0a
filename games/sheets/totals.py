"""A night of running totals, from a file or the copying grid, read through the scoring function."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from clubsite.common.refusal import Refusal
from constitution.engine.rules import Rules
from games.engine.scoring import (
    Deal,
    Ending,
    IllegalPlay,
    Line,
    Play,
    PlayKind,
    Sheet,
    apply,
    check_deal,
    score,
)
from games.sheets import limits
from games.sheets.paper import PaperGame, PaperNight
from games.sheets.rows import Problem, SheetRow
from games.sheets.totals_cells import Cell, Word, read_cell
from games.sheets.totals_game import Cells, play_row, saying

_MARK = re.compile(r"\b(first|last|plain)\b")


@dataclass
class Slip:
    row: int
    people: tuple[int, ...]
    reason: str


@dataclass(eq=False)
class CopiedGame:
    sheet: Sheet
    first_row: int
    # The words under `game` that say which it is.
    marks: set[str] = field(default_factory=set)
    last_row: int = 0
    # What each row added to the sheet.
    lines: dict[int, list[Line]] = field(default_factory=dict)
    # The first thing wrong. After it the totals are unknown, so its later rows are passed over.
    slip: Slip | None = None
    stands: bool = False
    last_cells: Cells = field(default_factory=dict)

    @property
    def plays(self) -> list[Play]:
        return [line.play for line in self.sheet.lines]


class TotalsReader:
    def __init__(
        self,
        day: date,
        row: int,
        rules: Rules,
        names: Mapping[int, str],
        *,
        are_games_missing: bool = False,
        own_rules: Sequence[Mapping[str, Any]] = (),
    ) -> None:
        """`own_rules` are, game by game, any values that differ from those of the day."""
        self.rules, self.own_rules, self.names = rules, own_rules, names
        self.are_games_missing = are_games_missing
        self.night = PaperNight(day, rules.thresholds, row=row)
        self.games: list[CopiedGame] = []
        self.label = ""
        self.problems: list[Problem] = []

    def read(self, record: SheetRow) -> None:
        cells, slip = self._cells(record)
        label = record.entry.lower()
        # A word alone, such as "last", may stand anywhere in its game.
        is_new_label = label not in ("", self.label) and not _MARK.fullmatch(label)
        self.label = label if is_new_label else self.label
        if (cells or slip) and self._starts_a_game(cells, is_new_label):
            self._start(record)
        elif is_new_label and self.games and not cells:
            self.label = ""
        if not self.games:
            self.night.note = f"{self.night.note}\n{record.note}".strip()
            return
        game = self.games[-1]
        game.marks.update(_MARK.findall(label))
        game.last_row, game.last_cells = record.row, cells or game.last_cells
        game.slip = game.slip or slip
        if not game.slip and not (game.sheet.ending and cells):
            self._play(game, record, cells)
        if game.slip and (winners := saying(cells, Word.STANDS)):
            self._let_stand(game, winners[0], record.row)

    def _cells(self, record: SheetRow) -> tuple[dict[int, Cell], Slip | None]:
        cells, slip = {}, None
        try:
            limits.check_note(record.note)
        except Refusal as refusal:
            slip = Slip(record.row, (), str(refusal))
        for person, text in record.cells:
            try:
                cells[person] = read_cell(text)
            except Refusal as refusal:
                slip = slip or Slip(record.row, (person,), str(refusal))
        return cells, slip

    def _starts_a_game(self, cells: Cells, is_new_label: bool) -> bool:
        if not self.games or is_new_label:
            return True
        game = self.games[-1]
        if game.sheet.ending:
            # A row that only names the winner again belongs to the game that it follows, and so
            # does one that let it stand before its slip was mended.
            is_repeat = list(cells) == saying(cells, Word.WON) == [game.sheet.winner]
            return not (is_repeat or [cell.word for cell in cells.values()] == [Word.STANDS])
        if not game.slip:
            return False
        # A first row has someone on 0, and totals that are lower than those above.
        above = (cell.total for cell in game.last_cells.values() if cell.total is not None)
        totals = [cell.total for cell in cells.values() if cell.total is not None]
        has_ended = saying(game.last_cells, Word.WON, Word.FOUR_ZEROS, Word.ABANDONED)
        is_high = max(above, default=0) > game.sheet.deal.rules.score_limit
        return bool(has_ended) or (
            is_high and 0 in totals and len(totals) >= self.rules.min_players
        )

    def _start(self, record: SheetRow) -> None:
        own = self.own_rules[len(self.games)] if len(self.games) < len(self.own_rules) else {}
        rules = self.rules.but({**own, **({"sweep_cents": 0} if self.are_games_missing else {})})
        deal = Deal(rules, tuple(person for person, _ in record.cells))
        self.games.append(game := CopiedGame(score(deal), record.row))
        try:
            check_deal(deal)
        except IllegalPlay as illegal:
            game.slip = Slip(record.row, (), f"{illegal.reason} Whoever went out first has a 0.")

    def _play(self, game: CopiedGame, record: SheetRow, cells: Cells) -> None:
        before = game.plays
        try:
            play_row(game.sheet, cells)
        except IllegalPlay as illegal:
            game.slip = Slip(record.row, illegal.people, illegal.words(self.names))
            game.sheet = score(game.sheet.deal, before)
            return
        sheet = game.sheet
        if record.note and len(sheet.lines) > len(before):
            line = sheet.lines[at := self._noted(sheet, len(before))]
            sheet.lines[at] = line._replace(play=line.play._replace(note=record.note))
        elif record.note:
            apply(sheet, Play(PlayKind.NOTE, note=record.note))
        game.lines[record.row] = sheet.lines[len(before) :]

    @staticmethod
    def _noted(sheet: Sheet, first: int) -> int:
        """A row's note goes on its hand, if it has one."""
        hands = (at for at in range(first, len(sheet.lines)) if sheet.lines[at].play.is_hand)
        return next(hands, len(sheet.lines) - 1)

    def _let_stand(self, game: CopiedGame, winner: int, row: int) -> None:
        """Keep the rows before the slip, or as many of them as leave the winner in."""
        assert game.slip is not None
        deal, plays = game.sheet.deal, game.plays
        try:
            check_deal(deal)
        except IllegalPlay:
            return
        if winner not in deal.players:
            return
        note = f"It stands by its winner, since the totals do not add up: {game.slip.reason}"
        for kept in range(len(plays), -1, -1):
            sheet = score(deal, plays[:kept])
            if winner in sheet.may_buy_in and kept == len(plays):
                apply(sheet, Play(PlayKind.BUY_IN, winner))
            if winner in sheet.still_in:
                apply(sheet, Play(PlayKind.WINNER, winner, note=note))
                game.sheet, game.stands, game.lines[row] = sheet, True, sheet.lines[-1:]
                return

    def finish(self) -> None:
        self._mark_first_and_last()
        for game in self.games:
            self.night.games.append(PaperGame(game.sheet))
            self.night.present.update(game.sheet.deal.players)
            if slip := self.slip_of(game):
                people = ", ".join(self.names[person] for person in slip.people)
                self.problems.append(Problem(slip.row, people, slip.reason))
            for row, lines in game.lines.items():
                self._query(row, lines)
        fewest = min(
            [self.rules.min_players, *(s.deal.rules.min_players for s in self.night.sheets)]
        )
        self.night.thresholds = self.night.thresholds._replace(min_players=fewest)

    def slip_of(self, game: CopiedGame) -> Slip | None:
        if game.slip and not game.stands:
            return game.slip
        if game.sheet.ending:
            return None
        reason = "This game never ends. Add its last hands, or write “won” or “abandoned”."
        return Slip(game.first_row, (), reason)

    def _query(self, row: int, lines: list[Line]) -> None:
        for line in lines:
            if len(line.went_out) > 1:
                self.night.unsure[row] = line.went_out
            for player, points in line.play.scores.items():
                self.night.query_points(row, self.names[player], points)

    def _mark_first_and_last(self) -> None:
        """The ante is all that this changes, so it can wait until the last game is known."""
        counting = [game for game in self.games if game.sheet.ending != Ending.ABANDONED]
        is_assumed = not self.are_games_missing and not any(game.marks for game in self.games)
        self.night.has_assumed_marks = is_assumed and bool(counting)
        marked: dict[int, Deal] = {}
        for number, game in enumerate(self.games, 1):
            is_first = "first" in game.marks or (is_assumed and counting[:1] == [game])
            is_last = "last" in game.marks or (is_assumed and counting[-1:] == [game])
            if is_first or is_last:
                deal = game.sheet.deal._replace(is_first=is_first, is_last=is_last)
                game.sheet = score(deal, game.plays)
                try:
                    check_deal(deal, marked)
                except IllegalPlay as illegal:
                    game.slip = self.slip_of(game) or Slip(game.first_row, (), illegal.reason)
                    game.stands = False
                if game in counting:
                    marked[number] = deal
