from decimal import Decimal
from typing import Any

from django import forms

from clubsite.common.forms import Day, Form, Pick
from ledger.models import Transfer
from members.directory import Directory


class PaymentForm(Form):
    amount = forms.DecimalField(
        label="Amount in dollars", min_value=Decimal("0.01"), max_value=100_000, decimal_places=2
    )

    def __init__(self, data: Any, people: Directory) -> None:
        super().__init__(data)
        self.fields["payer"] = Pick(people.choices, label="Who paid")
        self.fields["payee"] = Pick(people.choices, label="Who was paid")
        self.order_fields(["payer", "payee"])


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
