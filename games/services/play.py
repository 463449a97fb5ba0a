"""Live play: adding to a game."""

from datetime import date
from typing import NamedTuple

from clubsite.common.refusal import Refusal
from clubsite.common.web.staleness import Stale
from clubsite.common.writes import log, writing
from games.engine.narration import entry_words, outcome
from games.engine.points import UNLIKELY_ABOVE
from games.engine.scoring import Deal, IllegalPlay, Play, PlayKind, apply, check_deal
from games.models import Game, Step
from games.queries.replay import ReplayedGame, as_entry, load_game, marked_games
from games.services import books
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import is_live, require_open


class AlreadyEntered(Stale):
    """Another phone has just stored the very same thing."""


class Unlikely(Refusal):
    """A score that is possible, but more likely a slip."""


class Seen(NamedTuple):
    """How a game stood on the page where a play was typed."""

    revision: int
    hands: int | None = None


def open_game(night: Night, game_id: int) -> Game:
    """A game that may be changed, read afresh. Call it while writing."""
    game = stored_game(night, game_id)
    if game is None or game.is_struck:
        raise Stale("That game was undone.")
    require_open(game.night)
    return game


def stored_game(night: Night, game_id: int) -> Game | None:
    return next(iter(Game.objects.filter(id=game_id, night=night).select_related("night")), None)


def require_live(night: Night, today: date) -> None:
    require_open(night)
    if not is_live(night, today):
        raise Refusal("This night was left open. Say first whether play should go into it.")


def require_fit(night: Night, deal: Deal, game_id: int = 0) -> None:
    others = {n: game.deal for n, game in marked_games(night).items() if game.id != game_id}
    try:
        check_deal(deal, others)
    except IllegalPlay as illegal:
        raise Refusal(illegal.reason) from None


def record_step(who: str, game: Game, words: str, **what: object) -> None:
    """Log a change to a game, and make it the next thing that Undo takes back."""
    Step.objects.create(night_id=game.night_id, game=game, who=who, words=words, **what)
    log(who, words, game.night_id)


def rivals(played: ReplayedGame, play: Play, seen: Seen) -> list[Play]:
    """What was stored in this play's place while it was being typed."""
    if seen.revision == played.game.revision:
        return []
    since = played.game.entries.filter(entered_at_revision__gte=seen.revision)
    numbers = set(since.values_list("id", flat=True))
    # Only another hand can take a hand's place.
    kinds = {PlayKind.HAND} if play.kind == PlayKind.HAND else set(PlayKind) - {PlayKind.NOTE}
    return [other for other in played.plays if other.id in numbers and other.kind in kinds]


def require_in_place(played: ReplayedGame, play: Play, seen: Seen, people: Directory) -> None:
    """Refuse a play whose place on the sheet has been taken, or is gone."""
    game, _, sheet = played
    if seen.revision == game.revision:
        return
    names = people.all_names
    if others := rivals(played, play, seen):
        if any(other.scores_like(play) for other in others):
            raise AlreadyEntered("Another phone entered the same thing first. It is stored once.")
        raise Stale(f"The sheet changed first: {entry_words(others[0], names)}.")
    if sheet.ending:
        raise Stale(f"Game {game.number} is over. {outcome(sheet, names)[0]}.")
    if seen.hands != sheet.hands:
        raise Stale(
            f"The sheet changed first, and game {game.number} is at hand {sheet.hands + 1}."
        )
    if play.kind == PlayKind.HAND and sheet.undecided:
        raise Stale(f"{names[sheet.undecided[0]]} has yet to buy in or sit out.")


@writing()
def enter(
    who: str,
    night: Night,
    today: date,
    game_id: int,
    play: Play,
    people: Directory,
    *,
    seen: Seen | None = None,
    is_sure: bool = True,
    is_departure: bool = False,
) -> ReplayedGame:
    """Add a play to the end of a game."""
    game = stored_game(night, game_id)
    if game is None or game.is_struck:
        raise Stale("That game was undone.")
    played = load_game(game)
    _, plays, sheet = played
    # Before the night's own state, so that a phone learns its hand is stored even after closing.
    if seen:
        require_in_place(played, play, seen, people)
    require_live(game.night, today)
    names = people.names(game.players)
    if play.kind in (PlayKind.LOOSE_BUY_IN, PlayKind.WINNER):
        raise Refusal("That entry is only for copying old sheets.")
    if not {play.player, *play.scores} <= {None, *game.players}:
        raise Refusal("That player is not in this game.")
    if play.kind == PlayKind.SITS_OUT and play.player not in sheet.undecided:
        raise Stale("Nobody is being asked that any more.")
    entry = as_entry(game, len(plays), play)
    entry.entered_at_revision, entry.is_departure = game.revision, is_departure
    entry.save()
    plays.append(play._replace(id=entry.id))
    try:
        apply(sheet, plays[-1])
    except IllegalPlay as illegal:
        raise Refusal(illegal.words(names), *(f"p{p}" for p in illegal.people[:1])) from None
    for player, points in play.scores.items():
        if points > UNLIKELY_ABOVE and not is_sure:
            question = f"{points} is a lot for {names[player]}. Save again if it is right."
            raise Unlikely(question, f"p{player}")
    if play.kind != PlayKind.NOTE:
        books.night_changed(night, people, only_game=played)
    if play.note:
        books.night_changed(night, people)
    record_step(who, game, last_entry_words(played, people), entry=entry)
    return played


def last_entry_words(played: ReplayedGame, people: Directory) -> str:
    game, plays, sheet = played
    names, play = people.names(game.players), plays[-1]
    hand = f", hand {sheet.hands}" if play.kind == PlayKind.HAND else ""
    won = f" {outcome(sheet, names)[0]}." if sheet.winner and play.kind != PlayKind.NOTE else ""
    return f"Game {game.number}{hand}: {entry_words(play, names).rstrip('.')}.{won}"


@writing()
def describe_game(
    who: str, night: Night, game_id: int, dealer: int | None, keeper: int | None, note: str
) -> None:
    game = open_game(night, game_id)
    if (game.dealer_id, game.keeper_id, game.note) == (dealer, keeper, note):
        return
    old_note = f" The note was: {game.note}" if game.note not in ("", note) else ""
    game.dealer_id, game.keeper_id, game.note = dealer, keeper, note
    game.save()
    books.night_changed(night, Directory())
    log(who, f"Changed the dealer, scorekeeper or note of game {game.number}.{old_note}", night.id)
