"""An edition's sections in the order in which they answer a question."""

from dataclasses import replace

from constitution.engine import outline
from constitution.engine.rules import RULE_SPECS
from constitution.engine.search import Search, Searchable
from constitution.queries.sections import Section

# Of a longer section, only the passage that answers is shown.
SCREENFUL = 450


def answers(question: str, sections: list[Section]) -> list[Section]:
    searchable = [_searchable(section) for section in sections]
    search = Search(question, searchable)
    found = []
    for place in search.ranking():
        section = replace(sections[place], finder=search.finder(searchable[place]))
        heading, rest = section.heading_and_rest
        if len(rest) > SCREENFUL and len(outline.passages(rest)) > 1:
            passage = search.best_passage(rest, searchable[place].topics)
            is_in_text = rest != section.text
            section.text, section.is_excerpt = f"{heading}\n\n" * is_in_text + passage, True
        found.append(section)
    return found


def _searchable(section: Section) -> Searchable:
    lines = (f"{line.what} {line.credit}" for line in section.lines)
    played = " ".join(map(str, section.beside_it))
    topics = [*section.article.topics, *(RULE_SPECS[key].topic for key in section.keys)]
    return Searchable(
        section.title,
        "\n\n".join([section.text, *lines, played]),
        list(filter(None, dict.fromkeys(topics))),
    )
