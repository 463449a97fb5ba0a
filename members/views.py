"""The attendance grid, and the forms about one person."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_POST

from clubsite.common import spreadsheets
from clubsite.common.access import Request, Role, allow
from clubsite.common.forms import Form, filters, form_page, posted
from clubsite.common.refusal import Refusal
from clubsite.common.tables import wanted_export
from members import history, people
from members.directory import Directory
from members.forms import CoupleForm, DetailsForm, EventForm, ExcuseForm
from members.models import Couple, Excuse, MembershipEvent, Night, Person
from members.standing import FEWEST_FOR_A_NIGHT_TO_COUNT, Roll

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
    rolls = history.rolls(first, last, everyone)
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

    def save(data: dict[str, Any]) -> str:
        return people.save_person(
            request.visitor.name, person.id if person else None, data
        ).get_absolute_url()

    title = person.name if person else "Add a person"
    return form_page(
        request, DetailsForm(posted(request), initial=initial), save, title=title, place="members"
    )


@allow(Role.SECRETARY)
@require_POST
def delete(request: Request, number: int) -> HttpResponse:
    people.delete_person(request.visitor.name, get_object_or_404(Person, id=number))
    return redirect("roster")


@allow(Role.SECRETARY)
def partner(request: Request, number: int) -> HttpResponse:
    person = main_record(number)

    def save(data: dict[str, Any]) -> str:
        people.add_couple(request.visitor.name, person, data["other"], data["since"], data["until"])
        return person.get_absolute_url()

    form = CoupleForm(posted(request), others_than(person), "Partner")
    intro = "Couples may not sit side by side. To end one, enter it again with its last day."
    return form_page(
        request, form, save, title=f"{person.name}'s partner", intro=intro, place="members"
    )


def excuse(request: Request, number: int) -> HttpResponse:
    person, today = main_record(number), request.club.today

    def save(data: dict[str, Any]) -> str:
        people.excuse(request.visitor.name, person.id, **data)
        return person.get_absolute_url()

    form = ExcuseForm(posted(request), initial={"first_day": today, "last_day": today})
    return form_page(request, form, save, title=f"Excuse {person.name}", place="members")


@allow(Role.SECRETARY)
def event(request: Request, number: int) -> HttpResponse:
    person = main_record(number)

    def save(data: dict[str, Any]) -> str:
        people.record_event(request.visitor.name, person.id, **data)
        return person.get_absolute_url()

    form = EventForm(posted(request), initial={"day": request.club.today})
    return form_page(request, form, save, title=f"{person.name}'s membership", place="members")


def _not_by_vote(record: Excuse | MembershipEvent) -> None:
    if record.motion_id:
        raise Refusal("That came from a vote. To take it back, the secretary voids the vote.")


@require_POST
def withdraw_excuse(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(Excuse, id=number)
    _not_by_vote(found)
    people.withdraw_excuse(request.visitor.name, found)
    return redirect(found.person)


@allow(Role.SECRETARY)
@require_POST
def withdraw_event(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(MembershipEvent, id=number)
    _not_by_vote(found)
    people.withdraw_event(request.visitor.name, found)
    return redirect(found.person)


@allow(Role.SECRETARY)
@require_POST
def remove_couple(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(Couple, id=number)
    people.remove_couple(request.visitor.name, found)
    return redirect(found.person)
