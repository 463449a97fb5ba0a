"""Lists that sort, page and export."""

from datetime import date
from decimal import Decimal
from typing import Any

import django_tables2 as tables
from django.http import HttpResponseBase
from django.shortcuts import render

from clubsite.common.files import spreadsheets
from clubsite.common.formatting import dollars, short_date, signed
from clubsite.common.web.access import Request

PAGE_SIZE = 15


def as_dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


class NumberColumn(tables.Column):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        attrs = {"cell": {"class": "number"}}
        super().__init__(*args, initial_sort_descending=True, attrs=attrs, **kwargs)


class MoneyColumn(NumberColumn):
    def render(self, value: int) -> str:
        return dollars(value)

    def value(self, value: int) -> Decimal:
        return as_dollars(value)


class GainColumn(MoneyColumn):
    def render(self, value: int) -> str:
        return signed(value)


class PercentColumn(NumberColumn):
    def render(self, value: float) -> str:
        return f"{value:.0%}"

    def value(self, value: float) -> float:
        return round(value, 4)


class DayColumn(tables.Column):
    def render(self, value: date) -> str:
        return short_date(value)

    def value(self, value: date) -> date:
        return value


def wanted_export(request: Request) -> str | None:
    kind = request.GET.get("export")
    return kind if kind in spreadsheets.FORMATS else None


def list_page(
    request: Request,
    table: tables.Table,
    export_name: str,
    template: str,
    page_size: int = PAGE_SIZE,
    **context: Any,
) -> HttpResponseBase:
    # Paged apart, because RequestConfig would let an address ask for any page size.
    if table.orderable:
        tables.RequestConfig(request, paginate=False).configure(table)
    if kind := wanted_export(request):
        return spreadsheets.download(table.as_values(), export_name, kind)
    table.paginate(per_page=page_size)
    table.page = table.paginator.get_page(request.GET.get("page"))
    return render(request, template, context | {"table": table, "page": table.page})
