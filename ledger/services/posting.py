"""Adding to the ledger. Nothing in it is ever changed or removed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from clubsite.common.totals import add_to_totals
from ledger.engine.money import MoneyKind
from ledger.models import DayTotal, Transfer


class Posting(NamedTuple):
    date: date
    source: str
    cause: str
    payer_id: int | None
    payee_id: int | None
    cents: int
    kind: str
    reverses_id: int | None = None


def post(days: Collection[date], sources: Collection[str], wanted: Iterable[Posting]) -> None:
    """Make these sources' transfers on these dates equal `wanted`, by reversals and new rows."""
    rows = Transfer.objects.filter(date__in=days, source__in=sources)
    stored = {number: Posting(*row) for number, *row in rows.values_list("id", *Posting._fields)}
    missing = Counter(wanted)
    reversals = []
    for number, posting in in_force(stored).items():
        if missing[posting]:
            missing[posting] -= 1
        else:
            reversals.append(reversal_of(number, posting))
    append([*reversals, *missing.elements()])


def in_force(postings: dict[int, Posting]) -> dict[int, Posting]:
    """Those that neither reverse nor are reversed."""
    undone = {posting.reverses_id for posting in postings.values()}
    return {n: p for n, p in postings.items() if p.reverses_id is None and n not in undone}


def reversal_of(number: int, posting: Posting) -> Posting:
    return posting._replace(
        payer_id=posting.payee_id, payee_id=posting.payer_id, reverses_id=number
    )


def append(postings: Sequence[Posting]) -> None:
    Transfer.objects.bulk_create(Transfer(**posting._asdict()) for posting in postings)
    _add_up(postings)


def _add_up(postings: Iterable[Posting]) -> None:
    add_to_totals(DayTotal, ["person_id", "date"], ["won", "received"], day_totals(postings))


def day_totals(postings: Iterable[Posting]) -> dict[tuple[int, date], list[int]]:
    """Cents won and cents received, by person and date."""
    totals: dict[tuple[int, date], list[int]] = defaultdict(lambda: [0, 0])
    for posting in postings:
        column = posting.kind == MoneyKind.PAYMENT
        if posting.payer_id:
            totals[posting.payer_id, posting.date][column] -= posting.cents
        if posting.payee_id:
            totals[posting.payee_id, posting.date][column] += posting.cents
    return totals


def rebuild_totals() -> None:
    DayTotal.objects.all().delete()
    rows = Transfer.objects.order_by("date").values_list(*Posting._fields).iterator()
    while batch := [Posting(*row) for row in islice(rows, 10_000)]:
        _add_up(batch)
