"""Who is at the table: attendance, seats, the birthday player and the pass."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils import timezone

from clubsite.common.refusal import Refusal
from clubsite.common.words import listed
from clubsite.common.writes import log, writing
from games import books
from games.models import Table, TablePass
from games.replay import live_games
from games.seating import birthday_is_near, side_by_side
from members import history
from members.directory import Directory
from members.models import Attendance, Night, Person
from members.nights import presence, require_open
from members.people import couples_on

PASS_IN_SESSION = "table_pass"
PASS_LASTS = timedelta(hours=18)


def table_of(night: Night) -> Table:
    return next(iter(Table.objects.filter(night=night)), None) or Table(night=night)


def birthdays_near(night: Night, present: Iterable[int]) -> list[int]:
    born = Person.objects.filter(id__in=present).values_list("id", "birth_month", "birth_day")
    return [
        p for p, month, day in born if month and day and birthday_is_near(month, day, night.date)
    ]


def couples_side_by_side(night: Night, seats: Sequence[int], people: Directory) -> str:
    pairs = side_by_side([people.main(seat) for seat in seats], couples_on(night.date, people))
    return "; ".join(listed(map(people.name, pair)) for pair in pairs)


def mark_present(night: Night, arrivals: Iterable[int], people: Directory) -> None:
    here = presence(night, people)
    if new := [p for p in dict.fromkeys(map(people.main, arrivals)) if p not in here]:
        Attendance.objects.bulk_create(Attendance(night=night, person_id=p) for p in new)
        history.changed_from(night.date)


@writing()
def arrive(who: str, night: Night, arrivals: Sequence[int], *, to_play: bool = True) -> None:
    """Mark people as here and, if they will play, seat them for the next game."""
    night.refresh_from_db()
    require_open(night)
    people, table = Directory(), table_of(night)
    mark_present(night, arrivals, people)
    records = [record for person in arrivals for record in people.records_of(person)]
    night.attendance.filter(person__in=records).update(has_left=False)
    if to_play:
        table.seats = list(dict.fromkeys(map(people.main, [*table.seats, *arrivals])))
        table.save()
    if arrivals:
        log(who, f"Here: {listed(map(people.name, arrivals))}.", night.id)


def unseat(night: Night, records: Sequence[int]) -> None:
    table = table_of(night)
    if set(records) & set(table.seats):
        table.seats = [seat for seat in table.seats if seat not in records]
        table.save()


@writing()
def set_attendance(who: str, night: Night, person: int, *, is_present: bool) -> None:
    """Correct who came. It touches no money, so a closed night allows it too."""
    people = Directory()
    if is_present == (person in presence(night, people)):
        return
    if is_present:
        mark_present(night, [person], people)
    else:
        records = people.records_of(person)
        if games := [game for game in live_games(night) if set(records) & set(game.players)]:
            raise Refusal(f"{people.name(person)} played in game {games[0].number} that night.")
        night.attendance.filter(person__in=records).delete()
        unseat(night, records)
        history.changed_from(night.date)
    log(who, f"{people.name(person)} was {'present' if is_present else 'absent'}.", night.id)


@writing()
def seat(
    who: str, night: Night, seats: list[int], birthday: int | None, override_note: str = ""
) -> None:
    night.refresh_from_db()
    require_open(night)
    people, table = Directory(), table_of(night)
    if (table.seats, table.birthday_id) == (seats, birthday):
        return
    here = presence(night, people)
    if len(set(seats)) < len(seats) or not all(here.get(seat) for seat in seats):
        raise Refusal("Each seat takes a different person who is here.")
    if seats != table.seats and (couples := couples_side_by_side(night, seats, people)):
        if not override_note:
            raise Refusal(
                f"A couple may not sit side by side: {couples}. Move them, or say why not.", "why"
            )
        night.note = f"{night.note}\nSide by side: {couples}. {override_note}".strip()
        night.save()
        books.summarise(night, people)
    table.seats, table.birthday_id = seats, birthday
    table.save()
    party = f" Birthday player: {people.name(birthday)}." if birthday else ""
    log(who, f"Seats: {', '.join(map(people.name, seats))}.{party}", night.id)


@writing()
def issue_pass(who: str, night: Night) -> None:
    night.refresh_from_db()
    require_open(night)
    fresh = {"token": secrets.token_urlsafe(16), "expires_at": timezone.now() + PASS_LASTS}
    TablePass.objects.update_or_create(night=night, defaults=fresh)
    log(who, "Made a code for the table's phones.", night.id)


@writing()
def revoke_pass(who: str, night: Night) -> None:
    if TablePass.objects.filter(night=night).delete()[0]:
        log(who, "Ended the code for the table's phones.", night.id)


def live_pass(**lookup: object) -> TablePass | None:
    passes = TablePass.objects.filter(expires_at__gt=timezone.now(), **lookup)
    return next(iter(passes), None)
