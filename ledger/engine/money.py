"""What money changes hands for."""

from enum import StrEnum
from typing import Self


class MoneyKind(StrEnum):
    """The stored word, its name on a transfer, and its heading in a night's winnings."""

    label: str
    heading: str

    ANTE = "ante", "Ante", "Antes"
    BUY_IN = "buy-in", "Buy-in", "Buy-ins"
    DIME = "dime", "Dime", "Dimes"
    SHUT_OUT = "shut-out", "Shut-out", "Shut-outs"
    KITTY = "kitty", "Kitty", "Kitties"
    REFUND = "refund", "Refund", "Refunds"
    SWEEP = "sweep", "Sweep", "Sweep"
    # How the money that an old sheet gives differs from what its games work out to.
    AS_WRITTEN = "written", "As the sheet has it", "As written"
    # The one kind that settles winnings. Every other kind is winnings.
    PAYMENT = "payment", "Payment", "Payments"

    def __new__(cls, word: str, label: str = "", heading: str = "") -> Self:
        kind = str.__new__(cls, word)
        kind._value_, kind.label, kind.heading = word, label, heading
        return kind


MONEY_LABELS = {kind.value: kind.label for kind in MoneyKind}
