"""Stored games, run through the scoring function."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from clubsite.common.bulk import insert_rows
from games.engine.scoring import Kind, Play, Sheet, score
from games.engine.sweep import Main, Sweep, sweep, winnings
from games.models import Entry, Game, Participant, Step
from members.models import Night

BATCH = 50
_PLAY = ("kind", "player", "scores", "note", "id")


class Played(NamedTuple):
    game: Game
    plays: list[Play]
    sheet: Sheet


class Evening(NamedTuple):
    night: Night
    games: list[Played]

    @property
    def sheets(self) -> list[Sheet]:
        return [played.sheet for played in self.games]

    @property
    def finished(self) -> "Evening":
        return Evening(self.night, [played for played in self.games if played.sheet.ending])

    @property
    def has_all_its_hands(self) -> bool:
        return bool(self.games) and all(sheet.ending for sheet in self.sheets)

    def sweep(self, main: Main) -> Sweep:
        return sweep(self.sheets, main) if self.night.state == Night.State.CLOSED else Sweep()

    def winnings(self, main: Main) -> dict[int, int]:
        return winnings(self.sheets, self.sweep(main).moves, main)

    def notes(self) -> Iterator[str]:
        yield from filter(None, [self.night.note])
        for game, plays, _ in self.games:
            yield from filter(None, [game.note, *(play.note for play in plays)])


def as_play(kind: str, player: int | None, scores: Any, note: str, number: int) -> Play:
    return Play(Kind(kind), player, dict(scores), note, number)


def as_entry(game: Game, position: int, play: Play) -> Entry:
    return Entry(
        game=game,
        position=position,
        kind=play.kind,
        player_id=play.player,
        scores=list(play.scores.items()),
        note=play.note,
    )


def replayed(game: Game, plays: list[Play]) -> Played:
    return Played(game, plays, score(game.deal, plays))


def plays_of(game: Game, *, struck: bool = False) -> list[Play]:
    entries = Entry.objects.filter(game=game, is_struck=struck).order_by("position", "id")
    return [as_play(*row) for row in entries.values_list(*_PLAY)]


def load_game(game: Game) -> Played:
    return replayed(game, plays_of(game))


def live_games(night: Night) -> QuerySet[Game]:
    return Game.objects.filter(night=night, is_struck=False).order_by("number")


def marked_games(night: Night) -> dict[int, Game]:
    """By number, the games that hold the first or the last mark. An abandoned game gives it up."""
    abandoned = Entry.objects.filter(game=OuterRef("id"), kind=Kind.ABANDONED, is_struck=False)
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


def name_participants(games: Iterable[Game]) -> None:
    pairs = [(game.id, player) for game in games for player in game.players]
    insert_rows(Participant, ("game_id", "person_id"), pairs, "ON CONFLICT DO NOTHING")


def load_evening(night: Night) -> Evening:
    return _load([night])[0]


def counted_nights() -> QuerySet[Night]:
    return Night.objects.exclude(state=Night.State.VOID).order_by("date")


def batches(nights: QuerySet[Night]) -> Iterator[list[Evening]]:
    """Any number of nights, a few at a time, so that memory stays flat."""
    remaining = iter(list(nights))
    while batch := list(islice(remaining, BATCH)):
        yield _load(batch)


def evenings(nights: QuerySet[Night]) -> Iterator[Evening]:
    return (evening for batch in batches(nights) for evening in batch)


def _load(nights: Sequence[Night]) -> list[Evening]:
    numbers = [night.id for night in nights]
    plays = defaultdict(list)
    entries = Entry.objects.filter(game__night__in=numbers, is_struck=False)
    for game_id, *row in entries.order_by("position", "id").values_list("game", *_PLAY):
        plays[game_id].append(as_play(*row))
    games = defaultdict(list)
    for game in Game.objects.filter(night__in=numbers, is_struck=False).order_by("number"):
        games[game.night_id].append(replayed(game, plays[game.id]))
    return [Evening(night, games[night.id]) for night in nights]
