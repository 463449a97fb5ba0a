"""Who came to a night."""

from collections.abc import Iterable

from clubsite.common.formatting import long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from members import signals
from members.models import Attendance, Excuse, Night
from members.queries.directory import Directory
from members.queries.nights import presence
from members.queries.seats import Seats
from members.queries.standings import excused_on
from members.services import checkpoints
from members.services.people import excuse, withdraw_excuse


def change_seat(seats: Seats, person: int, **values: object) -> None:
    seats.night.attendance.filter(person__in=seats.people.records_of(person)).update(**values)


def mark_present(night: Night, arrivals: Iterable[int], people: Directory) -> None:
    """Whoever is new takes the next chair, as a watcher."""
    seats = Seats(night, people)
    last = max((row.seat for row in seats.rows.values()), default=0)
    if new := [p for p in dict.fromkeys(map(people.canonical_id, arrivals)) if p not in seats.rows]:
        Attendance.objects.bulk_create(
            Attendance(night=night, person_id=p, seat=seat) for seat, p in enumerate(new, last + 1)
        )
        checkpoints.changed_from(night.date)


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
        signals.marking_absent.send(Night, night=night, records=records, people=people)
        night.attendance.filter(person__in=records).delete()
        checkpoints.changed_from(night.date)
    log(who, f"{people.name(person)} was {'present' if is_present else 'absent'}.", night.id)


@writing()
def mark(who: str, night: Night, person: int, as_: str, reason: str) -> str:
    """Make someone "present", "absent" or "excused" on a night, and say how that leaves them."""
    if as_ not in ("present", "absent", "excused") or (as_ == "excused" and not reason):
        raise Refusal("An excuse needs a reason.", "reason")
    people, day = Directory(), night.date
    old_reason = excused_on([day], people)[0].get(person, "")
    set_attendance(who, night, person, is_present=as_ == "present")
    if as_ == "absent" or (as_ == "excused" and reason != old_reason):
        own = Excuse.objects.filter(person__in=people.records_of(person), motion_id=None)
        for granted in own.filter(first_day=day, last_day=day):
            withdraw_excuse(who, granted)
        if as_ == "excused":
            excuse(who, person, day, day, reason)
        elif person in excused_on([day], people)[0]:
            return f"{people.name(person)} is still excused, by standing leave or a vote."
    return f"{people.name(person)} is marked {as_} on {long_date(day)}."
