"""Storing a game as it should now read, and putting it back as it was."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.engine.scoring import Deal, Play
from games.models import Entry, Game, Participant
from games.queries.replay import ReplayedGame, as_entry, plays_of, replay_game
from games.services import books
from members.queries.directory import Directory


def origin_of(entry_id: int) -> int:
    return Entry.objects.get(id=entry_id).origin_id or entry_id


def store(played: ReplayedGame, deal: Deal, plays: Sequence[Play], people: Directory) -> list[Play]:
    """Make these the game's plays, and strike the rest. One with no id is written now."""
    game, stored = played.game, []
    rows = {row.id: row for row in game.entries.all()}
    for position, play in enumerate(plays):
        row = rows.get(play.id)
        if row is None:
            row = _new_entry(played, play, rows.get(play.replaces))
        if not row.id or (row.position, row.note, row.is_struck) != (position, play.note, False):
            row.position, row.note, row.is_struck = position, play.note, False
            row.save()
        stored.append(play._replace(id=row.id, replaces=0))
    kept = {play.id for play in stored}
    hands = {line.play.id: line.hand for line in played.sheet.lines if line.play.is_hand}
    gone = [play for play in played.plays if play.id not in kept]
    for play in gone:
        Entry.objects.filter(id=play.id).update(is_struck=True, struck_as_hand=hands.get(play.id))
    if deal != game.deal:
        game.deal = deal
        name_participants([game])
    game.save()
    books.night_changed(game.night, people, only_game=replay_game(game, stored))
    # An unfinished game adds nothing to the record book but its notes.
    if not game.is_finished and (game.note or any(play.note for play in (*played.plays, *stored))):
        books.night_changed(game.night, people)
    return stored


def _new_entry(played: ReplayedGame, play: Play, source: Entry | None) -> Entry:
    row = as_entry(played.game, 0, play)
    row.entered_at_revision = played.game.revision
    if source:
        row.origin_id = source.origin_id or source.id
        # A corrected hand is no news to a phone that is typing a later one.
        if not source.is_struck:
            row.entered_at_revision = source.entered_at_revision
            row.is_departure = source.is_departure
    return row


def snapshot(played: ReplayedGame) -> dict[str, Any]:
    game = played.game
    return {
        "entries": [(play.id, play.note) for play in played.plays],
        "players": game.players,
        "marks": [game.is_first, game.is_last],
        "dealer": game.dealer_id,
        "keeper": game.keeper_id,
    }


def from_snapshot(played: ReplayedGame, before: dict[str, Any]) -> tuple[Deal, list[Play]]:
    known = {play.id: play for play in (*played.plays, *plays_of(played.game, struck=True))}
    deal = Deal(played.sheet.deal.rules, tuple(before["players"]), *before["marks"])
    return deal, [known[number]._replace(note=note) for number, note in before["entries"]]


def name_participants(games: Iterable[Game]) -> None:
    named = (Participant(game=game, person_id=player) for game in games for player in game.players)
    Participant.objects.bulk_create(named, ignore_conflicts=True)
