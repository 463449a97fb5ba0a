"""A sheet file's rows, read into nights. Running totals have a reader of their own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any

from clubsite.common.formatting import tidy
from clubsite.common.refusal import Refusal
from constitution.engine.rules import Rules, check_sense, parse_rule
from constitution.queries.timeline import Timeline
from games.engine.points import parse_points
from games.engine.scoring import (
    Deal,
    Ending,
    IllegalPlay,
    Play,
    PlayKind,
    Sheet,
    apply,
    check_deal,
    score,
)
from games.services.nights import check_date
from games.sheets import limits
from games.sheets.paper import PaperGame, PaperNight
from games.sheets.rows import Problem, SheetRow, check_money, read_winnings, squeezed
from games.sheets.totals import TotalsReader
from games.sheets.totals_cells import could_be_cell
from members.engine.standing import Thresholds

_MARKS = {"x", "×", "✓", "✔", "y", "yes", "true", "1"}
_WENT_OUT = ("out", "wentout")
_GAMES = {
    "game": (False, False),
    "firstgame": (True, False),
    "lastgame": (False, True),
    "firstandlastgame": (True, True),
    "firstlastgame": (True, True),
}
_PLAYS = {
    **{squeezed(kind): kind for kind in PlayKind if kind != PlayKind.SITS_OUT and "?" not in kind},
    **dict.fromkeys(("fourzeroes", "4zeros", "4zeroes"), PlayKind.FOUR_ZEROS),
    "buyins": PlayKind.BUY_IN,
    "won": PlayKind.WINNER,
}
_GAPS = {"gap": True, "nogap": False}
TOTALS_NOT_POINTS = "These look like running totals. For those, take out the “entry” column."


def read_nights(
    records: Iterable[SheetRow],
    dates: Mapping[str, date | None],
    names: Mapping[int, str],
    problems: list[Problem],
    *,
    are_totals: bool = False,
    are_games_missing: bool = False,
) -> Iterator[PaperNight]:
    """Each night that has no problem. Those of the others are added to `problems`."""
    timeline, first_rows = Timeline(), dict[date, int]()
    for day, group in groupby(records, lambda record: dates[record.date] or record.date):
        first = next(group)
        try:
            if not isinstance(day, date):
                raise Refusal(f"“{day[:40]}” is not a whole date." if day else "It has no date.")
            check_date(day)
            if first_rows.setdefault(day, first.row) != first.row:
                raise Refusal(f"This date began at row {first_rows[day]}. Keep its rows together.")
        except Refusal as refusal:
            problems.append(Problem(first.row, "", str(refusal)))
            continue
        rules = timeline.at_start_of(day)
        reader = (
            TotalsReader(day, first.row, rules, names, are_games_missing=are_games_missing)
            if are_totals
            else _NightReader(day, first.row, rules, names)
        )
        reader.read(first)
        for count, record in enumerate(group, 2):
            if count > limits.MAX_ROWS_A_NIGHT:
                raise limits.night_too_long(record.row)
            reader.read(record)
        reader.finish()
        problems += reader.problems
        if not reader.problems:
            yield reader.night


def looks_like_play(text: str) -> bool:
    """Whether a cell could be a person's: a mark, "out", points, a total or money."""
    is_number = text.lstrip("+-−($. ")[:1].isdigit()
    return text.lower() in _MARKS or squeezed(text) in _WENT_OUT or is_number or could_be_cell(text)


@lru_cache(maxsize=1024)
def _points(text: str) -> int:
    # A spreadsheet may show a whole number as 27.0 or 27,00.
    return parse_points(re.sub(r"[.,]0{1,2}$", "", text))


