"""Undo: taking back the last thing that was done to a night's games."""

from typing import NamedTuple

from clubsite.common.refusal import Refusal
from clubsite.common.web.staleness import Stale
from clubsite.common.writes import log, writing
from games.engine.narration import entry_words
from games.engine.scoring import PlayKind, score
from games.models import Step
from games.queries.replay import ReplayedGame, last_step, live_games, load_game
from games.services import corrections, play, rewriting, table
from members.models import Night
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.services import attendance


class Target(NamedTuple):
    """What Undo would take back. Naming it is what keeps a late tap from undoing something else.

    A night that was imported has no steps, and gives up its entries from the end.
    """

    game_id: int
    step_id: int
    entry_id: int


def target(step: Step | None, current: ReplayedGame) -> Target:
    if step:
        return Target(step.game_id, step.id, 0)
    return Target(current.game.id, 0, current.plays[-1].id if current.plays else 0)


@writing()
def undo(who: str, night: Night, wanted: Target) -> str:
    played, step = load_game(play.open_game(night, wanted.game_id)), last_step(night)
    if wanted != target(step, played):
        raise Stale("Nothing was undone: the sheet had changed first.")
    people = Directory()
    if step and step.before:
        _undo_correction(played, step, people)
        undone = f"The correction to game {played.game.number}"
    elif played.plays:
        undone = _undo_entry(played, people)
    else:
        _undo_deal(played, people)
        undone = "The deal, with its antes"
    if step:
        step.delete()
    log(who, f"Undone in game {played.game.number}: {undone}.", night.id)
    return f"Undone: {undone}."


def _undo_entry(played: ReplayedGame, people: Directory) -> str:
    *earlier, last = played.plays
    game, words = played.game, entry_words(last, people.all_names).rstrip(".")
    if last.kind == PlayKind.ABANDONED:
        play.require_fit(game.night, game.deal, game.id)
    rewriting.store(played, played.sheet.deal, earlier, people)
    is_back = table.return_with(last, Seats(game.night, people))
    return f"{words}, and is back at the table now" if is_back else words


def _undo_deal(played: ReplayedGame, people: Directory) -> None:
    game = played.game
    if live_games(game.night).filter(number__gt=game.number).exists():
        raise Refusal("Later games follow this one. Abandon it instead.")
    game.is_struck = True
    rewriting.store(played, played.sheet.deal, [], people)
    if live_games(game.night).filter(number=game.number - 1, is_last=True).exists():
        # This was the deal that sent them home.
        game.night.attendance.filter(leaves_after_last_game=True).update(has_left=False)


def _undo_correction(played: ReplayedGame, step: Step, people: Directory) -> None:
    game, before = played.game, step.before
    deal, plays = rewriting.from_snapshot(played, before)
    corrections.require_sound_deal(played, score(deal, plays), people)
    if deal.players != played.sheet.deal.players:
        game.dealer_id, game.keeper_id = before["dealer"], before["keeper"]
    rewriting.store(played, deal, plays, people)
    table.restore_attendance(game.night, before["attendance"])
    attendance.mark_present(game.night, deal.players, people)
