"""A person's page."""

from datetime import date

from django.db.models import F, Q
from django.http import HttpResponse
from django.shortcuts import render

from clubsite.common.formatting import leave_span, long_date
from clubsite.common.web.access import Request
from members.display.wording import LABELS, deaths, period_words, reason
from members.models import Couple, Excuse, MembershipEvent, Person
from members.queries.directory import Directory
from members.queries.people import birthdays
from members.queries.standings import standings_on, thresholds_on
from members.views.person import LEAP_YEAR, canonical_person

RECENT_EXCUSES = 5


def person_page(request: Request, number: int) -> HttpResponse:
    person, people, today = canonical_person(number), Directory(), request.club.today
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
        "subheading": LABELS[standing.status] + " · hidden from pick lists" * person.is_hidden,
        "reason": reason(standing, thresholds_on(today), deaths(people, today).get(person.id, "")),
        "birthday": _birthday(birthdays(people, [person.id]).get(person.id, person)),
        "periods": [period_words(period) for period in standing.periods],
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
            if people.canonical_id(couple.person_id) != people.canonical_id(couple.partner_id)
        ],
        "aliases": person.aliases.all(),
    }
    context["may_be_deleted"] = not standing.longest_run and not context["events"]
    context["has_more_excuses"] = "excuses" not in request.GET and len(excuses) > RECENT_EXCUSES
    return render(request, "members/person.html", context)


def _birthday(person: Person) -> str:
    if not (person.birth_month and person.birth_day):
        return str(person.birth_year or "")
    words = long_date(date(person.birth_year or LEAP_YEAR, person.birth_month, person.birth_day))
    return words if person.birth_year else words.partition(",")[0]
