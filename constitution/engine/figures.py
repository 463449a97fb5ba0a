"""The figures in a wording, and the rules that a new one might mean to change."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import folded
from clubsite.common.refusal import Refusal
from constitution.engine import prose
from constitution.engine.rules import RULE_SPECS, Rules
from constitution.engine.topics import TOPICS

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SPELLED = re.compile(rf"\b({'|'.join(NUMBER_WORDS)})(?:[- ]({'|'.join(_SMALL.split()[1:10])}))?\b")
_SAYINGS = {
    r"half (?:a )?dollar": "50 cents",
    r"half(?: an|-| ) ?hour": "30 minutes",
    r"an hour": "60 minutes",
    r"(?:a )?penny": "1 cents",
    r"(?:a )?nickel": "5 cents",
    r"(?:a )?dime": "10 cents",
    r"(?:a )?quarter": "25 cents",
    r"a (?:dollar|buck)": "100 cents",
}
_CARD_NAMES = re.compile(r"\b(?:draw|skip) ?(?:two|four|[24])\b(?! cards)")
_FIGURE = re.compile(
    r"(?P<money>\$ ?\d{0,6}\.?\d{1,6}|(?<![\d.])\d{0,6}\.?\d{1,6} ?(?:¢|c\b|cents?|dollars?)"
    r"|(?<![\w.])\.\d\d\b)"
    r"|(?<![\w.])(?P<count>\d{1,4})\b(?: (?:or more |or fewer |more )?(?P<noun>[a-z]+))?"
)
_UNITS = {
    **{unit: unit for unit in ("points", "cards", "players", "nights", "games", "minutes")},
    **{"people": "players", "evenings": "nights", "meetings": "nights", "mins": "minutes"},
}


class Figure(NamedTuple):
    # That of a rule, or "" for a bare number.
    unit: str
    value: int

    def could_be(self, key: str) -> bool:
        spec = RULE_SPECS[key]
        # The club calls a night a game.
        units = {spec.unit, "games"} if spec.unit == "nights" else {spec.unit}
        return bool(spec.unit) and (self.unit in units or (not self.unit and spec.unit != "cents"))


class Question(NamedTuple):
    """A figure that is new to a wording, and the rules that it may be for, the likeliest first."""

    figure: Figure
    keys: list[str]


def figures(text: str) -> Iterator[Figure]:
    words = _CARD_NAMES.sub(" ", folded(re.sub(prose.DATE, " ", text)))
    for saying, plain in _SAYINGS.items():
        words = re.sub(rf"\b{saying}\b", plain, words)
    words = _SPELLED.sub(lambda n: str(NUMBER_WORDS[n[1]] + NUMBER_WORDS.get(n[2], 0)), words)
    for found in _FIGURE.finditer(" ".join(words.split())):
        if found["count"]:
            noun = found["noun"] or ""
            yield Figure(_UNITS.get(noun) or _UNITS.get(f"{noun}s", ""), int(found["count"]))
            continue
        try:
            yield Figure("cents", read_cents(found["money"], bare_is_cents=True))
        except Refusal:
            # "1.50 cents" names no one amount.
            continue


def questions(old: str, new: str, stated: Iterable[str], rules: Rules) -> list[Question]:
    """`stated` are the rules that the old wording stated, and `rules` those that would hold."""
    before, after = Counter(figures(old)), Counter(figures(new))
    fresh = [part for part in prose.paragraphs(new) if part not in old]
    spoken_of = [t for t in TOPICS.values() if any(map(t.weight_in, fresh))]
    keys = list(dict.fromkeys([*stated, *(key for topic in spoken_of for key in topic.keys)]))
    replaced = [
        key
        for key in keys
        if any(gone.could_be(key) and gone.value == getattr(rules, key) for gone in before - after)
    ]
    found = []
    for figure in after - before:
        alike = [key for key in keys if figure.could_be(key)]
        differing = [
            key
            for key in alike
            if figure.value != getattr(rules, key)
            and RULE_SPECS[key].low <= figure.value <= RULE_SPECS[key].high
        ]
        likeliest = [key for key in differing if key in replaced]
        is_a_rules_own = any(figure.value == getattr(rules, key) for key in alike)
        if likeliest or (differing and figure.unit and not is_a_rules_own):
            found.append(Question(figure, list(dict.fromkeys([*likeliest, *differing]))))
    return found
