from typing import Any

import django_tables2 as tables

from clubsite.common.formatting import dollars, short_date
from clubsite.common.web.tables import Gain, Money, NightDate, Table, link


class Debt(Money):
    def render(self, value: int) -> str:
        return f"{'is owed' if value > 0 else 'owes'} {dollars(abs(value))}" if value else "square"


class BalanceTable(Table):
    name = tables.Column("Player", order_by="sort_name")
    owed = Debt("Balance")
    in_play = Gain("Open night")
    won = Gain("Winnings")

    def render_name(self, record: dict[str, Any]) -> str:
        return link(f"/ledger/people/{record['id']}/", record["name"])

    def value_name(self, value: str) -> str:
        return value


class StatementTable(Table):
    date = NightDate("Date")
    won = Gain("Won")
    paid = Money("Paid")
    received = Money("Received")
    balance = Gain("Balance")

    def render_date(self, record: dict[str, Any]) -> str:
        day = record["date"]
        query = f"person={record['person']}&since={day}&until={day}"
        return link(
            f"/ledger/transfers/?{query}", short_date(day) + ", still open" * record["is_open"]
        )

    def value_date(self, record: dict[str, Any]) -> Any:
        return record["date"]

    class Meta:
        orderable = False


class TransferTable(Table):
    date = NightDate("Date")
    payer = tables.Column("From")
    payee = tables.Column("To")
    cents = Money("Amount")
    kind = tables.Column("For")

    def render_date(self, record: dict[str, Any]) -> str:
        return short_date(record["date"])

    def render_kind(self, record: dict[str, Any]) -> str:
        return link(f"/trace/{record['cause']}/", record["kind"])

    class Meta:
        orderable = False
