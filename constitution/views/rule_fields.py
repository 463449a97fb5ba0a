"""What the forms about motions and articles share."""

from collections.abc import Iterable
from typing import Any

from django import forms

from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import LineField
from constitution.engine import rule_specs
from constitution.engine.rules import RULE_SPECS, STAKES, Rules, parse_rule

ARTICLE_LENGTH = 8000
SLOT_HELP = "Markdown. A name in braces, such as {buy_in_cents}, is filled in from the rules."


MOTION_CHANGED = "The motion has changed since this page was opened. Read it again."


def rule_choices(
    rules: Rules, keys: Iterable[str] = (*STAKES, *RULE_SPECS)
) -> list[tuple[str, str]]:
    """A number is typed after picking its rule; each value of a choice is picked whole."""
    choices = [("", "Choose…")]
    for key in dict.fromkeys(keys):
        spec, now = RULE_SPECS[key], getattr(rules, key)
        if not spec.phrases:
            choices.append((key, f"{spec.label} (now {spec.words(now)})"))
        for value, phrase in spec.phrases.items():
            label = f"{spec.label}: {phrase}{' (as now)' if value == now else ''}"
            choices.append((f"{key}={rule_specs.as_text(value)}", label))
    return choices


def picked_value(picked: str, typed: str, field: str) -> tuple[str, Any]:
    key, _, chosen = picked.partition("=")
    try:
        return key, parse_rule(key, chosen or typed)
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None


def value_field() -> LineField:
    return LineField(
        label="New value",
        required=False,
        max_length=20,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
