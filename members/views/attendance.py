"""The attendance grid, and changing one of its cells."""

from datetime import date
from typing import Any

from django import forms
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.files import spreadsheets
from clubsite.common.formatting import long_date
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import DayField, Form, LineField
from clubsite.common.web.forms import filters, form_page, posted, valid
from clubsite.common.web.submissions import done, undo_by
from clubsite.common.web.tables import wanted_export
from members.display.roster_changes import roster_changes
from members.engine.standing import Roll
from members.models import Night
from members.queries import standings
from members.queries.directory import Directory
from members.queries.nights import night_on, presence
from members.queries.standings import excused_on
from members.services import attendance, gaps
from members.views.night_view import night_view

_SIGNS = {"present": "●", "excused": "E", "absent": "–"}


class CellForm(Form):
    reason = LineField(label="Reason, if excused", required=False)


class YearForm(Form):
    year = forms.IntegerField(min_value=1900, max_value=2999, required=False)


def grid(request: Request) -> HttpResponseBase:
    everyone, today = Directory(), request.club.today
    days = Night.objects.counted().values_list("date", flat=True)
    year = (
        filters(YearForm(request.GET))["year"]
        or (days.filter(date__lte=today).last() or today).year
    )
    first, last = date(year, 1, 1), date(year, 12, 31)
    rolls = standings.rolls(first, last, everyone)
    columns = everyone.short_names(
        everyone.pick_list({p for roll in rolls for p in roll.present}, first)
    )
    if kind := wanted_export(request):
        rows = [[roll.date, *(roll.mark(person) for person in columns)] for roll in rolls]
        head = ["Night", *map(everyone.name, columns)]
        return spreadsheets.download([head, *rows], f"attendance-{year}", kind)
    oldest = days.first()
    context = {
        "year": year,
        "earlier": days.filter(date__lt=first).last(),
        "later": days.filter(date__gt=last).first(),
        "columns": [
            (everyone[p].url, name, sum(p in r.present for r in rolls))
            for p, name in columns.items()
        ],
        "after_the_first": [
            r.date for r in reversed(rolls) if r.date != oldest and not r.follows_gap
        ]
        if request.visitor.is_secretary
        else [],
        "rows": [_row(roll, columns) for roll in reversed(rolls)],
    }
    return render(request, "members/grid.html", context)


def _row(roll: Roll, columns: dict[int, str]) -> dict[str, Any]:
    marks = {person: roll.mark(person) for person in columns}
    return {
        "date": roll.date,
        "label": f"{roll.date:%b} {roll.date.day}",
        "counts": roll.counts,
        "follows_gap": roll.follows_gap,
        "cells": [
            (person, name, marks[person], _SIGNS[marks[person]]) for person, name in columns.items()
        ],
    }


@night_view(Role.MEMBER)
def cell(request: Request, night: Night, person: int) -> HttpResponse:
    """One cell of the attendance grid."""
    who, people = request.visitor.name, Directory()
    if person not in people or night.is_void:
        raise Http404
    ref, day = people[person], night.date
    old_reason = excused_on([day], people)[0].get(ref.id, "")
    form = CellForm(posted(request), initial={"reason": old_reason})

    def save(data: dict[str, Any]) -> HttpResponse:
        said = attendance.mark(who, night, ref.id, request.POST.get("mark", ""), data["reason"])
        return done(
            request,
            said,
            reverse("members:grid", query={"year": day.year}, fragment=f"night-{day}"),
        )

    mark = "present" if ref.id in presence(night, people) else "excused" if old_reason else "absent"
    title = f"{ref.name}, {long_date(day)}"
    rests_on = {f"{ref.name} was marked {mark} while this page was open.": (mark, old_reason)}
    return form_page(
        request,
        form,
        save,
        "members/cell.html",
        rests_on=rests_on,
        title=title,
        mark=mark,
        night=night,
    )


class GapForm(Form):
    date = DayField(label="The night after the gap")
    is_gap = forms.NullBooleanField()


@allow(Role.SECRETARY)
@require_POST
def gap(request: Request) -> HttpResponse:
    day, is_gap = valid(GapForm(request.POST)).values()
    if (night := night_on(day)) is None:
        raise Refusal(f"There is no night on {long_date(day)} any more.")
    people, was = Directory(), gaps.as_said(night)
    before = standings.standings_on(date.max, people)
    said = gaps.set_gap(request.visitor.name, night, is_gap)
    changes = roster_changes(before, standings.standings_on(date.max, people), people.all_names)
    return done(
        request,
        " ".join([said, *(change.words for change in changes)]),
        reverse("members:grid", query={"year": day.year}),
        undo=undo_by(request.path, date=day, is_gap=str(was)),
        subject=f"gap-{night.id}",
    )
