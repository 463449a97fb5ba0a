"""What the nights add to the record book, as rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.db.models import Model

from clubsite.common.formatting import folded
from clubsite.common.totals import add_to_totals
from games.engine.sweep import Canonical
from games.models import COUNTERS, Feat, NightSummary, NightTally, Rivalry, YearTally
from games.queries.replay import ReplayedNight
from games.queries.tallies import feats, tallies

OF_A_NIGHT: tuple[type[Model], ...] = (NightSummary, NightTally, Feat)


def night_rows(replayed: ReplayedNight, canonical_id: Canonical) -> list[Model]:
    """The rows that a night should have, unsaved."""
    key: dict[str, Any] = {"night_id": replayed.night.id, "date": replayed.night.date}
    by_person = tallies(replayed, canonical_id)
    counts = {person: tally.counts for person, tally in by_person.items()}
    best = max((own["net"] for own in counts.values()), default=0)
    summary = NightSummary(
        games=sum(own["wins"] for own in counts.values()),
        hands=sum(sheet.hands for sheet in replayed.finished.sheets),
        buy_ins=sum(own["buy_ins"] for own in counts.values()),
        leaders=sorted(person for person, own in counts.items() if own["net"] == best > 0),
        leader_cents=best,
        notes=folded("\n".join(replayed.notes())),
        **key,
    )
    return [
        summary,
        *(NightTally(person_id=p, **key, **tally.values()) for p, tally in by_person.items()),
        *(Feat(**key, **showing._asdict()) for showing in feats(replayed, canonical_id)),
    ]


def year_rows(year: int) -> list[YearTally]:
    nights = NightTally.objects.filter(date__range=(date(year, 1, 1), date(year, 12, 31)))
    by_person = defaultdict(list)
    for person, *values in nights.order_by("date").values_list("person", "results", *COUNTERS):
        by_person[person].append(values)
    rows = []
    for person, own in by_person.items():
        results, *counters = zip(*own, strict=True)
        sums = dict(zip(COUNTERS, map(sum, counters), strict=True))
        rows.append(YearTally(year=year, person_id=person, results="".join(results), **sums))
    return rows


def rivalries(parts: Iterable[tuple[int, Any]], sign: int = 1) -> dict[tuple[int, int], list[int]]:
    """Games and wins for each pair, from the `person` and `rivals` of night tallies."""
    sums: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0])
    for person, rivals in parts:
        for rival, games, wins in rivals:
            sums[person, rival][0] += sign * games
            sums[person, rival][1] += sign * wins
    return sums


def rewrite(batch: Sequence[ReplayedNight], canonical_id: Canonical) -> None:
    nights = [replayed.night for replayed in batch]
    old = list(NightTally.objects.filter(night__in=nights).only("person", "rivals", "date"))
    rows = [
        row for each in batch if not each.night.is_void for row in night_rows(each, canonical_id)
    ]
    for model in OF_A_NIGHT:
        model._default_manager.filter(night__in=nights).delete()
        model._default_manager.bulk_create(row for row in rows if isinstance(row, model))
    new = [row for row in rows if isinstance(row, NightTally)]
    for own, sign in ((old, -1), (new, 1)):
        changes = rivalries(((tally.person_id, tally.rivals) for tally in own), sign)
        add_to_totals(Rivalry, ["person_id", "rival_id"], ["games", "wins"], changes)
    years = {tally.date.year for tally in (*old, *new)}
    YearTally.objects.filter(year__in=years).delete()
    YearTally.objects.bulk_create(row for year in years for row in year_rows(year))


def clear() -> None:
    for model in OF_A_NIGHT:
        model._default_manager.all().delete()
    YearTally.objects.all().delete()
    Rivalry.objects.all().delete()
