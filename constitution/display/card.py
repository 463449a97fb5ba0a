"""What of the constitution goes on the table card."""

from dataclasses import replace

from constitution.engine import outline
from constitution.engine.topics import TOPICS
from constitution.models import Article
from constitution.queries.sections import Section

# A passage that is shorter is a row of a list, such as the deck's.
SHORTEST_RULE = 80
# The card is set smaller past each of these many characters, to stay on one page.
SIZES = {7700: "smallest", 6400: "smaller"}
_FOR_A_HEADING = 80


def excerpts(edition: list[Section]) -> list[Section]:
    return [_argued_over(section) for section in edition if section.is_on_card and section.text]


def type_size(sections: list[Section]) -> str:
    texts = (text for s in sections for text in (s.text, *(line.what for line in s.lines)))
    length = sum(len(text) + _FOR_A_HEADING for text in texts)
    return next((name for least, name in SIZES.items() if length > least), "")


def _argued_over(section: Section) -> Section:
    """A club's own section can hold much else, which is left out unless all of it was asked for."""
    if section.article.kind != Article.Kind.OWN or section.article.is_on_card:
        return section
    heading, rest = section.heading_and_rest
    topics = [TOPICS[slug] for slug in section.article.topics]

    def is_wanted(passage: str) -> bool:
        stated = [topic.is_on_card for topic in topics if topic.weight_in(passage)]
        return any(stated) if stated else len(passage) >= SHORTEST_RULE

    passages = outline.passages(rest)
    kept = list(filter(is_wanted, passages)) or passages
    return replace(section, text=f"{heading}\n\n{''.join(kept)}")
