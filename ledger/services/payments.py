"""Settling up."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date

from django.db.models import Q

from clubsite.common.formatting import dollars
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from ledger import queries
from ledger.engine.allocation import NightAccount, counted_on_nights
from ledger.engine.money import MoneyKind
from ledger.engine.settling import Due, combined, offsets
from ledger.models import Payment, Plan
from ledger.services import posting
from ledger.services.posting import Posting
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import presence


def posting_for(payment: Payment) -> Posting:
    key = _source(payment)
    sides = (payment.payer_id, payment.payee_id)
    return Posting(payment.date, key, key, *sides, payment.cents, MoneyKind.PAYMENT)


def new_payments(night: Night | None, day: date, dues: Sequence[Due], state: str) -> list[Payment]:
    return [
        Payment(night=night, date=day, payer_id=payer, payee_id=payee, cents=cents, state=state)
        for payer, payee, cents in dues
    ]


def store(payments: Sequence[Payment]) -> Sequence[Payment]:
    Payment.objects.bulk_create(payments)
    posting.append([posting_for(p) for p in payments if p.state == Payment.State.PAID])
    return payments


@writing()
def settle(
    who: str, night: Night | None, today: date, dues: Sequence[Due], state: str
) -> list[Payment]:
    """Mark lines of a night's plan, or with None the club's, as paid or carried over."""
    people = Directory()
    if night:
        night.refresh_from_db()
        if not night.is_closed:
            raise Refusal("A night is settled once it is closed.")
    current = queries.plan(night, people)
    if not dues or len(set(dues)) < len(dues) or not set(dues) <= set(current):
        raise Refusal(
            "That was already settled, or the amounts have changed. Here is what is left."
        )
    made = [
        _record(night, night.date, due, state, people)
        if night
        # The ledger's lines leave open nights out, so paying one must too.
        else _pay_on_the_ledger(today, due, people, may_be_for_tonight=False)
        for due in dues
    ]
    log(who, words(made, people), night.id if night else None)
    return made


@writing()
def pay(who: str, today: date, due: Due, night: Night | None = None) -> Payment:
    """Record a payment of any amount: for a night, or else for whatever the payer owes."""
    people = Directory()
    due = Due(people.canonical_id(due.payer), people.canonical_id(due.payee), due.cents)
    if due.payer == due.payee:
        raise Refusal("A payment takes two different people.", "payee")
    if night:
        payment = _record(night, night.date, due, Payment.State.PAID, people)
    else:
        payment = _pay_on_the_ledger(today, due, people, may_be_for_tonight=True)
    log(who, words([payment], people), night.id if night else None)
    return payment


def _pay_on_the_ledger(
    today: date, due: Due, people: Directory, *, may_be_for_tonight: bool
) -> Payment:
    nights = queries.unsettled_nights()
    accounts = {
        key: NightAccount(
            queries.unsettled(each, people), presence(each, people).keys(), each.is_open
        )
        for key, each in nights.items()
        if may_be_for_tonight or not each.is_open
    }
    # The debts move to the ledger first, so that the payment finds them under the right records.
    parts = [
        _record(nights[key], nights[key].date, part, Payment.State.CARRIED, people)
        for key, part in counted_on_nights(due, queries.carried(people), accounts)
    ]
    payment = _record(None, today, due, Payment.State.PAID, people)
    Payment.objects.filter(id__in=[part.id for part in parts]).update(part_of=payment)
    return payment


def _record(night: Night | None, day: date, due: Due, state: str, people: Directory) -> Payment:
    """Store a payment under the records that hold the debt, so that it outlasts a separation."""
    lines = _lines(night, people)
    payers, payees = people.records_of(due.payer), people.records_of(due.payee)
    is_merged = len(payers) + len(payees) > 2
    owed = queries.outstanding(night, Directory(as_if_unmerged=True)) if is_merged else Counter()
    own = Due(min(payers, key=owed.__getitem__), max(payees, key=owed.__getitem__), due.cents)
    (payment,) = store(new_payments(night, day, [own], state))
    owed.update({own.payer: own.cents, own.payee: -own.cents})
    for records in (payers, payees):
        squaring = new_payments(night, day, offsets({r: owed[r] for r in records}), state)
        for part in squaring:
            part.part_of = payment
        store(squaring)
    _revise(night, [*lines, due._replace(cents=-due.cents)], people)
    return payment


@writing()
def undo(who: str, payment: Payment) -> None:
    """Take back a payment, or bring a carried debt back to its night."""
    payment.refresh_from_db()
    people = Directory()
    if payment.state == Payment.State.UNDONE:
        raise Refusal("That was taken back already.")
    if payment.part_of_id:
        raise Refusal("That is part of another payment, and is taken back with it.")
    sides = [payment.payer_id, payment.payee_id]
    paid_since = Payment.objects.filter(
        Q(payer__in=sides) | Q(payee__in=sides),
        night=None,
        state=Payment.State.PAID,
        id__gt=payment.id,
    )
    if payment.state == Payment.State.CARRIED and paid_since.exists():
        raise Refusal("Payments on the ledger may have counted this debt since. Undo those first.")
    log(who, f"Taken back: {lines_in_words([payment], people)}.", payment.night_id)
    _take_back(payment, people)


def _take_back(payment: Payment, people: Directory) -> None:
    lines = _lines(payment.night, people)
    payment.state = Payment.State.UNDONE
    payment.save()
    posting.post([payment.date], [_source(payment)], [])
    _revise(payment.night, [*lines, due_of(payment, people)], people)
    for part in Payment.objects.filter(part_of=payment):
        _take_back(part, people)


def _lines(night: Night | None, people: Directory) -> list[Due]:
    return queries.plan(night, people) if night is None or night.is_closed else []


def _revise(night: Night | None, lines: Sequence[Due], people: Directory) -> None:
    """Keep a plan under way as it is but for one line, unless that no longer settles it."""
    _keep(night, combined(lines))
    _keep(night, _lines(night, people))


def follow_nights(nights: Sequence[Night], days: Collection[date], people: Directory) -> None:
    """Keep these nights' payments with them through a move or a void, and note what is left."""
    by_id = {night.id: night for night in nights}
    own, wanted = list(Payment.objects.filter(night__in=nights)), []
    for payment in own:
        night = by_id[payment.night_id or 0]
        if payment.date != night.date:
            payment.date = night.date
            payment.save()
        if payment.state == Payment.State.PAID and not night.is_void:
            wanted.append(posting_for(payment))
    posting.post(days, [_source(payment) for payment in own], wanted)
    draw_up(nights, people)


