"""Stored games, run through the scoring function."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.scoring import Ending, Move, Play, PlayKind, Sheet, score
from games.engine.sweep import Canonical, Sweep, closing_moves, sweep, winnings
from games.models import Entry, Game, Step
from members.models import Night

BATCH = 50
_PLAY = ("kind", "player", "scores", "note", "id")


class ReplayedGame(NamedTuple):
    game: Game
    plays: list[Play]
    sheet: Sheet


class ReplayedNight(NamedTuple):
    night: Night
    games: list[ReplayedGame]

    @property
    def sheets(self) -> list[Sheet]:
        return [played.sheet for played in self.games]

    @property
    def finished(self) -> "ReplayedNight":
        return ReplayedNight(self.night, [played for played in self.games if played.sheet.ending])

    @property
    def has_all_its_hands(self) -> bool:
        return bool(self.games) and all(
            sheet.ending not in (None, Ending.RESULT_ONLY) for sheet in self.sheets
        )

    def sweep(self, canonical_id: Canonical) -> Sweep:
        return sweep(self.sheets, canonical_id) if self.night.is_closed else Sweep()

    def closing_moves(self, canonical_id: Canonical) -> list[Move]:
        written = dict(self.night.written_money)
        return closing_moves(self.sheets, written, canonical_id) if self.night.is_closed else []

    def winnings(self, canonical_id: Canonical) -> dict[int, int]:
        return winnings(self.sheets, self.closing_moves(canonical_id), canonical_id)

    def notes(self) -> Iterator[str]:
        yield from filter(None, [self.night.note])
        for game, plays, _ in self.games:
            yield from filter(None, [game.note, *(play.note for play in plays)])


def as_play(kind: str, player: int | None, scores: Any, note: str, number: int) -> Play:
    return Play(PlayKind(kind), player, dict(scores), note, number)


def as_entry(game: Game, position: int, play: Play) -> Entry:
    return Entry(
        game=game,
        position=position,
        kind=play.kind,
        player_id=play.player,
        scores=list(play.scores.items()),
        note=play.note,
    )


def replay_game(game: Game, plays: list[Play]) -> ReplayedGame:
    return ReplayedGame(game, plays, score(game.deal, plays))


def plays_of(game: Game, *, struck: bool = False) -> list[Play]:
    entries = Entry.objects.filter(game=game, is_struck=struck).order_by("position", "id")
    return [as_play(*row) for row in entries.values_list(*_PLAY)]


def load_game(game: Game) -> ReplayedGame:
    return replay_game(game, plays_of(game))


def live_games(night: Night) -> QuerySet[Game]:
    return Game.objects.filter(night=night, is_struck=False).order_by("number")


def marked_games(night: Night) -> dict[int, Game]:
    """By number, the games that hold the first or the last mark. An abandoned game gives it up."""
    abandoned = Entry.objects.filter(game=OuterRef("id"), kind=PlayKind.ABANDONED, is_struck=False)
    marked = live_games(night).filter(Q(is_first=True) | Q(is_last=True), ~Exists(abandoned))
    return {game.number: game for game in marked}


def last_step(night: Night) -> Step | None:
    return Step.objects.filter(night=night).order_by("-id").first()


def current_game(night: Night) -> Game | None:
    """The earliest unfinished game, since a correction can reopen one; else the last touched."""
    games = list(live_games(night))
    if unfinished := [game for game in games if not game.is_finished]:
        return unfinished[0]
    step = last_step(night)
    touched = [game for game in games if step and game.id == step.game_id]
    return (touched or games)[-1] if games else None


def load_night(night: Night) -> ReplayedNight:
    return load_nights([night])[0]


def batches(nights: QuerySet[Night]) -> Iterator[list[ReplayedNight]]:
    """Any number of nights, a few at a time, so that memory stays flat."""
    remaining = iter(list(nights))
    while batch := list(islice(remaining, BATCH)):
        yield load_nights(batch)


def replay_nights(nights: QuerySet[Night]) -> Iterator[ReplayedNight]:
    return (replayed for batch in batches(nights) for replayed in batch)


def load_nights(nights: Sequence[Night]) -> list[ReplayedNight]:
    numbers = [night.id for night in nights]
    plays = defaultdict(list)
    entries = Entry.objects.filter(game__night__in=numbers, is_struck=False)
    for game_id, *row in entries.order_by("position", "id").values_list("game", *_PLAY):
        plays[game_id].append(as_play(*row))
    games = defaultdict(list)
    for game in Game.objects.filter(night__in=numbers, is_struck=False).order_by("number"):
        games[game.night_id].append(replay_game(game, plays[game.id]))
    return [ReplayedNight(night, games[night.id]) for night in nights]
