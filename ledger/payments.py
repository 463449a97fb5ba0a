"""Settling up."""

from collections.abc import Sequence
from datetime import date

from clubsite.common.refusal import Refusal
from clubsite.common.words import dollars
from clubsite.common.writes import log, writing
from ledger import posting, queries
from ledger.models import Payment, Plan
from ledger.posting import Posting
from ledger.settling import Due, offsets
from members.directory import Directory
from members.models import Night


def posting_for(payment: Payment) -> Posting:
    key = _source(payment)
    sides = (payment.payer_id, payment.payee_id)
    return Posting(payment.date, key, key, *sides, payment.cents, "payment")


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
        if night.state != Night.State.CLOSED:
            raise Refusal("A night is settled once it is closed.")
    current = queries.plan(night, people)
    if not dues or len(set(dues)) < len(dues) or not set(dues) <= set(current):
        raise Refusal(
            "That was already settled, or the amounts have changed. Here is what is left."
        )
    if night is None:
        _carry_closed_nights(people)
    made = [_record(night, night.date if night else today, due, state, people) for due in dues]
    _keep(night, [due for due in current if due not in dues])
    log(who, words(made, people), night.id if night else None)
    return made


@writing()
def pay(who: str, today: date, due: Due) -> Payment:
    """Record a payment of any amount against the club's running balances."""
    people = Directory()
    if people.main(due.payer) == people.main(due.payee):
        raise Refusal("A payment takes two different people.", "payee")
    _carry_closed_nights(people)
    payment = _record(None, today, due, Payment.State.PAID, people)
    log(who, words([payment], people))
    return payment


def _record(night: Night | None, day: date, due: Due, state: str, people: Directory) -> Payment:
    """Store a payment under the records that hold the debt, so that it outlasts a separation."""
    payers, payees = people.records_of(due.payer), people.records_of(due.payee)
    if len(payers) == len(payees) == 1:
        return store(new_payments(night, day, [due], state))[0]
    owed = queries.outstanding(night, Directory(as_if_unmerged=True))
    due = Due(min(payers, key=owed.__getitem__), max(payees, key=owed.__getitem__), due.cents)
    (payment,) = store(new_payments(night, day, [due], state))
    owed.update({due.payer: due.cents, due.payee: -due.cents})
    for records in (payers, payees):
        evening_out = new_payments(night, day, offsets({r: owed[r] for r in records}), state)
        for offset in evening_out:
            offset.evens_out = payment
        store(evening_out)
    return payment


@writing()
def undo(who: str, payment: Payment) -> None:
    """Take back a payment, or bring a carried debt back to its night."""
    payment.refresh_from_db()
    people = Directory()
    if payment.state == Payment.State.UNDONE:
        raise Refusal("That was taken back already.")
    paid_since = Payment.objects.filter(night=None, state=Payment.State.PAID, id__gt=payment.id)
    if payment.state == Payment.State.CARRIED and paid_since.exists():
        raise Refusal("Payments on the ledger have counted this debt since. Undo those first.")
    said = f"Taken back. {words([payment], people)}"
    for part in (payment, *Payment.objects.filter(evens_out=payment)):
        part.state = Payment.State.UNDONE
        part.save()
        posting.post(part.date, _source(part), [])
    if payment.night is None or payment.night.state == Night.State.CLOSED:
        kept = Plan.objects.filter(night=payment.night).first()
        lines = [due_of(payment, people), *(kept.lines if kept else [])]
        _keep(payment.night, sorted(lines, key=lambda line: -line[2]))
    log(who, said, payment.night_id)


def draw_up(night: Night, people: Directory) -> None:
    """Note what a night leaves unsettled, whenever its state or its money has changed."""
    _keep(night, queries.plan(night, people) if night.state == Night.State.CLOSED else [])


def take_out(night: Night) -> None:
    """Reverse a night's payments, because it is voided or leaves its date."""
    for payment in night.payments.all():
        posting.post(payment.date, _source(payment), [])


def put_back(night: Night) -> None:
    night.payments.update(date=night.date)
    posting.append([posting_for(p) for p in night.payments.filter(state=Payment.State.PAID)])


def _carry_closed_nights(people: Directory) -> None:
    # The club's balances include these nights' debts, so their own pages must stop asking for them.
    for kept in Plan.objects.exclude(night=None).select_related("night"):
        if night := kept.night:
            for due in queries.plan(night, people):
                _record(night, night.date, due, Payment.State.CARRIED, people)
            kept.delete()


def _keep(night: Night | None, dues: Sequence[Due]) -> None:
    Plan.objects.filter(night=night).delete()
    if dues:
        Plan.objects.create(night=night, lines=dues)


def _source(payment: Payment) -> str:
    return f"payment-{payment.id}"


def due_of(payment: Payment, people: Directory) -> Due:
    return Due(people.main(payment.payer_id), people.main(payment.payee_id), payment.cents)


def words(made: Sequence[Payment], people: Directory) -> str:
    verb = "Carried over" if made[0].state == Payment.State.CARRIED else "Paid"
    lines = (
        f"{people.name(p.payer_id)} to {people.name(p.payee_id)}, {dollars(p.cents)}" for p in made
    )
    return f"{verb}: {'; '.join(lines)}."
