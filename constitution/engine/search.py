"""Finding the section that answers what someone asks at the table."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import snowballstemmer
from rapidfuzz import fuzz, process

from clubsite.common.formatting import folded
from constitution.engine import outline, prose
from constitution.engine.figures import NUMBER_WORDS
from constitution.engine.topics import TOPICS

_WORD = re.compile(r"\+?[^\W_]+(?:['’][a-z]+)?")
_SPELLED = {str(value): word for word, value in NUMBER_WORDS.items() if value <= 10}
_FILLER = re.compile(
    "a|about|am|an|and|any|are|as|at|be|but|by|can|could|did|do|does|for|from|had|has|have|he|her|"
    "him|his|how|i|if|in|is|it|its|me|my|of|on|or|our|she|should|so|that|the|their|them|then|there|"
    "they|this|to|us|was|we|what|when|which|who|will|with|would|you|your"
)
# What a match counts for in each kind of passage, beside one in the text itself.
TITLE_WEIGHT, ASKED_WEIGHT = 1.3, 1.6
# What a section's next best passage adds.
SECOND_WEIGHT = 0.3
# A section that scores less than this share of the best is left out.
WORTH_SHOWING = 0.35
MOST_SHOWN = 5
LIKENESS_OF_A_TYPO = 80


class Searchable(NamedTuple):
    title: str
    text: str
    topics: Sequence[str]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    # A stemmer holds the word that it works on, so threads cannot share one.
    stem: str = snowballstemmer.stemmer("english").stemWord(_SPELLED.get(word, word))
    return stem


def _words(text: str) -> list[str]:
    plain = re.sub(r"(?<=[a-z])(?=\d)", " ", folded(text).replace("+", " plus "))
    return [word.removesuffix("'s").replace("'", "") for word in _WORD.findall(plain)]


def _terms(words: Sequence[str]) -> frozenset[str]:
    """The stems that carry meaning, each pair of neighbours that has one, and all as a phrase."""
    stems = [(_stem(word), bool(_FILLER.fullmatch(word))) for word in words]
    pairs = (f"{one} {two}" for (one, a), (two, b) in pairwise(stems) if not (a and b))
    telling = [stem for stem, is_filler in stems if not is_filler]
    whole = [f"“{' '.join(telling)}”"] if telling else []
    return frozenset([*telling, *pairs, *whole])


@lru_cache(maxsize=4096)
def _terms_in(passage: str) -> frozenset[str]:
    phrases = re.split(r"[,.;:]\s", passage)
    return frozenset(term for phrase in phrases for term in _terms(_words(phrase)))


def _passages(section: Searchable) -> Iterator[tuple[float, frozenset[str]]]:
    yield TITLE_WEIGHT, _terms_in(section.title)
    for slug in section.topics:
        yield ASKED_WEIGHT, _terms_in(TOPICS[slug].asked_as)
    for passage in outline.passages(section.text):
        yield 1, _terms_in(passage)


class Search:
    def __init__(self, question: str, sections: Sequence[Searchable]) -> None:
        self.sections = sections
        self.passages = [list(_passages(section)) for section in sections]
        self.uses = Counter(
            t for own in self.passages for t in frozenset().union(*(p for _, p in own))
        )
        self.terms = _terms([self._respelled(word) for word in _words(question)])

    def _respelled(self, word: str) -> str:
        if (
            len(word) < 5
            or not word.isalpha()
            or _stem(word) in self.uses
            or _FILLER.fullmatch(word)
        ):
            return word
        known = [term for term in self.uses if term[0] == word[0] and " " not in term]
        near = process.extractOne(
            _stem(word), known, scorer=fuzz.ratio, score_cutoff=LIKENESS_OF_A_TYPO
        )
        return near[0] if near else word

    def _worth(self, term: str) -> float:
        """A rare term says more, and a pair adds to what its words have scored already."""
        return math.log(1 + len(self.sections) / self.uses[term]) * (
            0.6 if " " in term and term[0] != "“" else 1
        )

    def _score(self, passages: list[tuple[float, frozenset[str]]]) -> float:
        scores = (weight * sum(map(self._worth, terms & self.terms)) for weight, terms in passages)
        best, second, *_ = [*sorted(scores, reverse=True), 0]
        return best + SECOND_WEIGHT * second

    def ranking(self) -> list[int]:
        """The places of the sections that answer, the best first."""
        scores = [self._score(passages) for passages in self.passages]
        enough = WORTH_SHOWING * max(scores, default=0)
        found = [place for place, score in enumerate(scores) if score and score >= enough]
        return sorted(found, key=lambda place: -scores[place])[:MOST_SHOWN]

    def best_passage(self, text: str, topics: Sequence[str]) -> str:
        """Of a long section, the part that answers."""

        def score(terms: frozenset[str]) -> float:
            return sum(self._worth(term) for term in terms & self.terms if term in self.uses)

        asked = max(
            (TOPICS[slug] for slug in topics),
            key=lambda t: score(_terms_in(t.asked_as)),
            default=None,
        )
        lead = score(_terms_in(asked.asked_as)) if asked else 0
        return max(
            outline.passages(text),
            key=lambda part: (
                score(_terms_in(part)) + (lead * asked.weight_in(part) if asked else 0)
            ),
        )

    def finder(self, section: Searchable) -> prose.Finder:
        """Marks the question's words or, where the section has none, what it says instead."""
        asked = [TOPICS[s] for s in section.topics if self.terms & _terms_in(TOPICS[s].asked_as)]
        has_own_words = bool(self.terms & _terms_in(f"{section.title}. {section.text}"))

        def find(text: str) -> Iterator[tuple[int, int]]:
            for word in _WORD.finditer(text):
                if self.terms & _terms(_words(word[0])):
                    yield word.span()
            for topic in () if has_own_words else asked:
                sign = re.compile(rf"{topic.sign.pattern}\w*", topic.sign.flags)
                yield from (found.span() for found in sign.finditer(text))

        return find
