"""A rule value as people meet it: its name, its sensible range and the sentence that states it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import coins, counted
from clubsite.common.refusal import Refusal


@dataclass(frozen=True)
class RuleSpec:
    label: str
    low: int = 0
    high: int = 1000
    # What it counts, in the plural.
    unit: str = ""
    # Where it belongs: a slug of `data/topics.toml`. With none, it is stated under "Other rules".
    topic: str = ""
    # Its sentence, which the amount completes.
    says: str = ""
    # Whole sentences, for each value of a choice, or for a zero that switches the rule off.
    sentences: Mapping[Any, str] = field(default_factory=dict)
    # For a choice: the words that each value puts into the restatement.
    phrases: Mapping[Any, str] = field(default_factory=dict)
    # The rule that must be on for this one to matter.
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

    def amount(self, value: int) -> str:
        if self.unit == "cents":
            return coins(value) if value else "nothing"
        return counted(value, self.unit.removesuffix("s")) if value else f"no {self.unit}"

    def choice(self, value: Any) -> str:
        """The value as a form or a motion's question names it."""
        return ("yes" if value else "no") if isinstance(value, bool) else self.words(value)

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


def stake(label: str, on_card: str = "", **details: Any) -> RuleSpec:
    return RuleSpec(label, 0, 10_000, "cents", on_card=on_card or label, **details)


def one_of(
    label: str, topic: str, ways: Mapping[Any, tuple[str, str]], needs: str = ""
) -> RuleSpec:
    """`ways` gives each value its phrase and its sentence."""
    return RuleSpec(
        label,
        topic=topic,
        phrases={value: phrase for value, (phrase, _) in ways.items()},
        sentences={value: sentence for value, (_, sentence) in ways.items()},
        needs=needs,
    )


def yes_or_no(label: str, topic: str, yes: tuple[str, str], no: tuple[str, str]) -> RuleSpec:
    return one_of(label, topic, {True: yes, False: no})


_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def as_text(value: Any) -> str:
    """The form of a value that `parse` reads."""
    return "null" if value is None else str(value).lower()