def draw_up(nights: Sequence[Night], people: Directory) -> None:
    by_id = {night.id: night for night in nights}
    owed = queries.unsettled_by_night([night for night in nights if night.is_closed], people)
    asking = {key: queries.plan(by_id[key], people, left) for key, left in owed.items()}
    Plan.objects.filter(night__in=nights).delete()
    Plan.objects.bulk_create(Plan(night_id=key, lines=dues) for key, dues in asking.items() if dues)


def _keep(night: Night | None, dues: Sequence[Due]) -> None:
    Plan.objects.filter(night=night).delete()
    if dues:
        Plan.objects.create(night=night, lines=dues)


def _source(payment: Payment) -> str:
    return f"payment-{payment.id}"


def due_of(payment: Payment, people: Directory) -> Due:
    return Due(
        people.canonical_id(payment.payer_id), people.canonical_id(payment.payee_id), payment.cents
    )


def words(made: Sequence[Payment], people: Directory) -> str:
    verb = "Carried over" if made[0].state == Payment.State.CARRIED else "Paid"
    return f"{verb}: {lines_in_words(made, people)}."


def lines_in_words(made: Sequence[Payment], people: Directory) -> str:
    return "; ".join(
        f"{people.name(p.payer_id)} to {people.name(p.payee_id)}, {dollars(p.cents)}" for p in made
    )
