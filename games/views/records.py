from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render

from clubsite.common.files import spreadsheets
from clubsite.common.formatting import folded
from clubsite.common.web.access import Request
from clubsite.common.web.forms import Day, Form, Line, Pick, filters
from clubsite.common.web.tables import list_page, wanted_export
from games.display import documents
from games.models import Feat, NightSummary
from games.queries.replay import counted_nights
from games.queries.tallies import EVENTS, RECORDS
from games.records import drawing, hall
from games.records.leaderboard import Span, by_year, head_to_head, standings, years_on_record
from games.records.tables import ArchiveTable, FeatTable, StandingsTable, YearsTable
from games.sheets import exporting
from members.models import Attendance, Night
from members.queries.directory import Directory
from members.queries.nights import open_nights


class YearField(forms.IntegerField):
    def __init__(self) -> None:
        widget = forms.NumberInput({"placeholder": "All"})
        super().__init__(min_value=1900, max_value=2999, required=False, widget=widget)


class SpanForm(Form):
    year = YearField()
    since = Day(label="From", required=False)
    until = Day(label="To", required=False)


class ArchiveForm(Form):
    year = YearField()
    event = forms.ChoiceField(choices={"": "Anything", **EVENTS}, required=False)
    q = Line(label="In the notes", required=False)

    def __init__(self, data: Any, people: Directory) -> None:
        super().__init__(data)
        self.fields["player"] = Pick(people.choices, "Anyone", required=False)


def _period(request: Request) -> tuple[Span, dict[str, Any]]:
    form = SpanForm(request.GET)
    year, since, until = filters(form).values()
    whole = Span.year(year) if year else Span()
    span = Span(since or whole.first, until or whole.last)
    return span, _year_links(year) | {"form": form, "is_range": since or until}


def _year_links(year: int | None) -> dict[str, Any]:
    years: Sequence[int] = years_on_record()
    at = years.index(year) if year in years else 0
    return {"year": year, "years": years[max(at - 1, 0) :][:3]}


def standings_page(request: Request) -> HttpResponseBase:
    span, context = _period(request)
    table = StandingsTable(standings(span, Directory()))
    return list_page(request, table, "standings", "records/standings.html", **context)


def charts(request: Request) -> HttpResponse:
    (span, context), people = _period(request), Directory()
    context["charts"] = drawing.trends(span, standings(span, people), people)
    return render(request, "records/charts.html", context)


def hall_of_fame(request: Request) -> HttpResponse:
    people = Directory()
    context = {
        "records": hall.records(Span(), people) + hall.streaks(people),
        "events": hall.event_counts(Span()),
    }
    return render(request, "records/hall.html", context)


def feats(request: Request, kind: str) -> HttpResponseBase:
    if kind not in RECORDS | EVENTS:
        raise Http404
    table = FeatTable(hall.holding(kind), Directory())
    return list_page(request, table, kind, "records/feats.html", title=(RECORDS | EVENTS)[kind])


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
    own = [row for row in standings(Span(), people) if row["id"] == person.id]
    return list_page(
        request,
        YearsTable(by_year(person.id)),
        f"form-{person.id}",
        "records/player.html",
        page_size=5,
        person=person,
        career=own[0] if own else None,
        chart=drawing.trends(Span(), own, people).get("winnings"),
        rivals=rivals,
    )


def archive(request: Request) -> HttpResponseBase:
    people = Directory()
    form = ArchiveForm(request.GET, people)
    wanted, nights = filters(form), NightSummary.objects.defer("notes").order_by("-date")
    if wanted["year"]:
        nights = nights.filter(date__range=Span.year(wanted["year"]))
    if wanted["player"]:
        came = Attendance.objects.filter(person__in=people.records_of(wanted["player"]))
        nights = nights.filter(night__in=came.values("night"))
    if wanted["event"]:
        nights = nights.filter(night__in=Feat.objects.filter(kind=wanted["event"]).values("night"))
    for word in folded(wanted["q"] or "").split():
        nights = nights.filter(notes__contains=word)
    if (kind := wanted_export(request)) and request.GET.get("of") == "sheets":
        return exporting.download(counted_nights().filter(id__in=nights.values("night")), kind)
    return list_page(
        request,
        ArchiveTable(nights, people),
        "nights",
        "records/archive.html",
        form=form,
        is_searching=any(wanted[name] for name in ("player", "event", "q")),
        still_open=open_nights(),
        voided=Night.objects.filter(state=Night.State.VOID).order_by("-date"),
        **_year_links(wanted["year"]),
    )


def yearbook(request: Request, year: int) -> HttpResponse:
    return documents.yearbook(year, request.club.today).response(request.club)
