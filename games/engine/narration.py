"""What happened at the table, in the club's words."""

from collections.abc import Mapping
from typing import NamedTuple

from clubsite.common.formatting import coins, listed
from games.engine.scoring import Ending, Line, Play, PlayKind, Sheet
from ledger.engine.money import MoneyKind

Names = Mapping[int, str]


class Saying(NamedTuple):
    text: str
    article: str = ""
    topic: str = ""


def entry_words(play: Play, names: Names) -> str:
    """A play as the change log and the list of entries show it."""
    name = names[play.player] if play.player else ""
    scores = ", ".join(f"{names[player]} {points}" for player, points in play.scores.items())
    return {
        PlayKind.HAND: f"{name} went out; {scores}",
        PlayKind.BUY_IN: f"{name} bought in",
        PlayKind.SITS_OUT: f"{name} sits out",
        PlayKind.FOUR_ZEROS: f"{name} showed four zeros",
        PlayKind.LEAVES: f"{name} left the game",
        PlayKind.ABANDONED: "The game was abandoned",
        PlayKind.UNSURE_HAND: f"Nobody knows who went out{'; ' * bool(scores)}{scores}",
        PlayKind.LOOSE_BUY_IN: f"{name} bought in, after a hand that is not on record",
        PlayKind.WINNER: f"{name} won",
        PlayKind.NOTE: f"Note: {play.note}",
    }[play.kind]


def latest(sheet: Sheet, names: Names) -> Saying:
    """What the last play did."""
    if not sheet.lines:
        return Saying(f"Everyone put in {coins(sheet.deal.ante)}.", "kitty", "The kitty")
    step, line = len(sheet.lines) - 1, sheet.lines[-1]
    play = line.play
    if play.kind == PlayKind.HAND:
        text = _hand_words(sheet, step, line, names)
    elif play.kind == PlayKind.BUY_IN and play.player:
        text = f"{names[play.player]} bought in at {line.totals[play.player]}."
    elif play.kind == PlayKind.NOTE:
        text = "The note is on the sheet."
    else:
        text = f"{entry_words(play, names)}."
    if sheet.just_returned and play.kind in (PlayKind.HAND, PlayKind.BUY_IN, PlayKind.SITS_OUT):
        text += f" Everyone still in had {sheet.buy_in_total}, so they return to zero."
        return Saying(text, "return-to-zero", "Return to zero")
    return Saying(text)


def _hand_words(sheet: Sheet, step: int, line: Line, names: Names) -> str:
    cents = sum(move.cents for move in sheet.moves if move.step == step and move.payer)
    text = f"{names[line.play.player or 0]} collected {coins(cents) if cents else 'nothing'}."
    if zeros := [names[player] for player, points in line.play.scores.items() if not points]:
        text += f" {listed(zeros)} held a zero."
    if line.over and not sheet.ending and not sheet.deal.rules.buy_ins_allowed:
        text += f" Over, and sitting out: {listed(names[player] for player in line.over)}."
    return text


def outcome(sheet: Sheet, names: Names) -> tuple[str, Saying]:
    """A headline for how a game stands, and the reason."""
    kitty, rules = coins(sheet.kitty), sheet.deal.rules
    if sheet.ending is None:
        return "Not finished", Saying(f"The kitty holds {kitty}.")
    if sheet.winner is None:
        return "Abandoned", Saying(f"The {kitty} kitty went back. The dimes stand.")
    name = names[sheet.winner]
    headline = f"{name} wins {kitty}"
    if sheet.ending == Ending.FOUR_ZEROS:
        return headline, Saying("Four zeros win on the spot.", "four-zeros", "Four zeros")
    if sheet.ending == Ending.RESULT_ONLY:
        known = "Its last hands are" if sheet.hands else "Its hands are"
        return headline, Saying(f"{known} not on record.")
    if sheet.ending == Ending.SHUT_OUT:
        payers = listed(
            names[m.payer] for m in sheet.moves if m.kind == MoneyKind.SHUT_OUT and m.payer
        )
        paid = f" {coins(rules.shut_out_cents)} each from {payers}." if payers else ""
        return headline, Saying(f"A shut-out: {name} never scored.{paid}", "shut-out", "Shut-out")
    return headline, Saying(f"{name} is the last one standing.")


def buy_in_offer(sheet: Sheet, player: int, names: Names) -> Saying:
    left = len(sheet.still_in)
    text = (
        f"{left} players are still in, so {names[player]} may come back at {sheet.buy_in_total}, "
        "the highest score still standing."
    )
    if sheet.just_returned:
        text = f"{names[player]} may come back at {sheet.buy_in_total} and return to zero too."
    return Saying(text, "buy-ins", "Buy-ins")


def totals_words(sheet: Sheet, names: Names) -> str:
    return ", ".join(f"{names[player]} {sheet.totals[player]}" for player in sheet.still_in)
