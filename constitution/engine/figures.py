"""The figures in a wording, and the rules that a new one might mean to change."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import folded
from clubsite.common.refusal import Refusal
from constitution.engine import outline, prose
from constitution.engine.rules import RULE_SPECS, Rules
from constitution.engine.topics import TOPICS, Topic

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
    r"(?:an|one|1) hour": "60 minutes",
    r"(?:is|are|for) free": "0 cents",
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


def _names(figure: Figure, key: str, rules: Rules) -> bool:
    # "Under 101" and "over 100" are one rule.
    slack = (0, 1) if key == "score_limit" else (0,)
    return figure.could_be(key) and figure.value - (getattr(rules, key) or 0) in slack


def _fits(figure: Figure, key: str) -> bool:
    return figure.could_be(key) and RULE_SPECS[key].low <= figure.value <= RULE_SPECS[key].high


def questions(old: str, new: str, stated: Sequence[str], rules: Rules) -> list[Question]:
    """`stated` are the rules that the old wording stated, and `rules` those that would hold."""
    before, after = Counter(figures(old)), Counter(figures(new))
    gone, kept, found = before - after, set(prose.sentences(old)), dict[Figure, list[str]]()
    for sentence in (each for each in prose.sentences(new) if each not in kept):
        spoken_of = [
            key for topic in TOPICS.values() if topic.weight_in(sentence) for key in topic.keys
        ]
        own = list(figures(sentence))
        for figure in own:
            is_new = after[figure] > before[figure]
            named = [key for key in spoken_of if _fits(figure, key)]
            alike = [key for key in stated if _fits(figure, key)]
            keys = [key for key in named if key in alike] or named or (alike if is_new else [])
            replaced = [k for k in keys if is_new and any(_names(was, k, rules) for was in gone)]
            if not any(_names(figure, key, rules) for key in replaced or keys):
                keys = replaced or (keys if figure.unit else [])
                is_limits_twin = (
                    "score_limit" in keys and figure._replace(value=figure.value - 1) in own
                )
                if keys and not is_limits_twin:
                    found.setdefault(figure, keys)
    return list(map(Question._make, found.items()))


def at_odds(text: str, topic: Topic, rules: Rules) -> Iterator[tuple[str, int]]:
    """A topic's rule and the figure named for it, where a text names figures and not the rule's."""
    named = [f for part in outline.passages(text) if topic.weight_in(part) for f in figures(part)]
    for unit in dict.fromkeys(RULE_SPECS[key].unit for key in topic.keys):
        keys = [key for key in topic.keys if RULE_SPECS[key].unit == unit]
        # A bare number is taken for points only.
        alike = [f for f in named if _fits(f, keys[0]) and (f.unit or unit == "points")]
        if alike and not any(_names(figure, key, rules) for figure in named for key in keys):
            yield keys[0], alike[0].value
