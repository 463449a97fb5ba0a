"""The roster."""

from typing import Any

import django_tables2 as tables
from django import forms
from django.http import HttpResponseBase

from clubsite.common.formatting import folded, loose_key
from clubsite.common.web.access import Request
from clubsite.common.web.fields import DayField, Form, LineField
from clubsite.common.web.forms import filters
from clubsite.common.web.tables import list_page
from members.display.wording import LABELS, deaths, reason
from members.engine.standing import Status
from members.queries.directory import Directory
from members.queries.standings import standings_on, thresholds_on


class RosterTable(tables.Table):
    name = tables.Column(order_by="sort_name", linkify=lambda record: record["url"])
    status = tables.Column(order_by=("rank", "sort_name"))
    reason = tables.Column("Where things stand", order_by=("-run", "missed"))


class RosterFilter(Form):
    q = LineField(label="Name", required=False)
    status = forms.ChoiceField(
        required=False,
        choices={
            "": "All but the hidden",
            **{s.value: label for s, label in LABELS.items()},
            "all": "Everyone",
        },
    )
    on = DayField(label="As of", required=False)


def roster(request: Request) -> HttpResponseBase:
    form, people = RosterFilter(request.GET), Directory()
    wanted = filters(form)
    day, status, search = wanted["on"] or request.club.today, wanted["status"], wanted["q"] or ""
    limits, died = thresholds_on(day), deaths(people, day)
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
    return list_page(request, table, "roster", "members/roster.html", form=form, as_of=wanted["on"])
