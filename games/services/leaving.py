"""Someone goes home, or is voted off the table."""

from datetime import date

from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from games.engine.scoring import Play, PlayKind
from games.queries.replay import current_game, last_step, load_game
from games.services import play, undoing
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import require_open
from members.queries.seats import Seats
from members.services.attendance import change_seat


def _seats_with(night: Night, person: int) -> Seats:
    night.refresh_from_db()
    require_open(night)
    seats = Seats(night, Directory())
    if person not in seats.circle:
        raise Refusal("That person has not come tonight.")
    return seats


@writing()
def leave(who: str, night: Night, today: date, person: int) -> None:
    seats = _seats_with(night, person)
    people = seats.people
    if person not in seats.here:
        raise Refusal(f"{people.name(person)} has left already.")
    if (game := current_game(night)) and not game.is_finished:
        sheet = load_game(game).sheet
        for record in people.records_of(person):
            if record in (*sheet.still_in, *sheet.undecided):
                entry = Play(
                    PlayKind.LEAVES if record in sheet.still_in else PlayKind.SITS_OUT, record
                )
                play.enter(who, night, today, game.id, entry, people, is_departure=True)
    change_seat(seats, person, has_left=True, leaves_after_last_game=False)
    log(who, f"{people.name(person)} left the table.", night.id)


@writing()
def leave_after_last_game(who: str, night: Night, person: int) -> str:
    seats = _seats_with(night, person)
    if person not in seats.here:
        raise Refusal(f"{seats.people.name(person)} has left already.")
    change_seat(seats, person, leaves_after_last_game=True)
    return log(who, f"{seats.people.name(person)} leaves after the last game.", night.id)


@writing()
def stay(who: str, night: Night, person: int) -> str:
    """Undo either way of leaving. They return to the game too, if it has not gone on."""
    seats, step = _seats_with(night, person), last_step(night)
    entry = step and step.entry
    if step and entry and entry.is_departure and entry.player_id in seats.people.records_of(person):
        undoing.undo(who, night, undoing.Target(step.game_id, step.id, 0))
    change_seat(seats, person, has_left=False, leaves_after_last_game=False)
    return log(who, f"{seats.people.name(person)} stays at the table.", night.id)
