"""Settling up."""

from collections.abc import Sequence
from datetime import date

from clubsite.common.refusal import Refusal
from clubsite.common.words import dollars
from clubsite.common.writes import log, writing
from ledger import posting, queries
from ledger.models import Payment, Plan
from ledger.posting import Posting
from ledger.settling import Due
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


def store(payments: Sequence[Payment]) -> None:
    Payment.objects.bulk_create(payments)
    posting.append([posting_for(p) for p in payments if p.state == Payment.State.PAID])


@writing()
def settle(who: str, night: Night | None, today: date, dues: Sequence[Due], state: str) -> None:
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
    store(new_payments(night, night.date if night else today, dues, state))
    _keep(night, [due for due in current if due not in dues])
    verb = "Paid" if state == Payment.State.PAID else "Carried over"
    log(
        who,
        f"{verb}: {'; '.join(_words(due, people) for due in dues)}.",
        night.id if night else None,
    )


@writing()
def pay(who: str, today: date, due: Due, token: str) -> None:
    """Record a payment of any amount against the club's running balances."""
    if Payment.objects.filter(token=token).exists():
        return
    if due.payer == due.payee:
        raise Refusal("A payment takes two different people.", "payee")
    people = Directory()
    _carry_closed_nights(people)
    (payment,) = new_payments(None, today, [due], Payment.State.PAID)
    payment.token = token
    store([payment])
    log(who, f"Paid: {_words(due, people)}.")


@writing()
def undo(who: str, payment: Payment) -> None:
    payment.refresh_from_db()
    if payment.state != Payment.State.PAID:
        return
    payment.state = Payment.State.UNDONE
    payment.save()
    posting.post(payment.date, _source(payment), [])
    people, due = Directory(), Due(payment.payer_id, payment.payee_id, payment.cents)
    if payment.night is None or payment.night.state == Night.State.CLOSED:
        kept = Plan.objects.filter(night=payment.night).first()
        _keep(
            payment.night, sorted([due, *(kept.lines if kept else [])], key=lambda line: -line[2])
        )
    log(who, f"Took back the payment {_words(due, people)}.", payment.night_id)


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
            dues = queries.plan(night, people)
            store(new_payments(night, night.date, dues, Payment.State.CARRIED))
            kept.delete()


def _keep(night: Night | None, dues: Sequence[Due]) -> None:
    Plan.objects.filter(night=night).delete()
    if dues:
        Plan.objects.create(night=night, lines=dues)


def _source(payment: Payment) -> str:
    return f"payment-{payment.id}"


def _words(due: Due, people: Directory) -> str:
    return f"{people.name(due.payer)} to {people.name(due.payee)}, {dollars(due.cents)}"
