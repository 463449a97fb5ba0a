"""People's names, looked up through merges."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.urls import reverse

from clubsite.common.dates import RoughDate
from members.engine.standing import EventKind
from members.models import MembershipEvent, Person


class PersonRef(NamedTuple):
    id: int
    name: str
    short_name: str
    is_hidden: bool
    merged_into_id: int | None

    @property
    def url(self) -> str:
        return reverse("members:person", args=[self.id])


class Directory:
    def __init__(self, *, as_if_unmerged: bool = False) -> None:
        rows = Person.objects.order_by("id").values_list(*PersonRef._fields)
        records = {row[0]: PersonRef(*row) for row in rows}
        if as_if_unmerged:
            records = {key: ref._replace(merged_into_id=None) for key, ref in records.items()}
        self._cards = {key: records[ref.merged_into_id or key] for key, ref in records.items()}
        self.spellings = {ref.name: self._cards[key].id for key, ref in records.items()}
        # Every record's number, merged or not.
        self.records = list(records)
        self.everyone = [ref for ref in records.values() if ref.merged_into_id is None]

    def __getitem__(self, person: int) -> PersonRef:
        return self._cards[person]

    def __contains__(self, person: object) -> bool:
        return person in self._cards

    def name(self, person: int) -> str:
        return self._cards[person].name

    def canonical_id(self, person: int) -> int:
        """The record that stands for this person after any merge."""
        return self._cards[person].id

    def records_of(self, person: int) -> list[int]:
        return [key for key, ref in self._cards.items() if ref.id == self.canonical_id(person)]

    def names(self, people: Iterable[int]) -> dict[int, str]:
        return {person: self.name(person) for person in people}

    @property
    def all_names(self) -> dict[int, str]:
        return self.names(self.records)

    @property
    def choices(self) -> dict[int, str]:
        """Everyone, hidden or not."""
        return {ref.id: ref.name for ref in self.everyone}

    def pick_list(self, also: Iterable[int] = (), on: date = date.max) -> dict[int, str]:
        """Without the hidden, and those who had died before `on`."""
        died = MembershipEvent.objects.filter(kind=EventKind.DIED)
        dead = {
            self.canonical_id(person)
            for person, day, precision in died.values_list("person", "date", "precision")
            if on == date.max or (day and RoughDate(day, precision).last_day < on)
        }
        kept = {self.canonical_id(person) for person in also}
        return {
            c.id: c.name for c in self.everyone if c.id in kept or not (c.is_hidden or c.id in dead)
        }

    def short_names(self, people: Iterable[int]) -> dict[int, str]:
        """Names for narrow columns. Two people who would share one get their whole names."""
        short = {p: self[p].short_name or self.name(p).split()[0] for p in people}
        uses = Counter(short.values())
        return {p: name if uses[name] == 1 else self.name(p) for p, name in short.items()}
