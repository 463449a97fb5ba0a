"""The one way in: every change holds the club's write lock and leaves a line in the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from clubsite.common.models import Change


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that no other writer can interleave with, on either database.

    Whatever a service checks must be read inside it.
    """
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("UPDATE common_club SET revision = revision + 1")
        yield


@contextmanager
def reading() -> Iterator[None]:
    """One unchanging view of the database for a long read, which holds up no writer."""
    if connection.in_atomic_block:
        yield
        return
    # Django's own transactions would take SQLite's write lock.
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def log(who: str, text: str, night_id: int | None = None) -> None:
    Change.objects.create(who=who, text=text, night_id=night_id)
