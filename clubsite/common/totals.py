"""Running totals that are kept in a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Model


def add_to_totals(
    model: type[Model],
    keys: Sequence[str],
    counters: Sequence[str],
    amounts: Mapping[Any, Sequence[int]],
) -> None:
    """Add each amount to the row with that key (a tuple), creating the row if need be.

    The caller holds the write lock, so nothing changes between reading and writing.
    """
    if not amounts:
        return
    lookups = {f"{name}__in": {key[at] for key in amounts} for at, name in enumerate(keys)}
    rows = model._default_manager.filter(**lookups).values_list(*keys, *counters)
    stored = {row[: len(keys)]: row[len(keys) :] for row in rows}
    totals = []
    for key, amount in amounts.items():
        sums = map(sum, zip(amount, stored.get(key, [0] * len(counters)), strict=True))
        totals.append(model(**dict(zip([*keys, *counters], [*key, *sums], strict=True))))
    model._default_manager.bulk_create(
        totals, update_conflicts=True, unique_fields=keys, update_fields=counters
    )
