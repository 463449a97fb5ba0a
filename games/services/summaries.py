"""Storing what the nights add to the record book, in the transaction that changed them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.db.models import Model

from clubsite.common.bulk import add_to_totals, insert_rows
from clubsite.common.formatting import folded
from games.engine.sweep import Main
from games.models import Feat, NightSummary, NightTally, Rivalry, YearTally
from games.queries.replay import Evening
from games.queries.tallies import COUNTERS, Showing, feats, tallies
from members.models import Night

Row = tuple[Any, ...]
NIGHT_COLUMNS: dict[type[Model], tuple[str, ...]] = {
    NightSummary: ("games", "hands", "buy_ins", "leader_cents", "notes", "leaders"),
    NightTally: ("person_id", *COUNTERS, "results", "rivals"),
    Feat: Showing._fields,
}
YEAR_COLUMNS = ("person_id", *COUNTERS, "results")


def night_rows(evening: Evening, main: Main) -> dict[type[Model], list[Row]]:
    """The rows that a night should have, each starting with its night and date."""
    key, sheets = (evening.night.id, evening.night.date), evening.finished.sheets
    by_person = tallies(evening, main)
    counts = {person: tally.counts for person, tally in by_person.items()}
    best = max((own["net"] for own in counts.values()), default=0)
    summary = (
        sum(own["wins"] for own in counts.values()),
        sum(sheet.hands for sheet in sheets),
        sum(own["buy_ins"] for own in counts.values()),
        best,
        folded("\n".join(evening.notes())),
        sorted(person for person, own in counts.items() if own["net"] == best > 0),
    )
    return {
        NightSummary: [(*key, *summary)],
        NightTally: [(*key, person, *tally.values()) for person, tally in by_person.items()],
        Feat: [(*key, *showing) for showing in feats(evening, main)],
    }


def year_rows(year: int) -> list[Row]:
    nights = NightTally.objects.filter(date__range=(date(year, 1, 1), date(year, 12, 31)))
    by_person = defaultdict(list)
    for person, *values in nights.order_by("date").values_list(*YEAR_COLUMNS):
        by_person[person].append(values)
    rows = []
    for person, own in by_person.items():
        *counters, results = zip(*own, strict=True)
        rows.append((year, person, *map(sum, counters), "".join(results)))
    return rows


def rivalries(parts: Iterable[tuple[int, Any]], sign: int = 1) -> dict[tuple[int, int], list[int]]:
    """Games and wins for each pair, from the `person` and `rivals` of night tallies."""
    sums: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0])
    for person, rivals in parts:
        for rival, games, wins in rivals:
            sums[person, rival][0] += sign * games
            sums[person, rival][1] += sign * wins
    return sums


def rewrite(evenings: Sequence[Evening], main: Main) -> None:
    years = _delete([evening.night for evening in evenings])
    found = [night_rows(evening, main) for evening in evenings]
    for model, columns in NIGHT_COLUMNS.items():
        rows = [row for night in found for row in night[model]]
        if model is NightTally:
            _add_rivalries(((row[2], row[-1]) for row in rows), 1)
        if model is not Feat:
            rows = [(*row[:-1], json.dumps(row[-1])) for row in rows]
        insert_rows(model, ("night_id", "date", *columns), rows)
    _rewrite_years(years | {evening.night.date.year for evening in evenings})


def remove(nights: Sequence[Night]) -> None:
    _rewrite_years(_delete(nights))


def _delete(nights: Sequence[Night]) -> set[int]:
    old = list(NightTally.objects.filter(night__in=nights).values_list("person", "rivals", "date"))
    _add_rivalries((row[:2] for row in old), -1)
    for model in NIGHT_COLUMNS:
        model._default_manager.filter(night__in=nights).delete()
    return {day.year for _, _, day in old}


def _add_rivalries(parts: Iterable[tuple[int, Any]], sign: int) -> None:
    add_to_totals(Rivalry, ["person_id", "rival_id"], ["games", "wins"], rivalries(parts, sign))


def _rewrite_years(years: set[int]) -> None:
    YearTally.objects.filter(year__in=years).delete()
    insert_rows(YearTally, ("year", *YEAR_COLUMNS), [r for year in years for r in year_rows(year)])
