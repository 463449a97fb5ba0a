"""Winnings and debts, read from the ledger."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from clubsite.common.formatting import folded
from ledger.engine.money import MoneyKind
from ledger.engine.settling import Due, combined, fewest_payments
from ledger.models import DayTotal, Payment, Plan, Transfer
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import open_nights


class Winnings(NamedTuple):
    name: str
    net: int
    items: list[int]


class Itemised(NamedTuple):
    headings: list[str]
    rows: list[Winnings]


def itemised(day: date, people: Directory) -> Itemised:
    """What each player won on a night, and from what, best first."""
    sums = Transfer.objects.filter(date=day).values_list("payer", "payee", "kind")
    by_person: dict[int, Counter[str]] = defaultdict(Counter)
    for payer, payee, kind, cents in sums.annotate(Sum("cents")):
        for person, change in ((payer, -cents), (payee, cents)):
            if person and kind != MoneyKind.PAYMENT:
                by_person[people.canonical_id(person)][kind] += change
    played = {person: items for person, items in by_person.items() if any(items.values())}
    kinds = [kind for kind in MoneyKind if any(items[kind] for items in played.values())]
    rows = [
        Winnings(people.name(person), items.total(), [items[kind] for kind in kinds])
        for person, items in played.items()
    ]
    return Itemised(
        [kind.heading for kind in kinds], sorted(rows, key=lambda row: (-row.net, folded(row.name)))
    )


def totals(people: Directory) -> dict[int, tuple[int, int]]:
    """Each person's cents won and cents received in payments, over all time."""
    sums: dict[int, tuple[int, int]] = {}
    by_record = DayTotal.objects.values_list("person").annotate(Sum("won"), Sum("received"))
    for person, won, received in by_record:
        before = sums.get(people.canonical_id(person), (0, 0))
        sums[people.canonical_id(person)] = (before[0] + int(won), before[1] + int(received))
    return sums


def payments_made() -> QuerySet[Payment]:
    """Those that someone made, and that still stand."""
    voided = Night.objects.voided()
    return Payment.objects.filter(state=Payment.State.PAID, part_of=None).exclude(night__in=voided)


def paid_by_day(records: Collection[int], first: date, last: date) -> Counter[date]:
    """What one person paid to others."""
    own = payments_made().filter(date__range=(first, last), payer__in=records)
    return Counter(dict(own.exclude(payee__in=records).values_list("date").annotate(Sum("cents"))))


def unsettled(night: Night, people: Directory) -> Counter[int]:
    """What each person is still owed for a night, after what was paid or carried over."""
    return unsettled_by_night([night], people)[night.id]


def unsettled_by_night(nights: Sequence[Night], people: Directory) -> dict[int, Counter[int]]:
    owed = {night.id: Counter[int]() for night in nights}
    on_date = {night.date: owed[night.id] for night in nights}
    totals = DayTotal.objects.filter(date__in=on_date).values_list("date", "person", "won")
    for day, person, won in totals:
        on_date[day][people.canonical_id(person)] += won
    dealt_with = Payment.objects.filter(night__in=nights).exclude(state=Payment.State.UNDONE)
    for night_id, *due in dealt_with.values_list("night", "payer", "payee", "cents"):
        owed[night_id].subtract(_effect([due], people))
    return owed


def balances(people: Directory) -> Counter[int]:
    """What each person is owed, open nights included."""
    return Counter({person: won - received for person, (won, received) in totals(people).items()})


def in_play(people: Directory) -> dict[date, Counter[int]]:
    """By date, what each open night adds to the balances. It is not owed until the night closes."""
    owed = unsettled_by_night(nights := open_nights(), people)
    return {night.date: owed[night.id] for night in nights}


def debts(people: Directory) -> Counter[int]:
    """What each person is owed across the club. A night counts once it is closed."""
    owed = balances(people)
    for amounts in in_play(people).values():
        owed.subtract(amounts)
    return owed


def unsettled_nights() -> dict[int, Night]:
    """Oldest first: those that are open, and those whose page still asks for money."""
    asking = Q(id__in=Plan.objects.exclude(night=None).values("night"), state=Night.State.CLOSED)
    nights = Night.objects.filter(asking | Q(state=Night.State.OPEN))
    return {night.id: night for night in nights.order_by("date")}


def carried(people: Directory) -> Counter[int]:
    """The part of each balance that no night asks for."""
    owed = balances(people)
    for amounts in unsettled_by_night(list(unsettled_nights().values()), people).values():
        owed.subtract(amounts)
    return owed


def outstanding(night: Night | None, people: Directory) -> Counter[int]:
    return unsettled(night, people) if night else debts(people)


def plan(night: Night | None, people: Directory, owed: Counter[int] | None = None) -> list[Due]:
    """The payments that settle a night, or with None the club. A plan under way is kept."""
    if owed is None:
        owed = outstanding(night, people)
    if not any(owed.values()):
        return []
    kept = Plan.objects.filter(night=night).first()
    lines = combined(Due(*line) for line in kept.lines) if kept else []
    # A line from someone who owes nothing is left over from before the balances changed.
    is_direct = all(owed[due.payer] < 0 < owed[due.payee] for due in lines)
    return lines if is_direct and _effect(lines, people) == owed else fewest_payments(owed)


def _effect(payments: Iterable[Sequence[int]], people: Directory) -> Counter[int]:
    received: Counter[int] = Counter()
    for payer, payee, cents in payments:
        received[people.canonical_id(payer)] -= cents
        received[people.canonical_id(payee)] += cents
    return received
