"""Balances, a person's statement, and every transfer."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpResponseBase
from django.shortcuts import render

from clubsite.common.files import spreadsheets
from clubsite.common.formatting import folded
from clubsite.common.web.access import Request
from clubsite.common.web.forms import filters
from clubsite.common.web.paging import window
from clubsite.common.web.tables import PAGE_SIZE, as_dollars, list_page, wanted_export
from ledger import queries
from ledger.forms import TransferFilter
from ledger.models import DayTotal, Transfer
from ledger.tables import BalanceTable, StatementTable, TransferTable
from ledger.views.paying import settling
from members.queries.directory import Directory


def balances(request: Request) -> HttpResponseBase:
    people = Directory()
    owed, in_play = queries.balances(people), Counter[int]()
    for amounts in queries.in_play(people).values():
        in_play.update(amounts)
    owed.subtract(in_play)
    rows: list[dict[str, Any]] = [
        {
            "id": person,
            "name": people.name(person),
            "sort_name": folded(people.name(person)),
            "owed": owed[person],
            "in_play": in_play[person],
            "won": won,
        }
        for person, (won, _) in queries.totals(people).items()
        if owed[person] or not people[person].is_hidden
    ]
    card = settling(None, people, queries.plan(None, people, owed))
    rows.sort(key=lambda row: (-owed[row["id"]], row["sort_name"]))
    table = BalanceTable(rows, exclude=() if any(in_play.values()) else ("in_play",))
    return list_page(request, table, "balances", "ledger/balances.html", settling=card)


def statement(request: Request, number: int) -> HttpResponseBase:
    """A line a day, newest first, each with the balance after it."""
    people = Directory()
    if number not in people:
        raise Http404
    person = people[number]
    own = DayTotal.objects.filter(person__in=people.records_of(number))
    days = own.values_list("date").annotate(Sum("won"), Sum("received"))
    won, received = queries.totals(people).get(person.id, (0, 0))

    in_play = {day: owed[person.id] for day, owed in queries.in_play(people).items()}

    def with_balances(rows: Iterable[Any], balance: int) -> Iterator[dict[str, Any]]:
        for day, gain, taken in rows:
            yield {
                "person": person.id,
                "date": day,
                "won": gain,
                "paid": max(0, -taken),
                "received": max(0, taken),
                "balance": balance - sum(cents for on, cents in in_play.items() if on <= day),
                "is_open": day in in_play,
            }
            balance -= gain - taken

    if kind := wanted_export(request):
        table = StatementTable(list(with_balances(days.order_by("-date"), won - received)))
        return spreadsheets.download(table.as_values(), f"statement-{person.id}", kind)
    count = own.aggregate(days=Count("date", distinct=True))["days"]
    page = Paginator(range(count), PAGE_SIZE).get_page(request.GET.get("page"))
    start, end = max(page.start_index() - 1, 0), page.end_index()
    # Reading from the nearer end keeps the last page as quick as the first.
    if start <= count - end:
        rows = list(days.order_by("-date")[:end])
        balance = won - received - sum(gain - taken for _, gain, taken in rows[:start])
        rows = rows[start:]
    else:
        rows = list(days.order_by("date")[: count - start])[::-1]
        balance = sum(gain - taken for _, gain, taken in rows)
        rows = rows[: end - start]
    table = StatementTable(list(with_balances(rows, balance)))
    context = {"table": table, "page": page, "person": person, "won": won}
    context |= {"in_play": sum(in_play.values()), "owed": won - received - sum(in_play.values())}
    return render(request, "ledger/statement.html", context)


def transfers(request: Request) -> HttpResponseBase:
    people = Directory()
    form = TransferFilter(request.GET, people)
    wanted = filters(form)
    lookups = {"kind": wanted["kind"], "date__gte": wanted["since"], "date__lte": wanted["until"]}
    found = Transfer.objects.filter(**{key: value for key, value in lookups.items() if value})
    records = people.records_of(wanted["person"]) if wanted["person"] else []
    oldest_first = request.GET.get("sort") == "date"

    def row(transfer: Any) -> dict[str, Any]:
        kind = Transfer.KINDS[transfer.kind]
        return {
            "date": transfer.date,
            "payer": people.name(transfer.payer_id) if transfer.payer_id else "Kitty",
            "payee": people.name(transfer.payee_id) if transfer.payee_id else "Kitty",
            "cents": transfer.cents,
            "kind": f"{kind} taken back" if transfer.reverses_id else kind,
            "cause": transfer.cause,
        }

    if kind := wanted_export(request):
        if records:
            found = found.filter(Q(payer__in=records) | Q(payee__in=records))
        spreadsheets.check_room(kind, found.count())
        ordered = found.order_by(*(("date", "id") if oldest_first else ("-date", "-id")))
        # Streamed past django-tables2, which would hold millions of rows at once.
        lines = (
            (r["date"], r["payer"], r["payee"], as_dollars(r["cents"]), r["kind"])
            for r in map(row, ordered.values_list(named=True).iterator())
        )
        return spreadsheets.download(chain(TransferTable([]).as_values(), lines), "transfers", kind)
    sides = [found.filter(**{side: record}) for side in ("payer", "payee") for record in records]
    shown = window(request, sides or [found], "date", descending=not oldest_first)
    table = TransferTable([row(transfer) for transfer in shown.rows])
    context = {"table": table, "window": shown, "form": form, "oldest_first": oldest_first}
    return render(request, "ledger/transfers.html", context)
