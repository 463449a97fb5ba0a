"""What a constitution speaks of, and which passage of a club's own text speaks of what."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clubsite.common.formatting import folded, tidy
from constitution.engine.founding import shipped
from constitution.engine.rules import RULE_SPECS

# What a topic's sign counts for in a heading, where a further clue in the text counts one.
TITLE_WEIGHT = 3
_MONEY = r"cents?\b|\d+ ?¢|penny|nickel|dime|quarter|dollar|buck|\$ ?\.?\d"
_COUNT = r"\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"


class Topic(NamedTuple):
    slug: str
    title: str
    # The article of the restatement that states it.
    article: str
    keys: tuple[str, ...]
    is_on_card: bool
    sign: re.Pattern[str]
    heading: re.Pattern[str]
    together: tuple[re.Pattern[str], ...]
    clues: tuple[re.Pattern[str], ...]
    asked_as: str

    def weight_in(self, passage: str) -> int:
        words = tidy(folded(passage))
        has_sign = bool(self.sign.search(words))
        if not has_sign and not all(part.search(words) for part in self.together):
            return 0
        return 1 + has_sign + sum(bool(clue.search(words)) for clue in self.clues)


def _pattern(words: str) -> re.Pattern[str]:
    words = words.replace("MONEY", f"(?:{_MONEY})").replace("COUNT", f"(?:{_COUNT})")
    return re.compile(rf"(?<!\w)(?:{words})", re.IGNORECASE)


TOPICS = {
    record["slug"]: Topic(
        record["slug"],
        record["title"],
        record.get("article", record["slug"]),
        tuple(key for key, spec in RULE_SPECS.items() if spec.topic == record["slug"]),
        record.get("on_card", False),
        _pattern(record["sign"]),
        _pattern(record.get("heading", record["sign"])),
        tuple(map(_pattern, record["together"])),
        tuple(map(_pattern, record["clues"])),
        record["asked_as"],
    )
    for record in shipped("topics")
}


def topics_of_article(slug: str) -> list[str]:
    return [topic.slug for topic in TOPICS.values() if topic.article == slug]


def keys_of(topics: Iterable[str]) -> list[str]:
    return [key for slug in topics for key in TOPICS[slug].keys]


def point(sections: Sequence[tuple[str, Sequence[str]]]) -> dict[str, int]:
    """For each topic that a text states, the place of the section that states it best.

    A section is given as its title and its passages.
    """
    found = {}
    for topic in TOPICS.values():
        weights = [
            TITLE_WEIGHT * bool(topic.heading.search(title))
            + max(map(topic.weight_in, passages), default=0)
            for title, passages in sections
        ]
        if best := max(weights, default=0):
            found[topic.slug] = weights.index(best)
    return found


def likeliest(passage: str) -> Topic | None:
    best = max(TOPICS.values(), key=lambda topic: topic.weight_in(passage))
    return best if best.weight_in(passage) else None
