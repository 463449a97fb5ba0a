"""An edition's sections in the order in which they answer a question."""

from dataclasses import replace

from constitution.engine.rules import RULE_SPECS
from constitution.engine.search import Search, Searchable
from constitution.queries.sections import Section


def answers(question: str, sections: list[Section]) -> list[Section]:
    searchable = [_searchable(section) for section in sections]
    search = Search(question, searchable)
    return [
        replace(sections[place], finder=search.finder(searchable[place]))
        for place in search.ranking()
    ]


def _searchable(section: Section) -> Searchable:
    lines = (f"{line.what} {line.credit}" for line in section.lines)
    played = " ".join(map(str, section.beside_it))
    topics = [*section.article.topics, *(RULE_SPECS[key].topic for key in section.keys)]
    return Searchable(
        section.title,
        "\n\n".join([section.text, *lines, played]),
        list(filter(None, dict.fromkeys(topics))),
    )
