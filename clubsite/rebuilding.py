"""Working the summaries out again: on request, and whenever the tables' shape has changed."""

from collections.abc import Callable

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from clubsite.common.models import Club
from clubsite.common.writes import writing
from games.services import books


def _shape() -> str:
    newest = MigrationLoader(connection).graph.leaf_nodes()
    return " ".join(
        f"{app}.{name}" for app, name in newest if app in ("members", "ledger", "games")
    )


@writing()
def rebuild(progress: Callable[[int], object] = int) -> None:
    books.rebuild(progress)
    Club.objects.update(summaries_as_of=_shape())


def rebuild_if_due() -> None:
    """Asked at every start, so that an upgrade which was cut short is finished."""
    if Club.objects.get().summaries_as_of != _shape():
        rebuild()
