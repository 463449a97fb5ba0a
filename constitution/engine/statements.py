"""Sentences made from rule values alone, which are therefore true for every value."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from constitution.engine.rules import RULE_SPECS, Rules


class Statement(NamedTuple):
    """A whole sentence, or the start of one and the amount that ends it."""

    key: str
    words: str
    amount: str = ""

    @property
    def topic(self) -> str:
        return RULE_SPECS[self.key].topic

    def __str__(self) -> str:
        return f"{self.words} {self.amount}." if self.amount else self.words


def statement(key: str, value: Any) -> Statement:
    spec = RULE_SPECS[key]
    if value in spec.sentences:
        return Statement(key, spec.sentences[value])
    return Statement(key, spec.says or f"{spec.label}:", spec.amount(value))


def statements(keys: Iterable[str], rules: Rules) -> list[Statement]:
    """These rules as they stand, less any that hang on one which is switched off."""
    return [statement(key, getattr(rules, key)) for key in keys if matters(key, rules)]


def matters(key: str, rules: Rules) -> bool:
    needs = RULE_SPECS[key].needs
    return not needs or bool(getattr(rules, needs))


def change_in_words(key: str, old: Any, new: Any) -> str:
    was, now = statement(key, old), statement(key, new)
    if old == new:
        return str(now)
    if was.amount and now.amount:
        return f"{now.words} {now.amount}, in place of {was.amount}."
    return f"{now} That replaces “{was}”"


def switched_off(keys: Collection[str], rules: Rules) -> dict[str, Any]:
    """The values under which play goes on as if these rules had never been made."""
    own = [key for key in keys if not RULE_SPECS[key].needs]
    values = {key: value for key in own for value in _off(key)}
    rest = rules.but(values)
    ordinary = {
        "first_last_ante_cents": rest.ante_cents,
        "shut_out_cents": rest.hand_cents,
        "shut_out_paid_by": "last_hand",
    }
    if "ante_cents" in values:
        values["first_last_ante_cents"] = 0
    values |= {key: value for key, value in ordinary.items() if key in own}
    if needed := [key for key in own if key not in values]:
        labels = listed(f"“{RULE_SPECS[key].label}”" for key in needed)
        raise Refusal(
            f"This cannot be repealed, because it states {labels}, which the club cannot do "
            "without. Propose new wording, or another value, instead."
        )
    return values


def _off(key: str) -> list[Any]:
    """The value that switches a rule off, if it has one."""
    spec = RULE_SPECS[key]
    return [0] if spec.unit == "cents" else [value for value in spec.sentences if not value]
