"""Couples and birthdays, looked up through merges."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Q

from members.models import Couple, Person
from members.queries.directory import Directory


def couples_on(day: date, people: Directory) -> set[frozenset[int]]:
    current = Couple.objects.filter(
        Q(since=None) | Q(since__lte=day), Q(until=None) | Q(until__gte=day)
    )
    pairs = {
        frozenset(map(people.canonical_id, pair))
        for pair in current.values_list("person", "partner")
    }
    return {pair for pair in pairs if len(pair) == 2}


def birthdays(people: Directory, of: Iterable[int]) -> dict[int, Person]:
    """For each of these people who has one, the record that holds it. Their own comes first."""
    records = [record for person in of for record in people.records_of(person)]
    known = Person.objects.filter(id__in=records).exclude(birth_month=None, birth_year=None)
    by_worth = sorted(known, key=lambda record: (bool(record.birth_day), not record.merged_into_id))
    return {people.canonical_id(record.id): record for record in by_worth}
