"""The live score page: what to show for an open night, and what to ask next."""

import math
import secrets
from typing import Any, NamedTuple

from clubsite.common.access import Request
from clubsite.common.words import long_date
from constitution.voting import quorum_at, quorum_words
from games import narration, play, radio
from games.display import ShownGame
from games.models import Table
from games.records import hall
from games.replay import Played, current_game, live_games, load_game
from games.scoring import Sheet
from games.table import birthdays_near, couples_side_by_side, table_of
from members.directory import Directory
from members.history import excused_on, standings_on
from members.models import Night
from members.nights import is_live, presence
from members.wording import Thresholds, is_about_to_lapse, reason

# Set in the session by "play the last game", which may have to wait for this game to end.
WANTS_LAST = "wants_last"


class Seat(NamedTuple):
    name: str
    x: str
    y: str


class Notice(NamedTuple):
    text: str
    url: str


def round_table(seats: list[int], people: Directory) -> list[Seat]:
    """Places in a drawing 300 wide and 190 high, clockwise from the top."""
    turn = 2 * math.pi / max(len(seats), 1)
    return [
        Seat(
            name[:10],
            f"{150 + 112 * math.sin(at * turn):.0f}",
            f"{99 - 76 * math.cos(at * turn):.0f}",
        )
        for at, name in enumerate(people.short_names(seats).values())
    ]


def notices(night: Night, people: Directory) -> list[Notice]:
    """Who qualifies, who is about to lapse, and whether a vote can be held."""
    standings, here = standings_on(night.date, people), presence(night, people)
    limits, (excused,) = Thresholds.of(night), excused_on([night.date], people)
    found = []
    for person, standing in standings.items():
        name, url = people.name(person), people[person].url
        if standing.qualified_on == night.date:
            found.append(Notice(f"{name} qualifies tonight. {reason(standing, limits)}.", url))
        elif standing.qualified and standing.has_asked and person in here:
            found.append(Notice(f"{name} is ready for a vote.", url))
        elif is_about_to_lapse(standing, limits) and person not in here and person not in excused:
            missed = f"{name} has missed {standing.misses_as_member} in a row"
            found.append(Notice(f"{missed}, and lapses tonight unless excused.", url))
    return [*found, Notice(quorum_words(quorum_at(night, standings, people), people), "/motions/")]


def context(
    request: Request, night: Night, people: Directory, played: Played | None = None
) -> dict[str, Any]:
    """`played` spares a second replay of a game that is known to be the one in play."""
    if played is None or played.sheet.ending:
        game = current_game(night)
        played = load_game(game) if game else None
    table = table_of(night)
    found: dict[str, Any] = {
        "night": night,
        "url": night.get_absolute_url(),
        "revision": request.club.revision,
        "token": secrets.token_hex(8),
        "radio": radio.turn(table, people),
    }
    if played:
        shown = found["shown"] = ShownGame(played, people)
        found["last_entry"] = played.plays[-1].id if played.plays else 0
        found["latest"] = narration.latest(played.sheet, shown.names)
        found["totals"] = narration.totals_words(played.sheet, shown.names)
    if not is_live(night, request.club.today):
        return found | {"step": "resume", "title": long_date(night.date)}
    if played is None or played.sheet.ending:
        return found | _between_games(request, night, table, played, people)
    return found | _in_play(played.sheet, shown)


def _in_play(sheet: Sheet, shown: ShownGame) -> dict[str, Any]:
    number, rules = shown.game.number, sheet.deal.rules
    if sheet.undecided:
        player = sheet.undecided[0]
        return {
            "step": "buy-in",
            "title": f"Game {number} · after hand {sheet.hands}",
            "over": (player, shown.names[player]),
            "offer": narration.buy_in_offer(sheet, player, shown.names),
        }
    cards = {rules.action_card_points, rules.wild_points}
    cards |= {rules.combined_card_points} if rules.combined_cards_in_deck else set()
    return {
        "step": "hand",
        "title": f"Game {number} · Hand {sheet.hands + 1}",
        "holders": [(p, shown.columns[p], sheet.totals[p]) for p in sheet.still_in],
        "cards": " ".join(map(str, sorted(cards))),
    }


def _between_games(
    request: Request, night: Night, table: Table, played: Played | None, people: Directory
) -> dict[str, Any]:
    games, rules, seats = list(live_games(night)), play.rules_for_next_game(night), table.seats
    keeper = play.next_keeper(table, rules, games[-1], None) if games else None
    near = birthdays_near(night, seats) if not games and not table.birthday_id else []
    return {
        "step": "deal",
        "title": f"Game {len(games)} is over" if games else f"{night.date:%A, %B} {night.date.day}",
        "number": len(games) + 1,
        "rules": rules,
        "seated": people.names(seats),
        "places": round_table(seats, people),
        "deck": rules.deck(len(seats))[0],
        "keeper": keeper and people.name(keeper),
        "couples": ""
        if games and games[-1].players == seats
        else couples_side_by_side(night, seats, people),
        "birthdays": [people.name(person) for person in near],
        "has_first": any(game.is_first for game in games),
        "has_last": any(game.is_last for game in games),
        "wants_last": request.session.get(WANTS_LAST) == night.id,
        "fallen": hall.fallen(night, people, played.game.number) if played else [],
        "notices": notices(night, people) if request.visitor.is_member else [],
    }
