"""An article as it read at some moment."""

from dataclasses import dataclass, field
from typing import NamedTuple

from constitution.engine import outline, prose
from constitution.engine.rules import RULE_SPECS, STAKES, Rules
from constitution.engine.statements import Statement, statements
from constitution.engine.topics import TOPICS
from constitution.models import Article, Motion


class Amendment(NamedTuple):
    """A dated (*) line: what changed, and on whose say."""

    when: str
    what: str
    credit: str
    motion: Motion | None = None

    @property
    def mark(self) -> str:
        departs = self.motion and self.motion.stands and self.motion.differs_from_box
        return "(*) ($)" if departs else "(*)"


@dataclass
class Section:
    article: Article
    title: str
    text: str
    # The rules that it states, and their values at that moment.
    keys: list[str]
    rules: Rules
    # Whether its figures are filled in from the rules. Typed ones need lines to keep them true.
    is_generated: bool = False
    is_repealed: bool = False
    # The club's own text is not numbered for it.
    number: int | None = None
    lines: list[Amendment] = field(default_factory=list)
    # The votes that generated wording has taken in.
    marks: list[Motion] = field(default_factory=list)
    # Set for the results of a search.
    finder: prose.Finder | None = None
    is_excerpt: bool = False

    @property
    def name(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title

    @property
    def heading_and_rest(self) -> tuple[str, str]:
        if self.article.kind != Article.Kind.OWN:
            return self.title, self.text
        return outline.heading_and_rest(self.title, self.text)

    @property
    def heading(self) -> list[prose.Span]:
        return prose.spans(self.heading_and_rest[0], self.finder)

    @property
    def blocks(self) -> list[prose.Block]:
        return list(prose.blocks(self.heading_and_rest[1], self.finder))

    @property
    def as_played(self) -> list[Statement]:
        return statements(self.keys, self.rules)

    @property
    def beside_it(self) -> list[Statement]:
        """What is played, where the wording does not say so by itself."""
        return [] if self.is_generated else self.as_played

    @property
    def wording(self) -> str:
        return "" if self.is_repealed else "\n\n".join(self.heading_and_rest).strip()

    @property
    def whole(self) -> str:
        return f"{self.wording}\n\n{' '.join(map(str, self.beside_it))}".strip()

    @property
    def also_states(self) -> list[str]:
        """What the club's own title may not lead one to expect."""
        is_own = self.article.kind == Article.Kind.OWN and len(self.article.topics) > 1
        return [TOPICS[topic].title for topic in self.article.topics] if is_own else []

    @property
    def likeliest_key(self) -> str:
        """The rule that a change is most often to: a stake, and the one that its title names."""
        named = [
            k
            for k in self.keys
            if (t := TOPICS.get(RULE_SPECS[k].topic)) and t.heading.search(self.title)
        ]
        return min(named or self.keys, key=lambda key: key not in STAKES)

    @property
    def is_on_card(self) -> bool:
        if self.article.is_on_card is None:
            return any(TOPICS[topic].is_on_card for topic in self.article.topics)
        return self.article.is_on_card
