"""The list of nights."""

import django_filters
import django_tables2 as tables
from django.db.models import QuerySet
from django.http import HttpResponseBase

from clubsite.common.formatting import folded, listed
from clubsite.common.web.access import Request
from clubsite.common.web.filtering import ListFilter, WordsFilter, YearFilter
from clubsite.common.web.tables import DayColumn, GainColumn, NumberColumn, list_page, wanted_export
from games.models import Feat, NightSummary
from games.queries.tallies import EVENTS
from games.sheets import exporting
from games.views.record_tables import TableOfPeople
from games.views.records import year_links
from members.models import Attendance, Night
from members.queries.directory import Directory
from members.queries.nights import open_nights

Summaries = QuerySet[NightSummary]


class ArchiveFilter(ListFilter):
    year = YearFilter("date", "year", label="Year")
    event = django_filters.ChoiceFilter(
        label="Event", empty_label="Anything", choices=list(EVENTS.items()), method="by_event"
    )
    q = WordsFilter(label="In the notes", method="by_words")
    player = django_filters.ChoiceFilter(label="Player", empty_label="Anyone", method="by_player")

    def __init__(self, request: Request, people: Directory) -> None:
        super().__init__(request.GET, NightSummary.objects.defer("notes").order_by("-date"))
        self.people = people
        self.filters["player"].extra["choices"] = list(people.choices.items())

    def by_event(self, nights: Summaries, _: str, kind: str) -> Summaries:
        return nights.filter(night__in=Feat.objects.filter(kind=kind).values("night"))

    def by_words(self, nights: Summaries, _: str, words: str) -> Summaries:
        for word in folded(words).split():
            nights = nights.filter(notes__contains=word)
        return nights

    def by_player(self, nights: Summaries, _: str, player: str) -> Summaries:
        came = Attendance.objects.filter(person__in=self.people.records_of(int(player)))
        return nights.filter(night__in=came.values("night"))


class ArchiveTable(TableOfPeople):
    date = DayColumn(
        "Night", initial_sort_descending=True, linkify=("games:night", [tables.A("date")])
    )
    leaders = tables.Column("Best", orderable=False, empty_values=([],))
    leader_cents = GainColumn("Won", order_by=("leader_cents", "date"))
    games = NumberColumn(order_by=("games", "date"))
    hands = NumberColumn(order_by=("hands", "date"))
    buy_ins = NumberColumn("Buy-ins", order_by=("buy_ins", "date"))

    def render_leaders(self, value: list[int]) -> str:
        return listed(map(self.people.name, value))


def archive(request: Request) -> HttpResponseBase:
    people = Directory()
    found = ArchiveFilter(request, people)
    if (kind := wanted_export(request)) and request.GET.get("of") == "sheets":
        return exporting.download(
            Night.objects.counted().filter(id__in=found.qs.values("night")), kind
        )
    year = found.wanted("year")
    return list_page(
        request,
        ArchiveTable(found.qs, people),
        "nights",
        "games/records/archive.html",
        heading=f"Nights of {year}" if year else "Nights",
        form=found.form,
        is_searching=any(map(found.wanted, ("player", "event", "q"))),
        still_open=open_nights(),
        voided=Night.objects.voided().order_by("-date"),
        **year_links(year),
    )
