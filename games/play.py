"""Live play: starting a game, adding to it, and undoing."""

from datetime import date

from django.utils import timezone

from clubsite.common.models import Change
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.rules import Rules
from constitution.timeline import Timeline
from games import books, seating
from games.models import Entry, Game, Table
from games.narration import entry_words
from games.points import UNLIKELY_ABOVE
from games.replay import Played, as_entry, live_games, load_game, replayed
from games.scoring import Deal, Kind, Misfit, Play, apply, check_deal
from games.table import table_of
from members.directory import Directory
from members.models import Night
from members.nights import is_live, require_open
from members.wording import Thresholds


class Stale(Refusal):
    """The game changed on another phone after this form was drawn."""


class AlreadyEntered(Stale):
    """Another phone has just stored the very same play."""


class Unlikely(Refusal):
    """A score that is possible, but more likely a slip."""


def open_game(night: Night, game_id: int) -> Game:
    """A game that may be changed, read afresh. Call it while writing."""
    found = Game.objects.filter(id=game_id, night=night).select_related("night")
    game = next(iter(found), None)
    if game is None or game.is_struck:
        raise Stale("That game was undone on another phone.")
    require_open(game.night)
    return game


def stale(night: Night) -> Stale:
    last = Change.objects.filter(night_id=night.id).latest("id")
    return Stale(f"Not saved: the sheet changed first. {last.who}: {last.text}")


def require_live(night: Night, today: date) -> None:
    require_open(night)
    if not is_live(night, today):
        raise Refusal("This night was left open. Say first whether play should go into it.")


def require_fit(night: Night, deal: Deal, game_id: int = 0) -> None:
    others = {game.number: game.deal for game in live_games(night).exclude(id=game_id)}
    try:
        check_deal(deal, others)
    except Misfit as misfit:
        raise Refusal(misfit.reason) from None


def rules_for_next_game(night: Night) -> Rules:
    return Timeline().on(night.date).but(Thresholds.of(night)._asdict())


def next_keeper(table: Table, rules: Rules, before: Game | None, dealer: int | None) -> int | None:
    let_off = table.birthday_id if rules.birthday_skips_scorekeeping else None
    last_turn = (before.players, before.keeper_id) if before else None
    return seating.scorekeeper(table.seats, dealer, last_turn, let_off) if table.seats else None


@writing()
def start_game(
    who: str,
    night: Night,
    today: date,
    number: int,
    *,
    is_first: bool = False,
    is_last: bool = False,
    dealer: int | None = None,
) -> Played:
    """Deal game `number` to whoever is seated. Asking twice deals it once."""
    night.refresh_from_db()
    require_live(night, today)
    games, table, people = list(live_games(night)), table_of(night), Directory()
    if number != len(games) + 1:
        raise AlreadyEntered(f"Game {number} has already been started.")
    if unfinished := [game for game in games if not game.is_finished]:
        raise Refusal(f"Game {unfinished[0].number} is not finished.")
    deal = Deal(rules_for_next_game(night), tuple(table.seats), is_first, is_last)
    require_fit(night, deal)
    if dealer not in (None, *deal.players):
        raise Refusal("The dealer must be playing.")
    keeper = next_keeper(table, deal.rules, games[-1] if games else None, dealer)
    game = Game(night=night, number=number, dealer_id=dealer, keeper_id=keeper)
    game.deal = deal
    game.save()
    Night.objects.filter(id=night.id).update(active_at=timezone.now())
    played = replayed(game, [])
    books.post_game(night, played, people)
    names = ", ".join(map(people.name, deal.players))
    mark = f" ({deal.label})" if is_first or is_last else ""
    log(who, f"Started game {number}{mark}: {names}.", night.id)
    return played


@writing()
def enter(
    who: str,
    night: Night,
    today: date,
    game_id: int,
    play: Play,
    people: Directory,
    *,
    revision: int | None = None,
    token: str = "",
    is_sure: bool = True,
) -> Played | None:
    """Add a play to a game, unless its token is stored already.

    `revision` is the game's as the sender saw it.
    """
    if token and Entry.objects.filter(game=game_id, token=token).exists():
        return None
    played = load_game(open_game(night, game_id))
    game, plays, sheet = played
    require_live(game.night, today)
    if revision not in (None, game.revision):
        rivals = set(game.entries.filter(entered_at_revision=revision).values_list("id", flat=True))
        if any(other.id in rivals and other[:3] == play[:3] for other in plays):
            raise AlreadyEntered("Another phone entered the same thing first. It is stored once.")
        raise stale(night)
    names = people.names(game.players)
    if not {play.player, *play.scores} <= {None, *game.players}:
        raise Refusal("That player is not in this game.")
    entry = as_entry(game, len(plays), play)
    entry.token, entry.entered_at_revision = token, game.revision
    entry.save()
    plays.append(play._replace(id=entry.id))
    try:
        apply(sheet, plays[-1])
    except Misfit as misfit:
        raise Refusal(misfit.words(names), *(f"p{p}" for p in misfit.people[:1])) from None
    for player, points in play.scores.items():
        if points > UNLIKELY_ABOVE and not is_sure:
            question = f"{points} is a lot for {names[player]}. Save again if it is right."
            raise Unlikely(question, f"p{player}")
    if play.kind != Kind.NOTE:
        books.post_game(night, played, people)
    if play.note:
        books.summarise(night, people)
    hand = f", hand {sheet.hands}" if play.kind == Kind.HAND else ""
    log(who, f"Game {game.number}{hand}: {entry_words(play, names).rstrip('.')}.", night.id)
    return played


@writing()
def undo(who: str, night: Night, game_id: int, entry_id: int) -> str:
    """Strike a game's last entry or, with 0, a game that has none. Returns what was undone.

    Naming the entry is what makes a repeated undo act once.
    """
    game, plays, _ = load_game(open_game(night, game_id))
    if entry_id != (plays[-1].id if plays else 0):
        raise Stale("Nothing was undone: the sheet had already changed.")
    people = Directory()
    if plays:
        undone = entry_words(plays[-1], people.names(game.players)).rstrip(".")
        Entry.objects.filter(id=entry_id).update(is_struck=True)
    elif live_games(night).filter(number__gt=game.number).exists():
        raise Refusal("Later games follow this one. Abandon it instead.")
    else:
        undone = "The deal, with its antes"
        game.is_struck = True
        game.save()
    books.post_game(night, replayed(game, plays[:-1]), people)
    if plays[-1].note if plays else game.note:
        books.summarise(night, people)
    log(who, f"Undone in game {game.number}: {undone}.", night.id)
    return f"Undone: {undone}."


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
    books.summarise(night, Directory())
    log(who, f"Changed the dealer, scorekeeper or note of game {game.number}.{old_note}", night.id)