class _NightReader:
    def __init__(self, day: date, row: int, rules: Rules, names: Mapping[int, str]) -> None:
        self.rules, self.names = rules, names
        self.night = PaperNight(day, self.rules.thresholds, row=row)
        self.problems: list[Problem] = []
        self.marked_games: dict[int, Sheet] = {}
        self.next_rules: dict[str, Any] = {}
        self.row = self.game_row = self.rules_row = row
        # After a problem a game's totals are unknown, so only the spelling of its cells is checked.
        self.problems_before_game = 0
        # A buy-in with no hand behind it is a slip, unless the game ends by its winner.
        self.loose_buy_in: Problem | None = None

    @property
    def sheet(self) -> Sheet | None:
        return self.night.games[-1].sheet if self.night.games else None

    @property
    def game_is_sound(self) -> bool:
        return len(self.problems) == self.problems_before_game

    def complain(self, reason: str, *people: int, row: int = 0) -> None:
        person = ", ".join(self.names[person] for person in people)
        self.problems.append(Problem(row or self.row, person, reason))

    def read(self, record: SheetRow) -> None:
        self.row, entry = record.row, squeezed(record.entry)
        try:
            limits.check_note(record.note)
            if entry in _GAMES:
                self.start_game(record, *_GAMES[entry])
            elif entry in ("present", "excused"):
                self.attendance(record, is_present=entry == "present")
            elif entry == "rules":
                self.read_rules(record)
            elif entry == "money":
                self.money(record)
            elif entry in _GAPS or entry == "gapafter":
                self.gap(record, entry)
            elif entry in _PLAYS:
                self.play(record, _PLAYS[entry])
            elif record.note and not entry and not record.cells:
                self.play(record, PlayKind.NOTE)
            else:
                said = (
                    f"“{record.entry[:40]}” is not a kind of entry"
                    if entry
                    else "The entry is blank"
                )
                raise Refusal(f"{said}. Use game, hand, buy-in, note or another from the template.")
        except IllegalPlay as illegal:
            if self.loose_buy_in:
                self.problems.append(self.loose_buy_in)
                self.loose_buy_in = None
            else:
                self.complain(illegal.words(self.names) + self.mix_up(record), *illegal.people)
        except Refusal as refusal:
            self.complain(str(refusal))

    def mix_up(self, record: SheetRow) -> str:
        """Totals taken for points only ever rise, and put people over too soon."""
        lines = self.sheet.lines if self.sheet and squeezed(record.entry) == "hand" else []
        hands = [line.play.scores for line in lines if line.play.is_hand]
        hands.append({person: int(text) for person, text in record.cells if text.isdecimal()})
        pairs = [(one[p], two[p]) for one, two in pairwise(hands) for p in one.keys() & two.keys()]
        return f" {TOTALS_NOT_POINTS}" * (len(pairs) > 3 and all(a <= b for a, b in pairs))

    def gap(self, record: SheetRow, entry: str) -> None:
        self.no_cells(record)
        self.add_note(record.note)
        if entry not in _GAPS:
            self.night.gap_after = True
        elif self.night.gap_before in (None, _GAPS[entry]):
            self.night.gap_before = _GAPS[entry]
        else:
            raise Refusal("This night has both “gap” and “no gap”. Keep one.")

    def money(self, record: SheetRow) -> None:
        if self.night.money or not record.cells:
            raise Refusal("A night has one “money” row, with each person's winnings in dollars.")
        for person, text in record.cells:
            try:
                self.night.money[person] = read_winnings(text)
            except Refusal as refusal:
                self.complain(str(refusal), person)
        self.night.present.update(self.night.money)
        self.add_note(record.note)
        if len(self.night.money) == len(record.cells):
            check_money(self.night.money.values())

    def marked(self, record: SheetRow) -> list[int]:
        for person, text in record.cells:
            if text.lower() not in _MARKS:
                self.complain(f"This row takes an x or a blank, not “{text[:20]}”.", person)
        return [person for person, _ in record.cells]

    def no_cells(self, record: SheetRow) -> None:
        for person, _ in record.cells:
            self.complain(f"A “{record.entry}” row has nothing in the people's columns.", person)

    def add_note(self, note: str) -> None:
        self.night.note = f"{self.night.note}\n{note}".strip()

    def attendance(self, record: SheetRow, *, is_present: bool) -> None:
        if is_present:
            self.night.present.update(self.marked(record))
            self.add_note(record.note)
        else:
            reason = record.note or "Marked as excused on the sheet."
            self.night.excused.update(dict.fromkeys(self.marked(record), reason))

    def read_rules(self, record: SheetRow) -> None:
        self.no_cells(record)
        self.rules_row = record.row
        # A value may hold a space or a comma itself, so the split is before each name.
        for pair in re.split(
            r"[\s,;]+(?=\w+=)", re.sub(r"\s*=\s*", "=", tidy(record.note)).strip(",; ")
        ):
            key, equals, text = pair.lower().partition("=")
            if not equals:
                raise Refusal("Write each rule in the note as name=value, such as buy_in_cents=20.")
            self.next_rules[key] = parse_rule(key, text)
        check_sense(self.rules.but(self.next_rules))
        if not self.night.games:
            self.night.thresholds = self.night.thresholds.but(self.next_rules)

    def start_game(self, record: SheetRow, is_first: bool, is_last: bool) -> None:
        self.check_ended()
        self.game_row, self.problems_before_game = record.row, len(self.problems)
        rules = self.rules.but(self.next_rules).with_thresholds(self.night.thresholds)
        deal = Deal(rules, tuple(self.marked(record)), is_first, is_last)
        earlier = {
            number: sheet.deal
            for number, sheet in self.marked_games.items()
            if sheet.ending != Ending.ABANDONED
        }
        sheet = score(deal)
        if is_first or is_last:
            self.marked_games[len(self.night.games) + 1] = sheet
        self.next_rules = {}
        fewest = min(rules.min_players, self.night.thresholds.min_players)
        self.night.thresholds = self.night.thresholds._replace(min_players=fewest)
        self.night.games.append(PaperGame(sheet, record.note))
        self.night.present.update(deal.players)
        check_deal(deal, earlier)

    def play(self, record: SheetRow, kind: PlayKind) -> None:
        if kind in (PlayKind.NOTE, PlayKind.ABANDONED):
            self.no_cells(record)
            plays = [Play(kind)] if record.note or kind == PlayKind.ABANDONED else []
        elif kind == PlayKind.HAND:
            plays = [self.hand(record)]
        else:
            plays = [Play(kind, player) for player in self.marked(record)] or [Play(kind)]
        if self.sheet is None and kind == PlayKind.NOTE:
            self.add_note(record.note)
        elif self.sheet is None:
            raise Refusal("No game has started. A “game” row comes first.")
        elif self.game_is_sound and plays:
            plays[-1] = plays[-1]._replace(note=record.note)
            if kind == PlayKind.WINNER and len(plays) > 1:
                raise Refusal("A game has one winner.")
            for play in plays:
                apply(self.sheet, self.as_on_record(self.sheet, play))
            if kind == PlayKind.WINNER:
                self.loose_buy_in = None
            elif plays[0].kind == PlayKind.UNSURE_HAND:
                self.night.unsure[self.row] = self.sheet.lines[-1].went_out

    def as_on_record(self, sheet: Sheet, play: Play) -> Play:
        is_due = play.player in sheet.may_buy_in and not sheet.has_lost_track
        if play.kind != PlayKind.BUY_IN or is_due or not play.player or sheet.ending:
            return play
        name = self.names[play.player]
        reason = f"{name} did not go over in the hand before, and so cannot buy in."
        self.loose_buy_in = self.loose_buy_in or Problem(self.row, name, reason)
        return play._replace(kind=PlayKind.LOOSE_BUY_IN)

    def hand(self, record: SheetRow) -> Play:
        went_out, scores = [], {}
        for person, text in record.cells:
            try:
                if squeezed(text) in _WENT_OUT:
                    went_out.append(person)
                else:
                    scores[person] = points = _points(text)
                    self.night.query_points(self.row, self.names[person], points)
            except Refusal as refusal:
                self.complain(str(refusal), person)
        unsure = [person for person, text in record.cells if person in went_out and "?" in text]
        if len(unsure) == len(went_out) > 1:
            in_play = self.sheet.still_in if self.sheet and self.game_is_sound else unsure
            if blank := [p for p in in_play if p not in unsure and p not in scores]:
                raise IllegalPlay("There is no score for {}. Enter 0 for a zero.", *blank)
            if gone := [person for person in unsure if person not in in_play]:
                raise IllegalPlay("{} is no longer in this game.", *gone)
            return Play(PlayKind.UNSURE_HAND, None, scores)
        if len(unsure) == len(went_out) == 1:
            raise IllegalPlay(
                "“out?” goes in two or more cells. If {} went out, write “out”.", *unsure
            )
        if len(went_out) > 1:
            raise IllegalPlay("Only one player goes out in a hand, and this has {}.", *went_out)
        if not went_out:
            is_like_totals = bool(self.sheet and (self.sheet.hands or 0 in scores.values()))
            hint = " If these are running totals, take out the “entry” column." * is_like_totals
            raise Refusal(f"Nobody went out. One player's cell must say “out”.{hint}")
        return Play(PlayKind.HAND, went_out[0], scores)

    def check_ended(self) -> None:
        if self.loose_buy_in and self.game_is_sound:
            self.problems.append(self.loose_buy_in)
        self.loose_buy_in = None
        if self.sheet and not self.sheet.ending and self.game_is_sound:
            reason = "This game never ends: they are still in. Add its last hands, “winner” or "
            reason += "“abandoned”."
            self.complain(reason, *self.sheet.still_in, row=self.game_row)

    def finish(self) -> None:
        self.check_ended()
        self.night.query_money()
        if self.row == self.night.row and self.night.gap_before is not None:
            self.complain("This date has no night. A “gap” row goes with the night after the gap.")
        if self.next_rules and (
            self.night.games or self.next_rules.keys() - set(Thresholds._fields)
        ):
            self.complain("No game follows these rules.", row=self.rules_row)
