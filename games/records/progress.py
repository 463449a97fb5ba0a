"""Which years are on record, and how fully."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q

from constitution.engine.rules import EARLIEST_NIGHT
from games.models import NightSummary


class CopiedYear(NamedTuple):
    year: int
    # Nights with hands on record, and nights with only winners or money.
    sheets: int = 0
    results: int = 0

    @property
    def state(self) -> str:
        return "sheets" if self.sheets else "results" if self.results else "nothing"


def years_copied(today: date) -> list[CopiedYear]:
    has_results = Q(hands=0) & (Q(games__gt=0) | Q(leader_cents__gt=0))
    rows = NightSummary.objects.values_list("date__year").annotate(
        sheets=Count("id", filter=Q(hands__gt=0)), results=Count("id", filter=has_results)
    )
    found = {row[0]: CopiedYear(*row) for row in rows}
    return [
        found.get(year, CopiedYear(year)) for year in range(EARLIEST_NIGHT.year, today.year + 1)
    ]
