"""A sheet as it stands in the copying grid, and a stored night written out that way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from clubsite.common.formatting import clean_lines, long_date, tidy
from clubsite.common.refusal import Refusal
from clubsite.common.web.tables import as_dollars
from constitution.engine.rules import Rules
from games.engine.scoring import Ending, Line, PlayKind, Sheet
from games.sheets.paper import PaperNight
from games.sheets.totals_cells import Word

MOST_NAMES, MOST_ROWS = 16, 600
_WORDS = {
    PlayKind.FOUR_ZEROS: Word.FOUR_ZEROS,
    PlayKind.LEAVES: Word.LEFT,
    PlayKind.ABANDONED: Word.ABANDONED,
    PlayKind.WINNER: Word.WON,
    PlayKind.LOOSE_BUY_IN: Word.BOUGHT_IN,
}


@dataclass
class TypedRow:
    cells: list[str]
    game: str = ""
    note: str = ""


@dataclass
class TypedSheet:
    date: str = ""
    names: list[str] = field(default_factory=list)
    rows: list[TypedRow] = field(default_factory=list)
    money: list[str] = field(default_factory=list)
    note: str = ""
    are_games_missing: bool = False

    @classmethod
    def sent(cls, data: Any) -> "TypedSheet":
        """From the JSON of the page's script."""
        try:
            if len(data["names"]) > MOST_NAMES or len(data["rows"]) > MOST_ROWS:
                raise Refusal(f"A sheet has at most {MOST_NAMES} names and {MOST_ROWS} rows.")
            rows = [
                TypedRow(_lines(row["cells"]), _lines([row["game"]])[0], clean_lines(row["note"]))
                for row in data["rows"]
            ]
            day, *names = _lines([data["date"], *data["names"]])
            note, are_missing = clean_lines(data["note"]), bool(data["are_games_missing"])
            return cls(day, names, rows, _lines(data["money"]), note, are_missing)
        except (KeyError, TypeError, AttributeError):
            raise Refusal("The page sent something it should not have. Reload it.") from None

    @property
    def has_only_winners(self) -> bool:
        return all(
            Word.WON in row.cells and set(row.cells) <= {"", "0", Word.WON} for row in self.rows
        )


def _lines(texts: list[str]) -> list[str]:
    return [tidy(clean_lines(text)) for text in texts]


def has_games_missing(night: PaperNight, rules: Rules) -> bool:
    return bool(night.games and rules.sweep_cents) and not any(
        s.deal.rules.sweep_cents for s in night.sheets
    )


def as_typed(night: PaperNight, rules: Rules, names: Mapping[int, str]) -> TypedSheet:
    """`rules` are those of its day."""
    players = (player for sheet in night.sheets for player in sheet.deal.players)
    columns = list(dict.fromkeys([*players, *sorted(night.present)]))
    typed = TypedSheet(
        long_date(night.date), [names[person] for person in columns], note=night.note
    )
    typed.are_games_missing = has_games_missing(night, rules)
    counting = [sheet for sheet in night.sheets if sheet.ending != Ending.ABANDONED]
    is_usual = not typed.are_games_missing and all(
        (s.deal.is_first, s.deal.is_last)
        == (any(s is c for c in counting[:1]), any(s is c for c in counting[-1:]))
        for s in night.sheets
    )
    for sheet in night.sheets:
        rows = [
            TypedRow([cells.get(p, "") for p in columns], note=note) for cells, note in _rows(sheet)
        ]
        if not is_usual:
            rows[0].game = sheet.deal.mark or "plain"
        typed.rows += rows
    if night.money:
        typed.money = [str(as_dollars(night.money[p])) if p in night.money else "" for p in columns]
    return typed


def _rows(sheet: Sheet) -> list[tuple[dict[int, str], str]]:
    rows: list[tuple[dict[int, str], str]] = []
    hand: dict[int, str] = {}
    for line in sheet.lines:
        play = line.play
        if play.is_hand:
            rows.append((hand := dict(_totals(line)), play.note))
        elif play.kind == PlayKind.BUY_IN and play.player:
            hand[play.player] += f"/{line.totals[play.player]}"
            rows += [({}, play.note)] if play.note else []
        else:
            word = _WORDS.get(play.kind)
            cells = {play.player or sheet.still_in[0]: str(word)} if word else {}
            # A game's first row names its players.
            rows.append(
                (cells if rows else dict.fromkeys(sheet.deal.players, "0") | cells, play.note)
            )
    return rows


def _totals(line: Line) -> Iterator[tuple[int, str]]:
    sign = "?" if not line.play.player else "*" * (0 in line.play.scores.values())
    yield from ((player, str(line.totals[player])) for player in line.play.scores)
    yield from ((player, f"{line.totals[player]}{sign}") for player in line.went_out)
