"""Settling up, recording a payment, and taking one back."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.amounts import read_cents
from clubsite.common.files import spreadsheets
from clubsite.common.formatting import counted, dollars, folded, listed, short_date
from clubsite.common.refusal import Refusal
from clubsite.common.web import doubts
from clubsite.common.web.access import Request, Role
from clubsite.common.web.fields import Form, LineField, PickField, read_field
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.paging import window
from clubsite.common.web.submissions import done, forget, undo_by
from clubsite.common.web.tables import as_dollars, wanted_export
from ledger import queries
from ledger.engine.settling import Due
from ledger.models import Payment
from ledger.services import payments
from members.models import Night
from members.queries.directory import Directory
from members.views.night_view import night_view

RECENT = 5
MOST_CENTS = 10_000_000


class PaymentForm(Form):
    amount = LineField(
        max_length=20,
        help_text="Such as 25¢, .25 or $2.55.",
        widget=forms.TextInput({"inputmode": "decimal"}),
    )

    def __init__(self, data: Any, people: Directory) -> None:
        super().__init__(data)
        names = dict(sorted(people.choices.items(), key=lambda choice: folded(choice[1])))
        self.fields["payer"] = PickField(names, label="Who paid")
        self.fields["payee"] = PickField(names, label="Who was paid")
        self.order_fields(["payer", "payee"])

    def clean_amount(self) -> int:
        cents = read_field(partial(read_cents, bare_is_cents=False), self.cleaned_data["amount"])
        if not 0 < cents <= MOST_CENTS:
            raise ValidationError(f"A payment is from 1¢ to {dollars(MOST_CENTS)}.")
        return cents


def settling(night: Night | None, people: Directory, dues: list[Due]) -> dict[str, Any]:
    """What the settling-up card shows."""
    if night:
        rows = night.payments.exclude(state=Payment.State.UNDONE).order_by("id")
        # What only squares two merged records is nothing that anyone did.
        dealt_with = list(
            rows.filter(Q(part_of=None) | Q(part_of__night=None)).select_related("part_of")
        )
    else:
        dealt_with = list(queries.payments_made().order_by("-date", "-id")[:RECENT])
    return {
        "action": reverse("ledger:settle_night", args=[night])
        if night
        else reverse("ledger:settle_club"),
        "dues": [
            (people.name(due.payer), people.name(due.payee), due.cents, ".".join(map(str, due)))
            for due in dues
        ],
        "is_carried": not dues and _is_still_carried(dealt_with, people),
        "when_done": "All settled" if night else "Everyone is square",
        "done_title": "Already dealt with" if night else "Recent payments",
        "done": _described(dealt_with, people),
    }


def _is_carried(row: Payment) -> bool:
    """It left its night unpaid: by choice, or because one of the two settled with someone else."""
    whole = row.part_of
    is_paid = whole and (whole.payer_id, whole.payee_id) == (row.payer_id, row.payee_id)
    return row.state == Payment.State.CARRIED and not is_paid


def _is_still_carried(rows: Iterable[Payment], people: Directory) -> bool:
    sides = {side for row in filter(_is_carried, rows) for side in (row.payer_id, row.payee_id)}
    owed = queries.carried(people) if sides else Counter()
    return any(owed[people.canonical_id(side)] for side in sides)


class PaymentRow(NamedTuple):
    payment: Payment
    words: str
    detail: str


def _described(rows: Iterable[Payment], people: Directory) -> list[PaymentRow]:
    def describe(row: Payment) -> PaymentRow:
        payer, payee = people.name(row.payer_id), people.name(row.payee_id)
        if not _is_carried(row):
            where = "On the ledger" if row.part_of_id else short_date(row.date)
            return PaymentRow(row, f"{payer} paid {payee}", where)
        how = "Moved to the ledger, where debts are netted" if row.part_of_id else "Carried over"
        return PaymentRow(row, f"{payer} to {payee}", how)

    return list(map(describe, rows))


def payment_list(request: Request) -> HttpResponseBase:
    people = Directory()
    if kind := wanted_export(request):
        rows = queries.payments_made().order_by("-date", "-id")
        lines = [
            (p.date, people.name(p.payer_id), people.name(p.payee_id), as_dollars(p.cents))
            for p in rows
        ]
        return spreadsheets.download([("Date", "From", "To", "Amount"), *lines], "payments", kind)
    shown = window(request, [queries.payments_made()], "date", descending=True)
    return render(
        request, "ledger/payments.html", {"window": shown, "rows": _described(shown.rows, people)}
    )


@require_POST
def settle_club(request: Request) -> HttpResponse:
    return _settle(request, None)


@night_view(Role.MEMBER)
@require_POST
def settle_night(request: Request, night: Night) -> HttpResponse:
    return _settle(request, night)


def _settle(request: Request, night: Night | None) -> HttpResponse:
    lines = request.POST.getlist("one") or request.POST.getlist("due")
    try:
        dues = [Due(*map(int, line.split("."))) for line in lines]
    except (ValueError, TypeError):
        raise Refusal("That is not one of the payments on the list.") from None
    state = Payment.State.CARRIED if night and "carry" in request.POST else Payment.State.PAID
    return recorded(
        request, payments.settle(request.visitor.name, night, request.club.today, dues, state)
    )


def recorded(
    request: Request, made: Sequence[Payment], *, preface: str = "", to: str = ""
) -> HttpResponse:
    first, *others = made
    parts = Payment.objects.filter(part_of__in=made, part_of__night=None).exclude(night=None)
    days = [short_date(day) for day in parts.dates("date", "day")]
    nights = listed(days) if len(days) < 3 else counted(len(days), "night")
    return done(
        request,
        preface + payments.words(made, Directory()) + (f" It counts for {nights}." if days else ""),
        to or first.night or "ledger:balances",
        undo=undo_by(
            reverse("ledger:undo_payment", args=[first.id]),
            also=" ".join(str(p.id) for p in others),
        ),
        subject=f"payment-{first.id}",
    )


def record_payment(request: Request) -> HttpResponse:
    who, people = request.visitor.name, Directory()
    form = PaymentForm(posted(request), people)

    def save(data: dict[str, Any]) -> HttpResponse:
        due, choice = Due(data["payer"], data["payee"], data["amount"]), request.POST.get("choice")
        earlier = queries.payments_made().filter(id=request.submission.last_made()).first()
        if earlier and payments.due_of(earlier, people)._replace(cents=due.cents) != due:
            earlier = None
        if earlier and earlier.cents == due.cents:
            return recorded(request, [earlier], preface="Recorded already. ")
        doubts.query(request, _too_much(due, people, earlier.cents if earlier else 0))
        if earlier and choice not in ("replace", "both"):
            context = {
                "form": form,
                "earlier": payments.words([earlier], people),
                "cents": due.cents,
            }
            return render(request, "ledger/replace_payment.html", context)
        preface = ""
        if earlier and choice == "replace":
            payments.undo(who, earlier)
            forget(f"payment-{earlier.id}")
            preface = f"The {dollars(earlier.cents)} is taken back. "
        return recorded(request, [payments.pay(who, request.club.today, due)], preface=preface)

    return form_page(request, form, save, title="Record a payment", place="ledger")


def _too_much(due: Due, people: Directory, paid_just_now: int) -> list[str]:
    accounts = [queries.debts(people), *queries.in_play(people).values()]
    owes = paid_just_now + sum(max(0, -owed[due.payer]) for owed in accounts)
    if due.cents <= owes or due.payer == due.payee:
        return []
    debt = f"only {dollars(owes)}" if owes else "nothing"
    return [f"That is {dollars(due.cents)}, and {people.name(due.payer)} owes {debt}."]


@require_POST
def undo_payment(request: Request, number: int) -> HttpResponse:
    """`also` lists the others that one tap made."""
    payment = get_object_or_404(Payment, id=number)
    others = Payment.objects.filter(id__in=re.findall("[0-9]{1,12}", request.POST.get("also", "")))
    standing = [payment, *others.exclude(state=Payment.State.UNDONE).order_by("id")]
    said = f"Taken back: {payments.lines_in_words(standing, Directory())}."
    for each in standing:
        payments.undo(request.visitor.name, each)
    to = "ledger:payments" if "from_list" in request.POST else payment.night or "ledger:balances"
    return done(request, said, to, subject=f"payment-{payment.id}")
