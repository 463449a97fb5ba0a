"""People's names, looked up through merges."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from members.models import Person


class Card(NamedTuple):
    id: int
    name: str
    short_name: str
    is_hidden: bool
    merged_into_id: int | None

    @property
    def url(self) -> str:
        return Person(id=self.id).get_absolute_url()


class Directory:
    def __init__(self, *, as_if_unmerged: bool = False) -> None:
        rows = Person.objects.order_by("id").values_list(*Card._fields)
        records = {row[0]: Card(*row) for row in rows}
        if as_if_unmerged:
            records = {key: card._replace(merged_into_id=None) for key, card in records.items()}
        self._cards = {key: records[card.merged_into_id or key] for key, card in records.items()}
        self.spellings = {card.name: self._cards[key].id for key, card in records.items()}
        # Every record's number, merged or not.
        self.records = list(records)
        self.everyone = [card for card in records.values() if card.merged_into_id is None]

    def __getitem__(self, person: int) -> Card:
        return self._cards[person]

    def __contains__(self, person: object) -> bool:
        return person in self._cards

    def name(self, person: int) -> str:
        return self._cards[person].name

    def main(self, person: int) -> int:
        """The record that stands for this person after any merge."""
        return self._cards[person].id

    def records_of(self, person: int) -> list[int]:
        return [key for key, card in self._cards.items() if card.id == self.main(person)]

    def names(self, people: Iterable[int]) -> dict[int, str]:
        return {person: self.name(person) for person in people}

    @property
    def all_names(self) -> dict[int, str]:
        return self.names(self.records)

    @property
    def choices(self) -> dict[int, str]:
        """Everyone, hidden or not."""
        return {card.id: card.name for card in self.everyone}

    def pick_list(self, also: Iterable[int] = ()) -> dict[int, str]:
        kept = {self.main(person) for person in also}
        return {c.id: c.name for c in self.everyone if not c.is_hidden or c.id in kept}

    def short_names(self, people: Iterable[int]) -> dict[int, str]:
        """Names for narrow columns. Two people who would share one get their whole names."""
        short = {p: self[p].short_name or self.name(p).split()[0] for p in people}
        uses = Counter(short.values())
        return {p: name if uses[name] == 1 else self.name(p) for p, name in short.items()}
