"""A game as the rows of a score sheet, for the screen and for paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from games.engine.narration import entry_words
from games.engine.scoring import Ending, Line, PlayKind, Sheet

# A total this close to the limit is shaded as a warning.
NEAR = 20


@dataclass
class GridCell:
    total: int | str = ""
    under: str = ""
    style: str = ""


@dataclass
class GridRow:
    """Totals under a hand's number, or with no cells a line of text across the sheet."""

    number: str = ""
    cells: list[GridCell] = field(default_factory=list)
    text: str = ""
    is_current: bool = False


def html(found: list[GridRow], players: int) -> SafeString:
    """Joined here, since a template loop over the cells would be most of the cost of a hand."""
    parts = []
    for row in found:
        # A cell holds only numbers and this module's own words.
        cells = "".join(
            f'<td class="{cell.style}"><b>{cell.total}</b><small>{cell.under}</small></td>'
            for cell in row.cells
        )
        cells = cells or f'<td class="words" colspan="{players}">{escape(row.text)}</td>'
        number = f'<th scope="row">{row.number}</th>' if row.number else "<td></td>"
        parts.append(f'<tr class="{"current" * row.is_current}">{number}{cells}</tr>')
    return mark_safe("".join(parts))


def rows(sheet: Sheet, names: Mapping[int, str]) -> list[GridRow]:
    players = sheet.deal.players
    found: list[GridRow] = []
    still_in = set(players)
    hand_row = buy_in_row = GridRow()
    owes_return = False

    def totals_row(totals: Mapping[int, int], under: str = "") -> GridRow:
        return GridRow(
            cells=[GridCell(totals[p], under) if p in still_in else GridCell() for p in players]
        )

    def show_return() -> None:
        if owes_return:
            found.append(totals_row(dict.fromkeys(players, 0), "to zero"))

    for line in sheet.lines:
        play = line.play
        if play.is_hand:
            show_return()
            hand_row = GridRow(str(line.hand), [_cell(line, p) for p in players])
            found.append(hand_row)
            still_in -= set(line.over)
            buy_in_row, owes_return = GridRow(), line.returns_to_zero
        elif play.kind == PlayKind.BUY_IN and play.player:
            seat, total = players.index(play.player), line.totals[play.player]
            if not buy_in_row.cells:
                buy_in_row = totals_row(
                    dict.fromkeys(players, total) if owes_return else line.totals
                )
                found.append(buy_in_row)
            still_in.add(play.player)
            hand_row.cells[seat].style = "struck"
            buy_in_row.cells[seat] = GridCell(total, "bought in", "bought")
        elif play.kind == PlayKind.SITS_OUT and play.player:
            hand_row.cells[players.index(play.player)].under = "sits out"
        elif play.kind != PlayKind.NOTE:
            found.append(GridRow(text=f"{entry_words(play, names)}."))
            if play.kind == PlayKind.LEAVES and play.player:
                still_in.discard(play.player)
        if play.note:
            found.append(GridRow(text=play.note))
    show_return()
    if sheet.ending == Ending.RESULT_ONLY and not sheet.hands:
        return found
    if not sheet.hands:
        found.insert(0, totals_row(sheet.totals))
    current = next(row for row in reversed(found) if row.cells)
    current.is_current = True
    for player, cell in zip(players, current.cells, strict=True):
        is_near = sheet.deal.rules.score_limit - sheet.totals[player] < NEAR
        if is_near and player in sheet.still_in and not sheet.ending:
            cell.style += " near"
    return found


def _cell(line: Line, player: int) -> GridCell:
    total = line.totals[player]
    if player == line.play.player:
        return GridCell(total, "went out", "went-out")
    if player in line.went_out:
        return GridCell(total, "went out?")
    if player not in line.play.scores:
        return GridCell()
    if player in line.over:
        return GridCell(total, f"+{line.play.scores[player]} over", "over")
    return GridCell(total, f"+{line.play.scores[player]}")
