"""Working out what was played from one row of running totals."""

from collections.abc import Iterable, Mapping

from games.engine.scoring import IllegalPlay, Play, PlayKind, Sheet, apply
from games.sheets.totals_cells import POINTS_NOT_TOTALS, Cell, Word

Cells = Mapping[int, Cell]
MAYBE_A_NEW_GAME = "If a new game starts here, the one before it never ends."
_ENDINGS = {
    Word.FOUR_ZEROS: PlayKind.FOUR_ZEROS,
    Word.WON: PlayKind.WINNER,
    Word.STANDS: PlayKind.WINNER,
}


def saying(cells: Cells, *words: Word) -> list[int]:
    return [player for player, cell in cells.items() if cell.word in words]


def play_row(sheet: Sheet, cells: Cells) -> None:
    """Raises IllegalPlay for a slip, perhaps after adding what came before it in the row."""
    totals = {player: cell.total for player, cell in cells.items() if cell.total is not None}
    for player in cells:
        if player not in sheet.totals:
            raise IllegalPlay("{} has no total in this game's first row, so is not in it.", player)
        if player not in (*sheet.still_in, *sheet.may_buy_in):
            raise IllegalPlay(
                "{} sat out after going over, or left, and can have no total.", player
            )
    if len(enders := saying(cells, *_ENDINGS)) > 1:
        raise IllegalPlay("Only one player wins a game, and this row has {}.", *enders)
    # The winner's cell may say so in place of a total that stood still.
    winner = next(iter(saying(cells, Word.WON)), None)
    start = _come_back(sheet, totals, [*saying(cells, Word.LEFT), *enders])
    for player in saying(cells, Word.LEFT):
        if not sheet.ending:
            apply(sheet, Play(PlayKind.LEAVES, player))
    starred = [player for player, cell in cells.items() if cell.is_starred]
    if starred or not _shows_only(sheet, totals, start):
        _hand(
            sheet,
            totals | ({winner: start[winner]} if winner else {}),
            start,
            [winner] if winner else starred,
        )
        _changed_at_once(sheet, cells)
    elif any(cell.then for cell in cells.values()):
        _changed_at_once(sheet, cells)
    for player in saying(cells, Word.BOUGHT_IN):
        is_due = player in sheet.may_buy_in and not sheet.has_lost_track
        apply(sheet, Play(PlayKind.BUY_IN if is_due else PlayKind.LOOSE_BUY_IN, player))
    if enders and sheet.winner != enders[0]:
        apply(sheet, Play(_ENDINGS[cells[enders[0]].word or Word.WON], enders[0]))
    if saying(cells, Word.ABANDONED):
        apply(sheet, Play(PlayKind.ABANDONED))


def _come_back(sheet: Sheet, totals: Mapping[int, int], others: Iterable[int]) -> dict[int, int]:
    """Buy in whoever was over and is in this row. Returns the totals that it is compared with."""
    back, is_alone = sheet.buy_in_total, totals.keys() <= set(sheet.may_buy_in)
    lowest = 0 if sheet.just_returned else back
    buyers = [player for player in sheet.may_buy_in if player in totals or player in others]
    for player in buyers:
        if (total := totals.get(player)) == sheet.totals[player]:
            raise IllegalPlay(
                f"{{}} is at {total} again, which reads two ways. Leave it blank if they sat out, "
                f"or write the row above as {total}/{back} if they bought in.",
                player,
            )
        if total is not None and (total < lowest or (is_alone and total not in (back, lowest))):
            raise _wrong_comeback(sheet, player, total)
    for player in buyers:
        apply(sheet, Play(PlayKind.BUY_IN, player))
    return dict(sheet.totals)


def _wrong_comeback(sheet: Sheet, player: int, total: int) -> IllegalPlay:
    return IllegalPlay(
        f"{{}} comes back at {sheet.buy_in_total}, the highest total left, not at {total}.", player
    )


def _shows_only(sheet: Sheet, totals: Mapping[int, int], start: Mapping[int, int]) -> bool:
    """Whether a row only repeats how things stand, or stood just before a return to zero."""
    is_the_tie = sheet.just_returned and set(totals.values()) == {sheet.buy_in_total}
    return is_the_tie or all(total == start[player] for player, total in totals.items())


def _hand(
    sheet: Sheet, totals: Mapping[int, int], start: Mapping[int, int], starred: list[int]
) -> None:
    if fallen := [player for player, total in totals.items() if total < start[player]]:
        raise _fell(sheet, totals, fallen[0], start[fallen[0]])
    if blank := [player for player in sheet.still_in if player not in totals]:
        raise IllegalPlay(
            "There is no total for {}, still in the game. Write it, or “left”.", *blank
        )
    still = [player for player in sheet.still_in if totals[player] == start[player]]
    if not still:
        raise IllegalPlay("Every total rose. Whoever went out must keep the same total.")
    if len(starred) > 1:
        raise IllegalPlay("Only one player goes out, and this row stars {}.", *starred)
    if starred and starred[0] not in still:
        raise IllegalPlay("{} is marked as going out, but their total rose.", *starred)
    went_out = starred or still
    scores = {p: totals[p] - start[p] for p in sheet.still_in if p not in went_out}
    is_sure = len(went_out) == 1
    apply(
        sheet,
        Play(PlayKind.HAND, went_out[0], scores)
        if is_sure
        else Play(PlayKind.UNSURE_HAND, None, scores),
    )


def _fell(sheet: Sheet, totals: Mapping[int, int], player: int, was: int) -> IllegalPlay:
    reason = f"{{}}'s total fell from {was}."
    if any(not total and sheet.totals[other] for other, total in totals.items()):
        if not any(totals.values()):
            reason += " These totals do not return to zero under that day's rules."
        elif sheet.hands == 1:
            reason += f" {POINTS_NOT_TOTALS}"
        else:
            reason += f" {MAYBE_A_NEW_GAME}"
    return IllegalPlay(reason, player)


def _changed_at_once(sheet: Sheet, cells: Cells) -> None:
    """Cells such as 112/68 and 95/0."""
    for player, cell in cells.items():
        if not cell.then:
            continue
        is_over = player not in sheet.still_in
        if is_over and sheet.ending:
            raise IllegalPlay("{} cannot buy in: only one player was left, and won.", player)
        back = sheet.buy_in_total
        ways: list[tuple[int, ...]] = [(back,)] if is_over else []
        ways += [(0,)] * sheet.just_returned
        ways += [(back, 0)] * (is_over and sheet.just_returned)
        if cell.then not in ways and is_over:
            raise _wrong_comeback(sheet, player, cell.then[0])
        if cell.then not in ways:
            raise IllegalPlay("{} neither went over here nor returns to zero.", player)
        if is_over:
            apply(sheet, Play(PlayKind.BUY_IN, player))
