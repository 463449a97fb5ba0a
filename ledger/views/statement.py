"""One person's money, a line a day."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

import django_tables2 as tables
from django.db.models import Count, Sum
from django.http import Http404, HttpResponseBase
from django.urls import reverse
from django_tables2.data import TableListData

from clubsite.common.formatting import short_date
from clubsite.common.web.access import Request
from clubsite.common.web.tables import DayColumn, GainColumn, MoneyColumn, list_page
from ledger import queries
from ledger.models import DayTotal
from members.queries.directory import Directory


class StatementLine(NamedTuple):
    person: int
    date: date
    is_open: bool
    won: int
    paid: int
    received: int
    balance: int

    def get_absolute_url(self) -> str:
        wanted: dict[str, Any] = {"person": self.person, "since": self.date, "until": self.date}
        return reverse("ledger:transfers", query=wanted)


class Statement:
    """The lines, newest first, each with the balance after it. A page reads only its part."""

    def __init__(self, person: int, people: Directory) -> None:
        own = DayTotal.objects.filter(person__in=people.records_of(person))
        self.person, self.records = person, people.records_of(person)
        self.days = own.values_list("date").annotate(Sum("won"), Sum("received"))
        self.length: int = own.aggregate(days=Count("date", distinct=True))["days"]
        self.won, self.received = queries.totals(people).get(person, (0, 0))
        self.open_nights = {day: owed[person] for day, owed in queries.in_play(people).items()}
        self.in_play = sum(self.open_nights.values())
        self.balance = self.won - self.received - self.in_play

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[StatementLine]:
        return iter(self[:])

    def __getitem__(self, part: slice) -> list[StatementLine]:
        start, end, _ = part.indices(self.length)
        # Reading from the nearer end keeps the last page as quick as the first.
        if start <= self.length - end:
            rows = list(self.days.order_by("-date")[:end])
            balance = self.won - self.received - sum(won - taken for _, won, taken in rows[:start])
            rows = rows[start:]
        else:
            rows = list(self.days.order_by("date")[: self.length - start])[::-1]
            balance = sum(won - taken for _, won, taken in rows)
        rows, lines = rows[: end - start], []
        paid = queries.paid_by_day(self.records, rows[-1][0], rows[0][0]) if rows else Counter()
        for day, won, taken in rows:
            apart = sum(cents for night, cents in self.open_nights.items() if night <= day)
            money = (won, paid[day], paid[day] + taken, balance - apart)
            lines.append(StatementLine(self.person, day, day in self.open_nights, *money))
            balance -= won - taken
        return lines


class StatementTable(tables.Table):
    date = DayColumn("Date", linkify=lambda record: record.get_absolute_url())
    won = GainColumn("Won")
    paid = MoneyColumn("Paid")
    received = MoneyColumn("Received")
    balance = GainColumn("Balance")

    class Meta:
        orderable = False

    def render_date(self, record: StatementLine) -> str:
        return short_date(record.date) + ", still open" * record.is_open

    def value_date(self, record: StatementLine) -> object:
        return record.date


def statement(request: Request, number: int) -> HttpResponseBase:
    people = Directory()
    if number not in people:
        raise Http404
    person = people[number]
    lines = Statement(person.id, people)
    table, name = StatementTable(TableListData(lines)), f"statement-{person.id}"
    return list_page(request, table, name, "ledger/statement.html", person=person, statement=lines)
