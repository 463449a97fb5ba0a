"""What the copying grid says beside each row, as plain values for its script."""

from collections.abc import Iterator
from typing import Any

from clubsite.common.formatting import coins, counted, dollars, listed, long_date, signed
from clubsite.common.refusal import Refusal
from games.engine import narration
from games.engine.scoring import Line, PlayKind, Sheet
from games.sheets.copying import Copy
from games.sheets.importing import new_guests
from games.sheets.totals import CopiedGame
from games.sheets.totals_game import MAYBE_A_NEW_GAME


def readings(copy: Copy) -> dict[str, Any]:
    """Rows and columns count from 0, as in the page."""
    columns = {person: column for column, person in copy.columns.items()}
    rows, games = dict[int, dict[str, Any]](), []
    for number, game in enumerate(copy.reader.games, 1):
        rows |= {row - 1: _row(game, lines, copy, columns) for row, lines in game.lines.items()}
        if slip := game.slip:
            wrong = [columns[person] for person in slip.people or game.sheet.deal.players]
            is_passed = game.stands and slip.row - 1 not in rows
            if is_passed or not game.stands:
                rows[slip.row - 1] = {
                    "says": slip.reason,
                    "state": "passed" if is_passed else "slip",
                    "cells": dict.fromkeys(wrong, "slip"),
                }
            if slip.reason.endswith(MAYBE_A_NEW_GAME) and not game.stands:
                rows[slip.row - 1]["won_before"] = [columns[p] for p in game.sheet.still_in]
            for passed in range(slip.row, game.last_row) if game.stands else ():
                rows.setdefault(passed, {"says": "Left out, after the slip.", "state": "passed"})
        games.append(_game(number, game, copy, columns))
    return {
        "day": f"{copy.day:%A}, {long_date(copy.day)}",
        "rows": rows,
        "games": games,
        "notices": list(_notices(copy)),
        "total": _total(copy),
    }


def _row(
    game: CopiedGame, lines: list[Line], copy: Copy, columns: dict[int, int]
) -> dict[str, Any]:
    cells, ask = dict[int, str](), []
    for line in lines:
        cells |= dict.fromkeys(line.over, "over")
        cells |= dict.fromkeys(line.went_out, "went-out" if line.play.player else "unsure")
        if len(line.went_out) > 1:
            ask = [columns[player] for player in line.went_out]
    says = [words for line in lines for words in _said(line, game.sheet, copy)]
    if (
        game.sheet.ending
        and lines
        and lines is game.lines[max(r for r, own in game.lines.items() if own)]
    ):
        says.append(f"{narration.outcome(game.sheet, copy.names)[0]}.")
    styles = {columns[player]: style for player, style in cells.items()}
    return {"says": " ".join(says), "state": "", "cells": styles, "ask": ask}


def _said(line: Line, sheet: Sheet, copy: Copy) -> Iterator[str]:
    play, name = line.play, copy.names.get(line.play.player or 0)
    if play.kind == PlayKind.HAND:
        yield f"{name} went out."
    elif play.kind in (PlayKind.BUY_IN, PlayKind.LOOSE_BUY_IN):
        yield f"{name} bought in, {coins(sheet.deal.rules.buy_in_cents)}."
    elif play.kind in (PlayKind.FOUR_ZEROS, PlayKind.LEAVES):
        yield f"{narration.entry_words(play, copy.names)}."
    if line.returns_to_zero:
        yield "They return to zero."


def _game(number: int, game: CopiedGame, copy: Copy, columns: dict[int, int]) -> dict[str, Any]:
    sheet = game.sheet
    mark = sheet.deal.mark
    is_open = copy.reader.slip_of(game) is not None
    able = sheet.deal.players if game.slip else [*sheet.still_in, *sheet.may_buy_in]
    return {
        "first_row": game.first_row - 1,
        "last_row": game.last_row - 1,
        "title": f"Game {number}{f', the {mark}' if mark else ''} · kitty {dollars(sheet.kitty)}",
        "has_slip": bool(game.slip),
        "may_have_won": [columns[player] for player in able] if is_open else [],
    }


def _notices(copy: Copy) -> Iterator[str]:
    guests = new_guests(copy.unknown_names, copy.people)
    yield from (
        f"{name} will be a new guest. Did you mean {near}?" for name, near in guests if near
    )
    if others := [name for name, near in guests if not near]:
        yield f"New to the club: {listed(others)}."
    if copy.other_winners:
        yield copy.other_winners
    if night := copy.replaced:
        games = night.games.filter(is_struck=False).count()
        what = f"with {counted(games, 'game')}. Saving replaces them" if games else "with no games"
        yield f"{long_date(night.date)} is on record already, {what}."
    yield from copy.night.doubts


def _total(copy: Copy) -> str:
    try:
        copy.read_money()
    except Refusal as refusal:
        return str(refusal)
    if copy.reader.problems or not (won := copy.night.winnings):
        return ""
    return f"The night: {listed(f'{copy.names[p]} {signed(cents)}' for p, cents in won.items())}."
