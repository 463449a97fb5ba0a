"""Keeping the ledger and the record book in step with the games."""

from games.engine.sweep import Main
from games.models import Game
from games.queries.replay import Evening, Played, load_evening
from games.services import summaries
from ledger.services import payments
from ledger.services.posting import Posting, post
from members.models import Night
from members.queries.directory import Directory


def game_postings(night: Night, played: Played) -> list[Posting]:
    source, lines = f"game-{played.game.id}", played.sheet.lines
    causes = {None: source} | {step: f"entry-{line.play.id}" for step, line in enumerate(lines)}
    return [Posting(night.date, source, causes[m.step], *m[:4]) for m in played.sheet.moves]


def sweep_postings(evening: Evening, main: Main) -> list[Posting]:
    night, source = evening.night, f"night-{evening.night.id}"
    return [Posting(night.date, source, source, *move[:4]) for move in evening.sweep(main).moves]


def postings(evening: Evening, main: Main) -> list[Posting]:
    """Everything that a night's play puts in the ledger."""
    games = [
        posting for played in evening.games for posting in game_postings(evening.night, played)
    ]
    return games + sweep_postings(evening, main)


def post_game(night: Night, played: Played, people: Directory) -> None:
    """Follow a change to the scoring of one game of an open night."""
    game = played.game
    was_finished, game.is_finished = game.is_finished, played.sheet.ending is not None
    game.revision += 1
    Game.objects.filter(id=game.id).update(revision=game.revision, is_finished=game.is_finished)
    post(night.date, f"game-{game.id}", [] if game.is_struck else game_postings(night, played))
    if was_finished or game.is_finished:
        summarise(night, people)


def summarise(night: Night, people: Directory) -> None:
    summaries.rewrite([load_evening(night)], people.main)


def post_night(evening: Evening, people: Directory) -> None:
    """Follow any change to a night as a whole."""
    night = evening.night
    for played in evening.games:
        post(night.date, f"game-{played.game.id}", game_postings(night, played))
    post(night.date, f"night-{night.id}", sweep_postings(evening, people.main))
    payments.draw_up(night, people)
    summaries.rewrite([evening], people.main)


def take_out(evening: Evening) -> None:
    """Reverse all of a night's money, because it is voided or leaves its date."""
    night = evening.night
    for source in (*(f"game-{played.game.id}" for played in evening.games), f"night-{night.id}"):
        post(night.date, source, [])
    payments.take_out(night)
    summaries.remove([night])
