"""The secretary's forms about one person."""

import calendar
from collections.abc import Iterator
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from clubsite.common.formatting import long_date, loose_key, name_key
from clubsite.common.web import doubts
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import (
    DayField,
    Form,
    LineField,
    PickField,
    RoughDateField,
    TextField,
)
from clubsite.common.web.forms import edit_page, form_page, posted, question_page
from clubsite.common.web.submissions import done
from members.engine.standing import EventKind
from members.models import NAME_LENGTH, MembershipEvent, Person
from members.queries.directory import Directory
from members.services import people

OLDEST = 110


LEAP_YEAR = 2000


class DetailsForm(Form):
    name = LineField(max_length=NAME_LENGTH)
    short_name = LineField(max_length=10, required=False, help_text="For narrow columns.")
    birth_month = PickField(
        dict(enumerate(calendar.month_name[1:], 1)), "Not known", required=False
    )
    birth_day = forms.IntegerField(
        label="Day of that month", min_value=1, max_value=31, required=False
    )
    birth_year = forms.IntegerField(
        min_value=1900, max_value=2999, required=False, help_text="Optional."
    )
    notes = TextField(required=False)
    is_hidden = forms.BooleanField(
        label="No longer comes: hide from the pick lists", required=False
    )

    def clean(self) -> None:
        year, month, day = (
            self.cleaned_data.get(f"birth_{part}") for part in ("year", "month", "day")
        )
        try:
            if month or day:
                date(year or LEAP_YEAR, month or 0, day or 0)
        except ValueError:
            raise ValidationError({"birth_day": "That month and day are not a date."}) from None


class OtherPersonForm(Form):
    def __init__(self, data: Any, others: dict[int, str], label: str) -> None:
        super().__init__(data)
        self.fields["other"] = PickField(others, label=label)
        self.order_fields(["other"])


class CoupleForm(OtherPersonForm):
    since = DayField(label="From", required=False, help_text="Blank for always.")
    until = DayField(label="Last day", required=False, help_text="Blank while it lasts.")


class EventForm(Form):
    kind = forms.ChoiceField(
        label="What happened",
        choices={k: v for k, v in MembershipEvent.KINDS.items() if k != EventKind.REMOVED},
    )
    day = RoughDateField(label="Date", help_text="A year or a month is enough.")
    reason = LineField(
        required=False, help_text="Needed when you set someone's membership directly."
    )

    def clean(self) -> None:
        if "day" in self.cleaned_data and not self.cleaned_data["day"]:
            raise ValidationError({"day": "Give the date, or at least its year."})
        is_direct = self.cleaned_data.get("kind") in (
            EventKind.ORIGINAL,
            EventKind.SECONDARY,
            EventKind.ENDED,
        )
        if is_direct and not self.cleaned_data.get("reason"):
            raise ValidationError({"reason": "Say why, since this takes the place of a vote."})


def canonical_person(number: int) -> Person:
    person = get_object_or_404(Person, id=number)
    return person.merged_into or person


def others_than(person: Person) -> dict[int, str]:
    return {ref.id: ref.name for ref in Directory().everyone if ref.id != person.id}


@allow(Role.SECRETARY)
def edit(request: Request, number: int | None = None) -> HttpResponse:
    person = canonical_person(number) if number is not None else None
    initial = {name: getattr(person, name) for name in DetailsForm.base_fields} if person else {}

    def save(data: dict[str, Any]) -> HttpResponse:
        doubts.query(request, _doubts_about(data, person, request.club.today))
        saved = people.save_person(request.visitor.name, person.id if person else None, data)
        return done(
            request, f"{'Saved the details of' if person else 'Added'} {saved.name}.", saved
        )

    title = person.name if person else "Add a person"
    return edit_page(
        request, DetailsForm(posted(request), initial=initial), save, title=title, place="members"
    )


def _doubts_about(details: dict[str, Any], person: Person | None, today: date) -> Iterator[str]:
    name, year = details["name"], details["birth_year"]
    if year and year != (person and person.birth_year) and not 0 <= today.year - year <= OLDEST:
        yield f"{name} was born in {year}?"
    if not person or loose_key(name) != loose_key(person.name):
        for other in Directory().spellings:
            if loose_key(other) == loose_key(name) and name_key(other) != name_key(name):
                yield f"{other} is on record already. Is {name} someone else?"


@allow(Role.SECRETARY)
def delete(request: Request, number: int) -> HttpResponse:
    person = get_object_or_404(Person, id=number)
    people.require_no_history(person)
    return question_page(
        request,
        lambda: done(request, people.delete_person(request.visitor.name, person), "members:roster"),
        title=f"Delete {person.name}?",
        consequences=["The name goes for good, with any birthday, notes and partner."],
        button="Delete the record",
        back=person.get_absolute_url(),
        place="members",
    )


@allow(Role.SECRETARY)
def partner(request: Request, number: int) -> HttpResponse:
    person = canonical_person(number)

    def save(data: dict[str, Any]) -> HttpResponse:
        span = (data["since"], data["until"])
        doubts.query(request, doubts.far_off(request, *span))
        said = people.add_couple(request.visitor.name, person, data["other"], *span)
        return done(request, said, person)

    form = CoupleForm(posted(request), others_than(person), "Partner")
    intro = "A couple counts for the seating. To end one, enter it again with its last day."
    return form_page(
        request, form, save, title=f"{person.name}'s partner", intro=intro, place="members"
    )


@allow(Role.SECRETARY)
def event(request: Request, number: int) -> HttpResponse:
    person = canonical_person(number)

    def save(data: dict[str, Any]) -> HttpResponse:
        day, precision = data["day"]
        doubts.query(request, doubts.far_off(request, day))
        said = people.record_event(
            request.visitor.name, person.id, data["kind"], day, data["reason"], precision=precision
        )
        return done(request, said, person)

    form = EventForm(posted(request), initial={"day": long_date(request.club.today)})
    return form_page(request, form, save, title=f"{person.name}'s membership", place="members")
