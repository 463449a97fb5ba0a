"""The record book's pages."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render

from clubsite.common.files import spreadsheets
from clubsite.common.web.access import Request
from clubsite.common.web.fields import DayField, Form, YearField
from clubsite.common.web.forms import filters
from clubsite.common.web.tables import list_page, wanted_export
from games.queries.tallies import EVENTS, RECORDS
from games.records import drawing, hall
from games.records.leaderboard import Span, by_year, head_to_head, leaderboard, years_on_record
from games.records.yearbook import yearbook
from games.views.record_tables import FeatTable, StandingsTable, YearsTable
from members.queries.directory import Directory


class SpanForm(Form):
    year = YearField(required=False)
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)


def _period(request: Request) -> tuple[Span, dict[str, Any]]:
    form = SpanForm(request.GET)
    year, since, until = filters(form).values()
    whole = Span.year(year) if year else Span()
    span = Span(since or whole.first, until or whole.last)
    one_year = None if since or until else year
    return span, year_links(year) | {"form": form, "is_range": since or until, "one_year": one_year}


def year_links(year: int | None) -> dict[str, Any]:
    years: Sequence[int] = years_on_record()
    at = years.index(year) if year in years else 0
    return {"year": year, "years": years[max(at - 1, 0) :][:3]}


def standings_page(request: Request) -> HttpResponseBase:
    span, context = _period(request)
    rows = leaderboard(span, Directory())
    context["has_results_only"] = any(row["results_only"] for row in rows)
    table = StandingsTable(rows, exclude=() if context["has_results_only"] else ["results_only"])
    return list_page(request, table, "standings", "games/records/standings.html", **context)


def charts(request: Request) -> HttpResponse:
    (span, context), people = _period(request), Directory()
    context["charts"] = drawing.trends(span, leaderboard(span, people), people)
    return render(request, "games/records/charts.html", context)


def hall_of_fame(request: Request) -> HttpResponse:
    people = Directory()
    context = {
        "records": hall.records(Span(), people) + hall.streaks(people),
        "events": hall.event_counts(Span()),
    }
    return render(request, "games/records/hall.html", context)


def feats(request: Request, kind: str) -> HttpResponseBase:
    if kind not in RECORDS | EVENTS:
        raise Http404
    table = FeatTable(hall.holding(kind), Directory())
    return list_page(
        request, table, kind, "games/records/feats.html", title=(RECORDS | EVENTS)[kind]
    )


def player(request: Request, number: int) -> HttpResponseBase:
    people = Directory()
    if number not in people:
        raise Http404
    person = people[number]
    rivals = head_to_head(person.id, people)
    if (kind := wanted_export(request)) and request.GET.get("of") == "rivals":
        rows = [(row["rival"].name, row["games"], row["wins"], row["losses"]) for row in rivals]
        head = ("Against", "Games", "Won", "They won")
        return spreadsheets.download([head, *rows], f"head-to-head-{person.id}", kind)
    own = [row for row in leaderboard(Span(), people) if row["id"] == person.id]
    return list_page(
        request,
        YearsTable(by_year(person.id)),
        f"form-{person.id}",
        "games/records/player.html",
        page_size=5,
        person=person,
        career=own[0] if own else None,
        chart=drawing.trends(Span(), own, people).get("winnings"),
        rivals=rivals,
    )


def yearbook_pdf(request: Request, year: int) -> HttpResponse:
    return yearbook(year, request.club.today).response(request.club)
