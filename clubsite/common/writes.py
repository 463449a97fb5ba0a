"""The one way in: every change holds the club's write lock and leaves a line in the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction

from clubsite.common import revisions
from clubsite.common.models import Change

# None outside a write.
_last_steps = ContextVar[set[Callable[[], None]] | None]("last_steps", default=None)
_is_reading = ContextVar("is_reading", default=False)


@contextmanager
def writing(wait_seconds: int = 60) -> Iterator[None]:
    """A transaction that no other writer can interleave with, on either database.

    Whatever a service checks must be read inside it.
    """
    if _last_steps.get() is not None:
        with transaction.atomic():
            yield
        return
    # SQLite takes the lock as the transaction begins, and PostgreSQL at the update.
    if connection.vendor == "sqlite":
        _execute(f"PRAGMA busy_timeout = {wait_seconds * 1000}")
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _execute(f"SET LOCAL lock_timeout = {wait_seconds * 1000}")
        _execute("UPDATE common_club SET revision = revision + 1")
        transaction.on_commit(revisions.announce)
        _last_steps.set(steps := set[Callable[[], None]]())
        try:
            yield
            for step in () if transaction.get_rollback() else steps:
                step()
        finally:
            _last_steps.set(None)


def before_commit(step: Callable[[], None]) -> None:
    """Have this done once at the end of the write, however often it is asked for."""
    steps = _last_steps.get()
    assert steps is not None, "only inside writing()"
    steps.add(step)


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


@contextmanager
def read_snapshot() -> Iterator[None]:
    """One unchanging view of the database, which holds up no writer."""
    if connection.in_atomic_block or _is_reading.get():
        yield
        return
    # Django's own transactions would take SQLite's write lock.
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        _is_reading.set(True)
        try:
            yield
        finally:
            _is_reading.set(False)
            cursor.execute("ROLLBACK")


def log(who: str, text: str, night_id: int | None = None) -> str:
    """Returns the text, which is often what the page says too."""
    Change.objects.create(who=who, text=text, night_id=night_id)
    return text
