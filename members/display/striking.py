"""What striking an excuse or a membership event would do, for asking first."""

from datetime import date

from clubsite.common.formatting import leave_span, long_date
from clubsite.common.refusal import Refusal
from members.display.wording import LABELS
from members.engine.standing import Standing, Status, fold_standings
from members.models import Excuse, MembershipEvent
from members.queries import standings
from members.queries.directory import Directory


def consequences(record: Excuse | MembershipEvent) -> list[str]:
    if record.motion_id:
        raise Refusal("That came from a vote. To take it back, the secretary voids the vote.")
    people = Directory()
    person = people[record.person_id]
    excuses, events = Excuse.objects.all(), MembershipEvent.objects.all()
    if isinstance(record, Excuse):
        what = f"Excused {leave_span(record.first_day, record.last_day)}"
        excuses = excuses.exclude(id=record.id)
    else:
        what = f"{record.get_kind_display()}, {long_date(record.date)}"
        events = events.exclude(id=record.id)
    rolls = standings.rolls(date.min, date.max, people, excuses)
    without = fold_standings(rolls, standings.events(date.min, date.max, people, events))
    now = standings.standings_on(date.max, people)[person.id].status
    then = without.get(person.id, Standing()).status
    change = f"would be {_as(then)}, and no longer {_as(now)}"
    return [
        f"{person.name}: {what}. {record.reason}".strip(),
        f"Without it, {person.name} {f'would still be {_as(now)}' if now == then else change}.",
    ]


def _as(status: Status) -> str:
    article = {Status.LAPSED: "", Status.ORIGINAL: "an "}.get(status, "a ")
    return article + LABELS[status].lower()
