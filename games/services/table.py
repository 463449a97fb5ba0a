"""Arriving, the order of the seats, and the birthday player."""

from collections.abc import Iterable, Sequence
from typing import Any

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.queries.timeline import Timeline
from games.engine.scoring import Play
from games.engine.seating import Couples, birthday_is_near, side_by_side
from games.models import Entry, Game, Table
from games.queries.replay import live_games
from games.services import books
from members.models import Attendance, Night, Person
from members.queries.directory import Directory
from members.queries.nights import require_open
from members.queries.people import birthdays, couples_on
from members.queries.seats import Seats
from members.services.attendance import change_seat, mark_present

SIDE_BY_SIDE = "Side by side: "


def table_of(night: Night) -> Table:
    return next(iter(Table.objects.filter(night=night)), None) or Table(night=night)


def birthdays_near(night: Night, present: Iterable[int], people: Directory) -> list[int]:
    return [
        person
        for person, born in birthdays(people, present).items()
        if born.birth_month and born.birth_day
        if birthday_is_near(born.birth_month, born.birth_day, night.date)
    ]


def couples_to_part(night: Night, people: Directory) -> Couples:
    couples = couples_on(night.date, people)
    return couples if couples and Timeline().on(night.date).couples_apart else set()


def couples_side_by_side(night: Night, seats: Sequence[int], people: Directory) -> str:
    """Those for whom the night's note gives no reason yet."""
    pairs = side_by_side(seats, couples_to_part(night, people))
    reasons = "".join(line for line in night.note.splitlines() if line.startswith(SIDE_BY_SIDE))
    names = ([people.name(person) for person in pair] for pair in pairs)
    return "; ".join(
        listed(pair)
        for pair in names
        if listed(pair) not in reasons and listed(pair[::-1]) not in reasons
    )


@writing()
def arrive(who: str, night: Night, arrivals: Sequence[int], *, to_play: bool = True) -> None:
    """Mark people as here and, if they will play, deal them into the next game."""
    night.refresh_from_db()
    require_open(night)
    people = Directory()
    mark_present(night, arrivals, people)
    seats = Seats(night, people)
    for person in arrivals:
        change_seat(seats, person, has_left=False, is_playing=to_play, leaves_after_last_game=False)
    if arrivals:
        log(who, f"Here: {listed(map(people.name, arrivals))}.", night.id)


def games_of(night: Night, records: Iterable[int]) -> list[Game]:
    wanted = set(records)
    return [game for game in live_games(night) if wanted & set(game.players)]


@writing()
def seat(who: str, night: Night, order: list[int], birthday: int | None, reason: str = "") -> None:
    """`order` is who plays the next game, and `reason` why a couple sits together."""
    night.refresh_from_db()
    require_open(night)
    people, table = Directory(), table_of(night)
    seats = Seats(night, people)
    if len(set(order)) < len(order) or not set(order) <= set(seats.here):
        raise Refusal("Each seat takes a different person who is here.")
    couples = couples_side_by_side(night, order, people)
    if couples and reason:
        night.note = f"{night.note}\n{SIDE_BY_SIDE}{couples}. {reason}".strip()
        night.save()
        books.night_changed(night, people)
        log(who, f"{SIDE_BY_SIDE}{couples}. {reason}", night.id)
    elif couples and order != seats.playing:
        raise Refusal(
            f"A couple may not sit side by side: {couples}. Move them, or say why not.", "why"
        )
    birthday = birthday and seats.record(birthday)
    if (seats.playing, table.birthday_id) == (order, birthday):
        return
    # The players change chairs among themselves, and everyone else keeps theirs.
    players = iter(order)
    for number, person in enumerate(seats.circle, 1):
        change_seat(seats, next(players) if person in order else person, seat=number)
    for person in seats.here:
        change_seat(seats, person, is_playing=person in order)
    table.birthday_id = birthday
    table.save()
    party = f" Birthday player: {people.name(birthday)}." if birthday else ""
    log(who, f"Seats: {', '.join(map(people.name, order))}.{party}", night.id)


def attendance_rows(night: Night) -> dict[int, dict[str, Any]]:
    rows = night.attendance.values(
        "person", "seat", "is_playing", "has_left", "leaves_after_last_game"
    )
    return {row["person"]: {k: v for k, v in row.items() if k != "person"} for row in rows}


def restore_attendance(night: Night, rows: Iterable[tuple[int, dict[str, Any] | None]]) -> None:
    """Put back some of `attendance_rows`. None stands for someone who had not come."""
    for person, values in rows:
        if values is None and not games_of(night, [person]):
            night.attendance.filter(person=person).delete()
        elif values and Person.objects.filter(id=person).exists():
            Attendance.objects.update_or_create(night=night, person_id=person, defaults=values)
        books.night_changed(night, Directory())


def return_with(struck: Play, seats: Seats) -> bool:
    """Bring back whoever went home with an entry that is being struck."""
    if not (struck.player and Entry.objects.get(id=struck.id).is_departure):
        return False
    change_seat(seats, struck.player, has_left=False)
    return True


def forget_absentee(night: Night, records: Sequence[int], people: Directory) -> None:
    if games := games_of(night, records):
        raise Refusal(f"{people.name(records[0])} played in game {games[0].number} that night.")
    if set(records) & dict(night.written_money).keys():
        raise Refusal(f"{people.name(records[0])} has a part in that night's money.")
    Table.objects.filter(night=night, radio_holder__in=records).update(radio_holder=None)
    Table.objects.filter(night=night, birthday__in=records).update(birthday=None)
