from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import dollars
from clubsite.common.web.forms import Day, Form, Line, Pick, read_field
from ledger.models import Transfer
from members.queries.directory import Directory

MOST_CENTS = 10_000_000


class PaymentForm(Form):
    amount = Line(
        max_length=20,
        help_text="Such as 25¢, .25 or $2.55.",
        widget=forms.TextInput({"inputmode": "decimal"}),
    )

    def __init__(self, data: Any, people: Directory) -> None:
        super().__init__(data)
        self.fields["payer"] = Pick(people.choices, label="Who paid")
        self.fields["payee"] = Pick(people.choices, label="Who was paid")
        self.order_fields(["payer", "payee"])

    def clean_amount(self) -> int:
        cents = read_field(partial(read_cents, bare_is_cents=False), self.cleaned_data["amount"])
        if not 0 < cents <= MOST_CENTS:
            raise ValidationError(f"A payment is from 1¢ to {dollars(MOST_CENTS)}.")
        return cents


class TransferFilter(Form):
    kind = forms.ChoiceField(
        choices={"": "Anything", **Transfer.KINDS}, required=False, label="For"
    )
    since = Day(required=False, label="From")
    until = Day(required=False, label="To")

    def __init__(self, data: Any, people: Directory) -> None:
        super().__init__(data)
        self.fields["person"] = Pick(people.choices, "Anyone", required=False)
        self.order_fields(["person"])
