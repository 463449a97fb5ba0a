"""Lists that sort, page and export."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from inspect import signature
from typing import Any
from urllib.parse import urlencode

import django_tables2 as tables
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django_tables2.columns import BoundColumn

from clubsite.common.files import spreadsheets
from clubsite.common.formatting import dollars, short_date, signed
from clubsite.common.web.access import Request

PAGE_SIZE = 15


def link(url: str, text: str) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)


def as_dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


class Number(tables.Column):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, initial_sort_descending=True, **kwargs)


class Money(Number):
    def render(self, value: int) -> str:
        return dollars(value)

    def value(self, value: int) -> Decimal:
        return as_dollars(value)


class Gain(Money):
    def render(self, value: int) -> str:
        return signed(value)


class Percent(Number):
    def render(self, value: float) -> str:
        return f"{value:.0%}"

    def value(self, value: float) -> float:
        return round(value, 4)


class NightDate(tables.Column):
    def render(self, value: date) -> str:
        return link(f"/nights/{value}/", short_date(value))

    def value(self, value: date) -> date:
        return value


class Table(tables.Table):
    """Its body is joined here: the library's own loop inspects a signature for every cell."""

    def headings(self) -> Iterator[tuple[str, str, str, str]]:
        """Each column's heading, the sort that a tap asks for, its style and its present order."""
        for column in self.columns:
            alias, order = column.order_by_alias, ""
            if column.is_ordered:
                order = "descending" if alias.is_descending else "ascending"
            style = "number" if isinstance(column.column, Number) else ""
            yield column.header, alias.next if column.orderable else "", style, order

    def body(self) -> SafeString:
        records = [row.record for row in self.paginated_rows]
        columns = [_cells(column, records) for column in self.columns]
        return mark_safe("".join(f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True)))


def _cells(column: BoundColumn, records: list[Any]) -> Iterator[str]:
    """A column's `render` takes either the `value` or the whole `record`."""
    takes_record = "record" in signature(column.render).parameters
    start = '<td class="number">' if isinstance(column.column, Number) else "<td>"
    for record in records:
        value = column.accessor.resolve(record)
        is_empty = value in column.column.empty_values
        shown = column.default if is_empty else column.render(record if takes_record else value)
        yield f"{start}{conditional_escape(shown)}</td>"


def query_without(request: Request, *names: str) -> str:
    """The page's other parameters, ready for one more to be added."""
    kept = [(name, value) for name, value in request.GET.items() if name not in names]
    return f"{urlencode(kept)}&" if kept else ""


def wanted_export(request: Request) -> str | None:
    kind = request.GET.get("export")
    return kind if kind in spreadsheets.FORMATS else None


def list_page(
    request: Request,
    table: Table,
    export_name: str,
    template: str,
    page_size: int = PAGE_SIZE,
    **context: Any,
) -> HttpResponseBase:
    sort = request.GET.get("sort", "")
    if sort.removeprefix("-") in table.columns.names():
        table.order_by = sort
    if kind := wanted_export(request):
        return spreadsheets.download(table.as_values(), export_name, kind)
    table.paginator = Paginator(table.rows, page_size)
    table.page = table.paginator.get_page(request.GET.get("page"))
    context |= {"table": table, "page": table.page, "query": query_without(request, "sort", "page")}
    return render(request, template, context)
