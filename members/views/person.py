"""The attendance grid, and the forms about one person."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from clubsite.common.files import spreadsheets
from clubsite.common.formatting import counted, loose_key, name_key
from clubsite.common.web import doubts
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import Form, edit_page, filters, form_page, posted, question_page
from clubsite.common.web.submissions import done
from clubsite.common.web.tables import wanted_export
from members.display import striking
from members.engine.standing import FEWEST_FOR_A_NIGHT_TO_COUNT, Roll
from members.forms import CoupleForm, DetailsForm, EventForm, ExcuseForm, MissedNightsForm
from members.models import Couple, Excuse, MembershipEvent, Night, Person
from members.queries import lapses, standings
from members.queries.directory import Directory
from members.services import people

OLDEST = 110
_SIGNS = {"present": "●", "excused": "E", "absent": "–"}


class YearForm(Form):
    year = forms.IntegerField(min_value=1900, max_value=2999, required=False)


def grid(request: Request) -> HttpResponseBase:
    everyone, today = Directory(), request.club.today
    days = (
        Night.objects.exclude(state=Night.State.VOID)
        .order_by("date")
        .values_list("date", flat=True)
    )
    year = (
        filters(YearForm(request.GET))["year"]
        or (days.filter(date__lte=today).last() or today).year
    )
    first, last = date(year, 1, 1), date(year, 12, 31)
    rolls = standings.rolls(first, last, everyone)
    columns = everyone.short_names(everyone.pick_list({p for roll in rolls for p in roll.present}))
    if kind := wanted_export(request):
        rows = [[roll.date, *(roll.mark(person) for person in columns)] for roll in rolls]
        head = ["Night", *map(everyone.name, columns)]
        return spreadsheets.download([head, *rows], f"attendance-{year}", kind)
    safe_names = {person: str(escape(name)) for person, name in columns.items()}
    context = {
        "year": year,
        "earlier": days.filter(date__lt=first).last(),
        "later": days.filter(date__gt=last).first(),
        "columns": [
            (everyone[p].url, name, sum(p in r.present for r in rolls))
            for p, name in columns.items()
        ],
        "rows": mark_safe("".join(_row(roll, safe_names) for roll in reversed(rolls))),
    }
    return render(request, "members/grid.html", context)


def _row(roll: Roll, safe_names: dict[int, str]) -> SafeString:
    """Joined here because a year has hundreds of cells, which a template would take long over."""
    day, url = f"{roll.date:%b} {roll.date.day}", f"/nights/{roll.date}/"
    cells = []
    for person, name in safe_names.items():
        mark = roll.mark(person)
        cells.append(
            f'<td><a class="{mark}" href="{url}attendance/{person}/" '
            f'aria-label="{name}, {day}: {mark}">{_SIGNS[mark]}</a></td>'
        )
    aside = "†" if len(roll.present) < FEWEST_FOR_A_NIGHT_TO_COUNT else ""
    head = f'<th scope="row"><a href="{url}">{day}{aside}</a></th>'
    return mark_safe(f'<tr id="night-{roll.date}">{head}{"".join(cells)}</tr>')


def main_record(number: int) -> Person:
    person = get_object_or_404(Person, id=number)
    return person.merged_into or person


def others_than(person: Person) -> dict[int, str]:
    return {card.id: card.name for card in Directory().everyone if card.id != person.id}


@allow(Role.SECRETARY)
def edit(request: Request, number: int | None = None) -> HttpResponse:
    person = main_record(number) if number is not None else None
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
        lambda: done(request, people.delete_person(request.visitor.name, person), "roster"),
        title=f"Delete {person.name}?",
        consequences=["The name goes for good, with any birthday, notes and partner."],
        button="Delete the record",
        back=person.get_absolute_url(),
        place="members",
    )


@allow(Role.SECRETARY)
def partner(request: Request, number: int) -> HttpResponse:
    person = main_record(number)

    def save(data: dict[str, Any]) -> HttpResponse:
        span = (data["since"], data["until"])
        doubts.query(request, doubts.far_off(request, *span))
        said = people.add_couple(request.visitor.name, person, data["other"], *span)
        return done(request, said, person)

    form = CoupleForm(posted(request), others_than(person), "Partner")
    intro = "Couples may not sit side by side. To end one, enter it again with its last day."
    return form_page(
        request, form, save, title=f"{person.name}'s partner", intro=intro, place="members"
    )


def excuse(request: Request, number: int) -> HttpResponse:
    person, today = main_record(number), request.club.today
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


@allow(Role.SECRETARY)
def event(request: Request, number: int) -> HttpResponse:
    person = main_record(number)

    def save(data: dict[str, Any]) -> HttpResponse:
        doubts.query(request, doubts.far_off(request, data["day"]))
        return done(request, people.record_event(request.visitor.name, person.id, **data), person)

    form = EventForm(posted(request), initial={"day": request.club.today})
    return form_page(request, form, save, title=f"{person.name}'s membership", place="members")


def _ask_to_strike(
    request: Request, person: Person, consequences: list[str], strike: Callable[[str], str]
) -> HttpResponse:
    return question_page(
        request,
        lambda: done(request, strike(request.visitor.name), person),
        title="Strike this from the record?",
        consequences=consequences,
        button="Strike it",
        back=person.get_absolute_url(),
        place="members",
    )


def withdraw_excuse(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(Excuse, id=number)
    strike = partial(people.withdraw_excuse, granted=found)
    return _ask_to_strike(request, found.person, striking.consequences(found), strike)


@allow(Role.SECRETARY)
def withdraw_event(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(MembershipEvent, id=number)
    strike = partial(people.withdraw_event, event=found)
    return _ask_to_strike(request, found.person, striking.consequences(found), strike)


@allow(Role.SECRETARY)
def remove_couple(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(Couple, id=number)
    words = f"{found.person.name} and {found.partner.name} would no longer be seated apart."
    return _ask_to_strike(
        request, found.person, [words], partial(people.remove_couple, couple=found)
    )
