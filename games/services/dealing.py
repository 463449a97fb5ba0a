"""The next game: who is in it, what it is marked as, and dealing it."""

from datetime import date
from functools import cached_property

from django.utils import timezone

from clubsite.common.refusal import Refusal
from clubsite.common.web.staleness import Stale
from clubsite.common.writes import log, writing
from constitution.engine.rules import Rules
from constitution.queries.timeline import Timeline
from games.engine import seating
from games.engine.scoring import Deal
from games.models import Game
from games.queries.replay import ReplayedGame, live_games, marked_games, replay_game
from games.services import books
from games.services.play import AlreadyEntered, record_step, require_fit, require_live
from games.services.rewriting import name_participants
from games.services.table import table_of
from members.models import Night
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.services import checkpoints
from members.services.attendance import change_seat


class NextGame:
    def __init__(self, night: Night, people: Directory) -> None:
        self.night, self.people = night, people
        self.games, self.seats = list(live_games(night)), Seats(night, people)
        self.number = len(self.games) + 1
        marked = marked_games(night).values()
        self.has_first = any(game.is_first for game in marked)
        self.has_last = any(game.is_last for game in marked)
        # Whoever asked for an early last game is dealt into that, and into none after it.
        self.wanted_as_last_by = [] if self.has_last else self.seats.leaving
        self.going_home = self.seats.leaving if self.has_last else []
        self.players = [p for p in self.seats.playing if p not in self.going_home]

    @cached_property
    def rules(self) -> Rules:
        return Timeline().on(self.night.date).with_thresholds(self.night.thresholds)

    @property
    def is_likely_first(self) -> bool:
        """Whether it is game 1, or follows a first game that was abandoned."""
        return not self.has_first and (not self.games or self.games[-1].is_first)

    @property
    def is_likely_last(self) -> bool:
        was_abandoned = not self.has_last and bool(self.games) and self.games[-1].is_last
        return was_abandoned or bool(self.wanted_as_last_by)

    @property
    def rests_on(self) -> dict[str, object]:
        return {
            "The players have changed. Check who is in, and start again.": sorted(self.players),
            "The plan for the last game has changed. Check it, and start again.": bool(
                self.wanted_as_last_by
            ),
        }

    def keeper(self, dealer: int | None) -> int | None:
        canonical_id, birthday = self.people.canonical_id, table_of(self.night).birthday_id
        let_off = (
            canonical_id(birthday) if birthday and self.rules.birthday_skips_scorekeeping else None
        )
        last = self.games[-1].keeper_id if self.games else None
        before = (self.seats.circle, last and canonical_id(last)) if self.games else None
        return seating.scorekeeper(self.players, dealer, before, let_off) if self.players else None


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
) -> ReplayedGame:
    """Deal game `number` to whoever is seated. Asking twice deals it once."""
    night.refresh_from_db()
    require_live(night, today)
    people = Directory()
    coming = NextGame(night, people)
    seats = coming.seats
    _require_next(coming, number, (is_first, is_last))
    if dealer not in (None, *coming.players):
        raise Refusal("The dealer must be playing.")
    deal = Deal(coming.rules, tuple(map(seats.record, coming.players)), is_first, is_last)
    require_fit(night, deal)
    keeper = coming.keeper(dealer)
    game = Game(night=night, number=number)
    game.dealer_id, game.keeper_id = (p and seats.record(p) for p in (dealer, keeper))
    game.deal = deal
    game.save()
    name_participants([game])
    for person in coming.going_home:
        change_seat(seats, person, has_left=True)
        log(who, f"{people.name(person)} left the table.", night.id)
    for person in [] if is_last else coming.wanted_as_last_by:
        change_seat(seats, person, leaves_after_last_game=False)
    Night.objects.filter(id=night.id).update(active_at=timezone.now())
    # A night on which the club has voted to play short-handed must count.
    if deal.rules.min_players < night.min_players:
        night.min_players = deal.rules.min_players
        night.save(update_fields=["min_players"])
        checkpoints.changed_from(night.date)
    played = replay_game(game, [])
    books.night_changed(night, people, only_game=played)
    names = ", ".join(map(people.name, deal.players))
    mark = f" ({deal.label})" if is_first or is_last else ""
    record_step(who, game, f"Started game {number}{mark}: {names}.")
    return played


def _require_next(coming: NextGame, number: int, marks: tuple[bool, bool]) -> None:
    if number > coming.number:
        raise Stale(f"Game {number - 1} was undone first. Nothing was started.")
    if number < coming.number:
        game = coming.games[number - 1]
        if (game.is_first, game.is_last) == marks:
            raise AlreadyEntered(f"Game {number} has already been started.")
        label = game.deal.label if game.is_first or game.is_last else "plain game"
        raise Stale(f"Game {number} was started first on another phone, as a {label}.")
    if unfinished := [game for game in coming.games if not game.is_finished]:
        raise Refusal(f"Game {unfinished[0].number} is not finished.")
