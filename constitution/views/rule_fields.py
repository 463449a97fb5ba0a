"""What the forms about motions and articles share."""

from typing import Any

from django import forms

from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import LineField, TextField
from constitution.engine import rule_specs
from constitution.engine.outline import TITLE_LENGTH
from constitution.engine.rules import RULE_SPECS, STAKES, Rules, parse_rule

ARTICLE_LENGTH = 20_000
MOTION_CHANGED = "The motion has changed since this page was opened. Read it again."


def rule_choices(rules: Rules) -> list[tuple[str, str]]:
    """A number is typed after picking its rule; each value of a choice is picked whole."""
    choices = [("", "Choose…")]
    for key in dict.fromkeys([*STAKES, *RULE_SPECS]):
        spec, now = RULE_SPECS[key], getattr(rules, key)
        if not spec.phrases:
            choices.append((key, f"{spec.label} (now {spec.words(now)})"))
        for value in spec.phrases:
            label = f"{spec.label}: {spec.choice(value)}{' (as now)' if value == now else ''}"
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


def title_field(**details: Any) -> LineField:
    return LineField(max_length=TITLE_LENGTH, **details)


def wording_field() -> TextField:
    return TextField(
        label="Wording",
        max_length=ARTICLE_LENGTH,
        rows=12,
        help_text="It prints just as you type it.",
    )
