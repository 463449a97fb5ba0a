"""The live score page: what to show for an open night, and what to ask next."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.urls import reverse

from clubsite.common.formatting import counted, long_date, short_date
from clubsite.common.web import staleness
from clubsite.common.web.access import Request
from constitution.services.voting import quorum_at, quorum_words
from games.display.shown import ShownGame
from games.engine import narration
from games.engine.scoring import Sheet
from games.engine.seating import next_in_turn
from games.models import Table
from games.queries.replay import ReplayedGame, current_game, last_step, live_games, load_game
from games.records import hall
from games.services import radio, undoing
from games.services.dealing import NextGame
from games.services.table import birthdays_near, couples_side_by_side, table_of
from members.display.wording import is_about_to_lapse, reason
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import is_live, presence
from members.queries.seats import Seats
from members.queries.standings import excused_on, standings_on


@dataclass(frozen=True)
class Chair:
    name: str
    x: str
    y: str

    def __str__(self) -> str:
        return self.name


class Notice(NamedTuple):
    text: str
    url: str


def round_table(seats: list[int], people: Directory) -> list[Chair]:
    """Places in a drawing 300 wide and 190 high, clockwise from the top."""
    turn = 2 * math.pi / max(len(seats), 1)
    return [
        Chair(
            name[:10],
            f"{150 + 112 * math.sin(at * turn):.0f}",
            f"{99 - 76 * math.cos(at * turn):.0f}",
        )
        for at, name in enumerate(people.short_names(seats).values())
    ]


def notices(night: Night, people: Directory) -> list[Notice]:
    """Who qualifies, who is about to lapse, and whether a vote can be held."""
    standings, here = standings_on(night.date, people), presence(night, people)
    limits, (excused,) = night.thresholds, excused_on([night.date], people)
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
    return [
        *found,
        Notice(
            quorum_words(quorum_at(night, standings, people), people),
            reverse("constitution:motions"),
        ),
    ]


def context(
    request: Request, night: Night, people: Directory, played: ReplayedGame | None = None
) -> dict[str, Any]:
    """`played` spares a second replay of a game that has just taken a play."""
    if played is None or played.sheet.ending or _is_behind_another(played):
        game = current_game(night)
        played = load_game(game) if game else None
    table, seats = table_of(night), Seats(night, people)
    turn = radio.turn(table, seats)
    found: dict[str, Any] = {
        "night": night,
        "revision": request.club.revision,
        "radio": turn,
        "radio_seen": staleness.seen(radio.rests_on(turn)),
        "played": played,
        "kitty": 0,
        "subtitle": request.club.name,
    }
    if played:
        shown = found["shown"] = ShownGame(played, people)
        step = last_step(night)
        found["undo"] = undoing.target(step, played)
        found["latest"] = narration.latest(played.sheet, shown.names)
        if step and step.before:
            found["latest"] = narration.Saying(
                f"{step.who} made a correction to game {step.game.number}."
            )
        elif step and step.game_id != played.game.id:
            found["latest"] = narration.Saying(step.words)
        found["totals"] = narration.totals_words(played.sheet, shown.names)
        found["kitty"] = 0 if played.sheet.ending else played.sheet.kitty
        found["subtitle"] = _subtitle(request, shown, seats)
    if not is_live(night, request.club.today):
        return found | {"step": "resume", "title": long_date(night.date)}
    if played is None or played.sheet.ending:
        return found | _between_games(request, NextGame(night, people), table, played)
    return found | _in_play(played.sheet, shown)


def _is_behind_another(played: ReplayedGame) -> bool:
    game = played.game
    return live_games(game.night).filter(number__lt=game.number, is_finished=False).exists()


def _day_in_words(day: date, today: date) -> str:
    return f"{day:%A, %B} {day.day}" if day.year == today.year else long_date(day)


def _subtitle(request: Request, shown: ShownGame, seats: Seats) -> str:
    day = seats.night.date
    if shown.sheet.ending:
        return long_date(day)
    if not (keeper := keeper_now(shown, seats)):
        return request.club.name
    return f"{short_date(day)} · " * (day != request.club.today) + f"{keeper} keeps score"


def keeper_now(shown: ShownGame, seats: Seats) -> str:
    """The game's scorekeeper or, if they have gone home, the next player to their left."""
    people, keeper = seats.people, shown.game.keeper_id
    if keeper is None:
        return ""
    if people.canonical_id(keeper) not in seats.here:
        able = [p for p in map(people.canonical_id, shown.game.players) if p in seats.here]
        keeper = next_in_turn(seats.circle, people.canonical_id(keeper), able)
    return shown.columns.get(keeper, people.name(keeper)) if keeper else ""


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
    request: Request, coming: NextGame, table: Table, played: ReplayedGame | None
) -> dict[str, Any]:
    night, people, players = coming.night, coming.people, coming.players
    last_players = (
        [people.canonical_id(p) for p in coming.games[-1].players] if coming.games else []
    )
    keeper = coming.keeper(None) if played else None
    near = birthdays_near(night, players, people) if not played and not table.birthday_id else []
    deck = coming.rules.deck(len(players))[0]
    facts = [counted(len(players), "player"), f"{deck} cards"]
    facts += [f"{people.name(keeper)} keeps score"] if keeper else []
    going = (
        "is going home, and is not dealt in" if coming.has_last else "leaves after the last game"
    )
    return {
        "step": "deal",
        "title": f"Game {played.game.number} is over"
        if played
        else _day_in_words(night.date, request.club.today),
        "coming": coming,
        "deal_seen": staleness.seen(coming.rests_on),
        "seated": people.names(players),
        "places": round_table(players, people),
        "deck": deck,
        "facts": " · ".join(facts),
        "couples": "" if players == last_players else couples_side_by_side(night, players, people),
        "birthdays": [people.name(person) for person in near],
        "leaving": [(person, people.name(person), going) for person in coming.seats.leaving],
        "fallen": hall.fallen(night, people, played.game.number) if played else [],
        "notices": notices(night, people) if request.visitor.is_member else [],
    }
