"""What everyone owes or is owed."""

from collections import Counter
from typing import Any

import django_tables2 as tables
from django.http import HttpResponseBase

from clubsite.common.formatting import dollars, folded
from clubsite.common.web.access import Request
from clubsite.common.web.tables import (
    GainColumn,
    MoneyColumn,
    list_page,
)
from ledger import queries
from ledger.views.paying import settling
from members.queries.directory import Directory


class DebtColumn(MoneyColumn):
    def render(self, value: int) -> str:
        return f"{'is owed' if value > 0 else 'owes'} {dollars(abs(value))}" if value else "square"


class BalanceTable(tables.Table):
    name = tables.Column(
        "Player", order_by="sort_name", linkify=("ledger:statement", [tables.A("id")])
    )
    owed = DebtColumn("Balance")
    in_play = GainColumn("Open night")
    won = GainColumn("Winnings")


def balances(request: Request) -> HttpResponseBase:
    people = Directory()
    totals, in_play = queries.totals(people), Counter[int]()
    owed = Counter({person: won - received for person, (won, received) in totals.items()})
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
        for person, (won, _) in totals.items()
        if owed[person] or not people[person].is_hidden
    ]
    card = settling(None, people, queries.plan(None, people, owed))
    rows.sort(key=lambda row: (-owed[row["id"]], row["sort_name"]))
    table = BalanceTable(rows, exclude=() if any(in_play.values()) else ("in_play",))
    return list_page(request, table, "balances", "ledger/balances.html", settling=card)
