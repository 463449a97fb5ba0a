"""The product's own wording of the rules, for a club that has given none. See `articles.toml`."""

import re
from collections.abc import Callable, Mapping, Set
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from clubsite.common.dates import read_rough_date
from constitution.engine.founding import Origin, shipped
from constitution.engine.rules import RULE_SPECS, Rules
from constitution.engine.statements import matters, statements
from constitution.engine.topics import TOPICS

ARTICLES = {record["slug"]: record for record in shipped("articles")}
_SLOT = re.compile(r"\{([a-z_]+)\}")
_ONE_OF_MANY = re.compile(r"(?<![\d.,$])1 (night|card|player|minute)s\b")
_CONDITIONS: dict[str, Callable[[Rules], bool]] = {
    "antes-differ": lambda rules: rules.first_last_ante_cents != rules.ante_cents,
    "doubled": lambda rules: rules.first_last_ante_cents == 2 * rules.ante_cents > 0,
    "skip-two-at-40": lambda rules: rules.skip_two_draw_two_points == 40,
    "buy-ins": lambda rules: rules.buy_ins_allowed,
    "timed-radio": lambda rules: bool(rules.radio_minutes),
    "combined-cards": lambda rules: rules.combined_cards_in_deck,
}

rough_date = cache(read_rough_date)


class Circumstances(NamedTuple):
    origin: str
    day: date
    rules: Rules
    # The rules that a vote or the secretary has set by then.
    changed: Set[str]
    # The recorded votes that stand by then, each with its date in words.
    votes: Mapping[str, str]


def slots(template: str) -> set[str]:
    return set(_SLOT.findall(template)) & RULE_SPECS.keys()


def template(slug: str, now: Circumstances) -> str:
    """The paragraphs of an article that hold, with their slots still to be filled."""
    holding = (each for each in ARTICLES[slug]["paragraphs"] if _holds(each, now))
    return "\n\n".join(_marked(paragraph, now) for paragraph in holding)


def filled(template: str, topics: list[str], now: Circumstances) -> str:
    """A changed rule for which the template has no place is stated after it."""

    def words(slot: re.Match[str]) -> str:
        key = slot[1]
        return RULE_SPECS[key].words(getattr(now.rules, key)) if key in RULE_SPECS else slot[0]

    stated, parts = slots(template), [_ONE_OF_MANY.sub(r"1 \1", _SLOT.sub(words, template))]
    for topic in topics:
        unstated = [key for key in TOPICS[topic].keys if key not in stated]
        if not now.changed.isdisjoint(unstated):
            parts.append(" ".join(map(str, statements(unstated, now.rules))))
    return "\n\n".join(filter(None, parts))


def articles_for(origin: str) -> list[str]:
    return [
        slug
        for slug, own in ARTICLES.items()
        if any(origin in p.get("only", [origin]) for p in own["paragraphs"])
    ]


def dates(slug: str) -> set[tuple[date, str]]:
    """When a paragraph of the article comes or goes, other than by a recorded vote."""
    paragraphs = ARTICLES[slug]["paragraphs"]
    return {rough_date(p[end]) for p in paragraphs for end in ("since", "until") if end in p}


def _holds(paragraph: Mapping[str, Any], now: Circumstances) -> bool:
    if now.origin not in paragraph.get("only", [now.origin]):
        return False
    day = date.max if now.origin == Origin.BLANK else now.day
    if "since" in paragraph and day < rough_date(paragraph["since"]).day:
        return False
    if "until" in paragraph and day >= rough_date(paragraph["until"]).day:
        return False
    return (
        all(_is_so(name, now) for name in paragraph.get("if", ()))
        and not any(_is_so(name, now) for name in paragraph.get("unless", ()))
        and all(_is_on(key, now.rules) for key in slots(paragraph["text"]))
    )


def _is_so(name: str, now: Circumstances) -> bool:
    return _CONDITIONS[name](now.rules) if name in _CONDITIONS else name in now.votes


def _is_on(key: str, rules: Rules) -> bool:
    return bool(getattr(rules, key) or key == "misses_allowed") and matters(key, rules)


def _marked(paragraph: Mapping[str, Any], now: Circumstances) -> str:
    text, mark = paragraph["text"].strip(), paragraph.get("mark", "")
    if now.origin == Origin.BLANK:
        mark = "($)" if "($)" in mark else ""
    voted = next((now.votes[name] for name in paragraph.get("if", ()) if name in now.votes), "")
    return f"{text} {mark}".strip().replace("{voted}", voted)
