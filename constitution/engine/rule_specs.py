"""A rule value as people meet it: its name, its sensible range and its words in an article."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import coins
from clubsite.common.refusal import Refusal


@dataclass(frozen=True)
class RuleSpec:
    label: str
    low: int = 0
    high: int = 1000
    unit: str = ""
    # For a rule that is a choice: the words that each value puts into an article.
    phrases: Mapping[Any, str] = field(default_factory=dict)
    # The yes-or-no rule that must be on for this one to matter.
    needs: str = ""
    # For a stake: its line on the table card and the blank sheet.
    on_card: str = ""

    def words(self, value: Any) -> str:
        if self.phrases:
            return self.phrases[value]
        if self.unit == "cents":
            return coins(value)
        if self.unit == "minutes":
            return f"{value} minutes" if value else "no set time"
        return str(value)

    def parse(self, text: str) -> Any:
        text = text.strip().lower()
        if self.phrases:
            value = _YES_NO.get(text, text)
            if value not in self.phrases:
                raise Refusal(f"{self.label} is {' or '.join(map(as_text, self.phrases))}.")
            return value
        if self.unit == "minutes" and text in ("null", "none", "0"):
            return None
        if self.unit == "cents":
            if (cents := read_cents(text, bare_is_cents=True)) > self.high:
                raise Refusal(f"{self.label} can be {coins(self.high)} at most.")
            return cents
        number = re.fullmatch(r"([0-9]{1,6})", text)
        if not number or not self.low <= int(number[1]) <= self.high:
            unit = f" of {self.unit}" if self.unit else ""
            raise Refusal(f"{self.label} is a whole number{unit} from {self.low} to {self.high:,}.")
        return int(number[1])


def stake(label: str, on_card: str = "", *, needs: str = "") -> RuleSpec:
    return RuleSpec(label, 0, 10_000, "cents", needs=needs, on_card=on_card or label)


def yes_or_no(label: str, yes: str, no: str) -> RuleSpec:
    return RuleSpec(label, phrases={True: yes, False: no})


_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def as_text(value: Any) -> str:
    """The form of a value that `parse` reads."""
    return "null" if value is None else str(value).lower()
