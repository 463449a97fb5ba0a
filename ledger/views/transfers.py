"""Every transfer."""

from itertools import chain
from typing import Any

import django_filters
import django_tables2 as tables
from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from clubsite.common.files import spreadsheets
from clubsite.common.web.access import Request
from clubsite.common.web.filtering import DayFilter, ListFilter
from clubsite.common.web.paging import window
from clubsite.common.web.tables import DayColumn, MoneyColumn, as_dollars, wanted_export
from ledger.engine.money import MONEY_LABELS
from ledger.models import Transfer
from members.queries.directory import Directory


class TransferFilter(ListFilter):
    person = django_filters.ChoiceFilter(label="Person", empty_label="Anyone", method="by_person")
    kind = django_filters.ChoiceFilter(
        label="For", empty_label="Anything", choices=list(MONEY_LABELS.items())
    )
    since = DayFilter("date", "gte", label="From")
    until = DayFilter("date", "lte", label="To")

    def __init__(self, request: Request, people: Directory) -> None:
        super().__init__(request.GET, Transfer.objects.all())
        self.people = people
        self.filters["person"].extra["choices"] = list(people.choices.items())

    def by_person(self, found: QuerySet[Transfer], _: str, person: str) -> QuerySet[Transfer]:
        records = self.people.records_of(int(person))
        return found.filter(Q(payer__in=records) | Q(payee__in=records))

    def in_parts(self) -> list[QuerySet[Transfer]]:
        """The same rows, split so that each part can be read in order from one index."""
        records = self.people.records_of(int(person)) if (person := self.wanted("person")) else []
        sides = [{side: record} for side in ("payer", "payee") for record in records]
        return [self.qs.filter(**side) for side in sides] or [self.qs]


def _trace(record: dict[str, Any]) -> str:
    return reverse("games:trace", args=record["cause"].split("-"))


class TransferTable(tables.Table):
    date = DayColumn("Date")
    payer = tables.Column("From")
    payee = tables.Column("To")
    cents = MoneyColumn("Amount")
    kind = tables.Column("For", linkify=_trace)

    class Meta:
        orderable = False


def _row(transfer: Any, people: Directory) -> dict[str, Any]:
    kind = MONEY_LABELS[transfer.kind]
    return {
        "date": transfer.date,
        "payer": people.name(transfer.payer_id) if transfer.payer_id else "Kitty",
        "payee": people.name(transfer.payee_id) if transfer.payee_id else "Kitty",
        "cents": transfer.cents,
        "kind": f"{kind} taken back" if transfer.reverses_id else kind,
        "cause": transfer.cause,
    }


def transfers(request: Request) -> HttpResponseBase:
    people = Directory()
    found, oldest_first = TransferFilter(request, people), request.GET.get("sort") == "date"
    if kind := wanted_export(request):
        spreadsheets.check_room(kind, found.qs.count())
        ordered = found.qs.order_by(*(("date", "id") if oldest_first else ("-date", "-id")))
        # Streamed past django-tables2, which would hold millions of rows at once.
        rows = (_row(transfer, people) for transfer in ordered.values_list(named=True).iterator())
        lines = (
            (r["date"], r["payer"], r["payee"], as_dollars(r["cents"]), r["kind"]) for r in rows
        )
        return spreadsheets.download(chain(TransferTable([]).as_values(), lines), "transfers", kind)
    shown = window(request, found.in_parts(), "date", descending=not oldest_first)
    table = TransferTable([_row(transfer, people) for transfer in shown.rows])
    context = {"table": table, "window": shown, "form": found.form, "oldest_first": oldest_first}
    return render(request, "ledger/transfers.html", context)
