"""The server's backup after a night closes, and whether one has failed.

That one is due is stored with the closing itself, so neither a full disk nor a restart hides it.
"""

import logging
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import connection, transaction
from django.db.models import F

from clubsite.backup import retention
from clubsite.common import trouble
from clubsite.common.models import Club
from clubsite.common.writes import writing
from games.services.nights import night_closed

_worker = ThreadPoolExecutor(1)
_attempt: Future[str] | None = None


def start() -> None:
    night_closed.connect(_make_due)
    if Club.objects.get().backup_due:
        try_soon()


def _make_due(**_: object) -> None:
    Club.objects.update(backup_due=F("revision"))
    transaction.on_commit(try_soon)


def try_soon() -> Future[str]:
    """Its result is why it failed, or blank."""
    global _attempt
    _attempt = _worker.submit(_back_up)
    return _attempt


def _back_up() -> str:
    try:
        due = Club.objects.get().backup_due
        retention.back_up("night")
        with writing():
            Club.objects.filter(backup_due=due).update(backup_due=None)
    except Exception as error:
        logging.exception("The automatic backup failed.")
        return trouble.cause_of(error) or f"The cause: {error}"
    finally:
        connection.close()
    return ""


def failure(club: Club) -> str:
    return _attempt.result() if club.backup_due and _attempt and _attempt.done() else ""
