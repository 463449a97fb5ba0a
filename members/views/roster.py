"""The roster and a person's page, which draw on every app."""

from datetime import date
from typing import Any

import django_tables2 as tables
from django import forms
from django.db.models import F, Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.formatting import folded, long_date, loose_key
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import Day, Form, Line, filters, form_page, posted
from clubsite.common.web.submissions import done, undo_by
from clubsite.common.web.tables import Table, link, list_page
from constitution.engine.rule_specs import thresholds
from constitution.queries.timeline import Timeline
from games.services import merging
from ledger.queries import debts
from members.display.wording import LABELS, Thresholds, deaths, period_words, reason
from members.engine.standing import Status
from members.forms import LEAP_YEAR, OtherPersonForm
from members.models import Couple, Excuse, MembershipEvent, Person
from members.queries.directory import Directory
from members.queries.standings import standings_on
from members.services.people import birthdays, leave_span
from members.views.person import main_record, others_than

RECENT_EXCUSES = 5


class RosterTable(Table):
    name = tables.Column(order_by="sort_name")
    status = tables.Column(order_by=("rank", "sort_name"))
    reason = tables.Column("Where things stand", order_by=("-run", "missed"))

    def render_name(self, record: dict[str, Any]) -> str:
        return link(record["url"], record["name"])

    def value_name(self, value: str) -> str:
        return value


class RosterFilter(Form):
    q = Line(label="Name", required=False)
    status = forms.ChoiceField(
        required=False,
        choices={
            "": "All but the hidden",
            **{s.value: label for s, label in LABELS.items()},
            "all": "Everyone",
        },
    )
    on = Day(label="As of", required=False)


def _thresholds(day: date) -> Thresholds:
    return Thresholds(**thresholds(Timeline().at_start_of(day)))


def roster(request: Request) -> HttpResponseBase:
    form, people = RosterFilter(request.GET), Directory()
    wanted = filters(form)
    day, status, search = wanted["on"] or request.club.today, wanted["status"], wanted["q"] or ""
    limits, died = _thresholds(day), deaths(people, day)
    rows: list[dict[str, Any]] = [
        {
            "name": people.name(person),
            "sort_name": folded(people.name(person)),
            "url": people[person].url,
            "status": LABELS[standing.status].removesuffix(" member"),
            "rank": list(Status).index(standing.status),
            "reason": reason(standing, limits, died.get(person, "")),
            "run": standing.attended_in_a_row,
            "missed": standing.missed_in_a_row,
        }
        for person, standing in standings_on(day, people).items()
        if loose_key(search) in loose_key(people.name(person))
        and (
            status in (standing.status, "all") if status else search or not people[person].is_hidden
        )
    ]
    table = RosterTable(sorted(rows, key=lambda row: row["rank"]))
    return list_page(request, table, "roster", "members/roster.html", form=form, **wanted)


def person_page(request: Request, number: int) -> HttpResponse:
    person, people, today = main_record(number), Directory(), request.club.today
    records, standing = people.records_of(person.id), standings_on(today, people)[person.id]
    couples = Couple.objects.filter(Q(person__in=records) | Q(partner__in=records))
    excuses = Excuse.objects.filter(person__in=records).order_by(
        F("last_day").desc(nulls_first=True)
    )
    if "excuses" not in request.GET:
        excuses = excuses[: RECENT_EXCUSES + 1]
    context = {
        "person": person,
        "standing": standing,
        "label": LABELS[standing.status],
        "reason": reason(standing, _thresholds(today), deaths(people, today).get(person.id, "")),
        "birthday": _birthday(birthdays(people, [person.id]).get(person.id, person)),
        "periods": [period_words(period) for period in standing.periods],
        "owed": debts(people)[person.id],
        "events": MembershipEvent.objects.filter(person__in=records).order_by(
            F("date").asc(nulls_first=True), "id"
        ),
        "excuses": [(excuse, leave_span(excuse.first_day, excuse.last_day)) for excuse in excuses],
        "couples": [
            (
                couple,
                people.name(couple.partner_id if couple.person_id in records else couple.person_id),
                leave_span(couple.since, couple.until),
            )
            for couple in couples
            if people.main(couple.person_id) != people.main(couple.partner_id)
        ],
        "aliases": person.aliases.all(),
    }
    context["has_more_excuses"] = "excuses" not in request.GET and len(excuses) > RECENT_EXCUSES
    return render(request, "members/person.html", context)


def _birthday(person: Person) -> str:
    if not (person.birth_month and person.birth_day):
        return str(person.birth_year or "")
    words = long_date(date(person.birth_year or LEAP_YEAR, person.birth_month, person.birth_day))
    return words if person.birth_year else words.partition(",")[0]


@allow(Role.SECRETARY)
def merge(request: Request, number: int) -> HttpResponse:
    person = get_object_or_404(Person, id=number)

    def save(data: dict[str, Any]) -> HttpResponse:
        said = merging.merge(request.visitor.name, person, data["other"])
        undo = undo_by(reverse("unmerge", args=[person.id]))
        return done(
            request, said, Person(id=data["other"]), undo=undo, subject=f"merge-{person.id}"
        )

    return form_page(
        request,
        OtherPersonForm(posted(request), others_than(person), "Is the same person as"),
        save,
        title=f"Merge {person.name}",
        intro="The nights and money of both will show under the other name. It can be taken back.",
        button="Merge",
        place="members",
    )


@allow(Role.SECRETARY)
@require_POST
def unmerge(request: Request, number: int) -> HttpResponse:
    person = get_object_or_404(Person, id=number)
    undo = undo_by(reverse("merge", args=[person.id]), other=person.merged_into_id)
    return done(
        request,
        merging.unmerge(request.visitor.name, person),
        person,
        undo=undo,
        subject=f"merge-{person.id}",
    )
