"""Keeping everything that is derived in step with the nights.

A service changes what happened, and then says which night changed. It never says what follows.
"""

from collections.abc import Callable, Sequence
from datetime import date

from clubsite.common.writes import writing
from games.engine.scoring import Move
from games.engine.sweep import Canonical
from games.models import Game
from games.queries.replay import ReplayedGame, ReplayedNight, batches, load_night
from games.services import summaries
from ledger.services import payments, posting
from ledger.services.posting import Posting
from members.models import Night
from members.queries.directory import Directory
from members.services import checkpoints, gaps


def night_changed(
    night: Night,
    people: Directory,
    *,
    only_game: ReplayedGame | None = None,
    was_on: date | None = None,
) -> None:
    """`only_game` is the one game whose scoring changed on an open night, which is far quicker.

    `was_on` is the date that the night has just been moved from.
    """
    if only_game is None:
        nights_changed([load_night(night)], people, was_on)
        return
    game = only_game.game
    was_finished, game.is_finished = game.is_finished, only_game.sheet.ending is not None
    game.revision += 1
    Game.objects.filter(id=game.id).update(revision=game.revision, is_finished=game.is_finished)
    wanted = [] if game.is_struck else _game_postings(night, only_game)
    posting.post([night.date], [_source(game.id)], wanted)
    if was_finished or game.is_finished:
        summaries.rewrite([load_night(night)], people.canonical_id)


def nights_changed(
    batch: Sequence[ReplayedNight], people: Directory, was_on: date | None = None
) -> None:
    """The same for a few nights that are replayed already."""
    nights = [replayed.night for replayed in batch]
    days = {night.date for night in nights} | ({was_on} if was_on else set())
    games = Game.objects.filter(night__in=nights).values_list("id", flat=True)
    counting = [replayed for replayed in batch if not replayed.night.is_void]
    wanted = [each for replayed in counting for each in postings(replayed, people.canonical_id)]
    posting.post(days, [*map(_source, games), *map(_night_source, nights)], wanted)
    payments.follow_nights(nights, days, people)
    summaries.rewrite(batch, people.canonical_id)
    gaps.mark_from(min(days))
    checkpoints.changed_from(min(days))


@writing()
def rebuild(progress: Callable[[int], object] = int) -> None:
    """Work every summary out again. The transfers are no summary, and are left as they are."""
    people = Directory()
    posting.rebuild_totals()
    summaries.clear()
    gaps.mark_from(date.min)
    checkpoints.changed_from(None)
    for batch in batches(Night.objects.counted()):
        games = [played for replayed in batch for played in replayed.games]
        for is_finished in (True, False):
            numbers = [p.game.id for p in games if bool(p.sheet.ending) == is_finished]
            Game.objects.filter(id__in=numbers).update(is_finished=is_finished)
        summaries.rewrite(batch, people.canonical_id)
        payments.draw_up([replayed.night for replayed in batch], people)
        progress(len(batch))


def postings(replayed: ReplayedNight, canonical_id: Canonical) -> list[Posting]:
    """Everything that a night's play puts in the ledger."""
    night, source = replayed.night, _night_source(replayed.night)
    closing = [_posting(night, source, source, m) for m in replayed.closing_moves(canonical_id)]
    return [each for played in replayed.games for each in _game_postings(night, played)] + closing


def _game_postings(night: Night, played: ReplayedGame) -> list[Posting]:
    source, lines = _source(played.game.id), played.sheet.lines
    causes = {None: source} | {step: f"entry-{line.play.id}" for step, line in enumerate(lines)}
    return [_posting(night, source, causes[move.step], move) for move in played.sheet.moves]


def _posting(night: Night, source: str, cause: str, move: Move) -> Posting:
    return Posting(night.date, source, cause, move.payer, move.payee, move.cents, move.kind)


def _source(game_id: int) -> str:
    return f"game-{game_id}"


def _night_source(night: Night) -> str:
    return f"night-{night.id}"
