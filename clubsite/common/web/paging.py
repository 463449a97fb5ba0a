"""Paging by position, for lists too long to count or to skip through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from clubsite.common.web.access import Request
from clubsite.common.web.tables import PAGE_SIZE


@dataclass(frozen=True)
class Window:
    rows: list[Any]
    before: int | None
    after: int | None


def window(
    request: Request, parts: Sequence[QuerySet[Any]], field: str, *, descending: bool
) -> Window:
    """The page that `after=ID`, `before=ID` or `before=end` asks for, in (field, id) order.

    The list is the union of `parts`, each of which can be read in order from an index.
    """
    backwards = "before" in request.GET
    anchor = _anchor(parts[0], field, request.GET.get("before" if backwards else "after", ""))
    falling = descending != backwards
    sign, beyond = ("-", "lt") if falling else ("", "gt")
    found = {}
    for part in parts:
        if anchor:
            value, number = anchor
            past = Q(**{f"{field}__{beyond}": value}) | Q(**{f"id__{beyond}": number})
            part = part.filter(past, **{f"{field}__{beyond}e": value})
        for row in part.order_by(f"{sign}{field}", f"{sign}id")[: PAGE_SIZE + 1]:
            found[getattr(row, field), row.id] = row
    rows = [found[key] for key in sorted(found, reverse=falling)[:PAGE_SIZE]]
    behind = rows[0].id if anchor and rows else None
    ahead = rows[-1].id if len(found) > PAGE_SIZE else None
    if backwards:
        return Window(rows[::-1], ahead, behind)
    return Window(rows, behind, ahead)


def _anchor(part: QuerySet[Any], field: str, number: str) -> tuple[Any, int] | None:
    try:
        rows = part.model._default_manager.filter(id=number).values_list(field, "id")
    except (ValueError, ValidationError):
        return None
    anchor: tuple[Any, int] | None = rows.first()
    return anchor
