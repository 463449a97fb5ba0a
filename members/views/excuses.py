"""Excusing absences."""

from datetime import date
from typing import Any

from django.http import HttpResponse

from clubsite.common.formatting import counted, short_date
from clubsite.common.web import doubts
from clubsite.common.web.access import Request
from clubsite.common.web.fields import DayField, Form, LineField, TicksField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from members.models import Person
from members.queries import lapses
from members.services import people
from members.views.person import canonical_person

# A longer absence takes leave from one date to another.
MOST_MISSED_NIGHTS = 60


class ExcuseForm(Form):
    first_day = DayField(required=False, help_text="Blank for all earlier dates.")
    last_day = DayField(
        required=False, help_text="The same date for one night. Blank for standing leave."
    )
    reason = LineField()


class MissedNightsForm(Form):
    reason = LineField()

    def __init__(self, data: Any, days: list[date]) -> None:
        super().__init__(data)
        nights = {day.toordinal(): short_date(day) for day in days[:MOST_MISSED_NIGHTS]}
        self.fields["nights"] = TicksField(nights, label="The nights that were missed")
        self.fields["nights"].required = True
        self.order_fields(["nights"])


def excuse(request: Request, number: int) -> HttpResponse:
    person, today = canonical_person(number), request.club.today
    if (
        "dates" not in request.GET
        and "first_day" not in request.POST
        and (run := lapses.missed_run(person.id))
    ):
        return _excuse_missed_nights(request, person, run)

    def save(data: dict[str, Any]) -> HttpResponse:
        doubts.query(request, doubts.far_off(request, data["first_day"], data["last_day"]))
        return done(request, people.excuse(request.visitor.name, person.id, **data), person)

    form = ExcuseForm(posted(request), initial={"first_day": today, "last_day": today})
    return form_page(request, form, save, title=f"Excuse {person.name}", place="members")


def _excuse_missed_nights(request: Request, person: Person, run: lapses.MissedRun) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        days = [date.fromordinal(number) for number in data["nights"]]
        people.excuse_nights(request.visitor.name, person.id, days, data["reason"])
        left = lapses.missed_run(person.id)
        outcome = f"{person.name} is a member again."
        if left:
            outcome = f"It takes {left.to_excuse} more to undo the lapse."
        return done(request, f"Excused {counted(len(days), 'night')}. {outcome}", person)

    form = MissedNightsForm(posted(request), run.days)
    return form_page(
        request,
        form,
        save,
        "members/missed.html",
        title=f"Excuse {person.name}",
        person=person,
        run=run,
    )
