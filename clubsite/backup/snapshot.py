"""Copying a club between the live database, of either kind, and a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import read_snapshot
from ledger import guards

# Whatever would let someone in without a password stays out of a backup.
SECRET_TABLES = ("django_session", "clubsite_link", "common_receipt", "games_tablepass", "axes_")
ROWS_AT_A_TIME = 2000


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second database, for this thread alone."""
    # A restore has two open at once: the backup, and the present state being saved.
    alias = str(path)
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    database = DatabaseWrapper(connections.configure_settings(described)["default"], alias)
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def migrator(database: BaseDatabaseWrapper, what: str) -> MigrationExecutor:
    executor = MigrationExecutor(database)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise Refusal(f"{what} comes from a newer release of unoclub. Upgrade first.")
    return executor


def snapshot(path: Path) -> None:
    """Write the live database, as of one moment and without its secrets, to a new file."""
    with connection.wrap_database_errors:
        (_snapshot_sqlite if connection.vendor == "sqlite" else _snapshot_postgres)(path)


def _snapshot_sqlite(path: Path) -> None:
    # A connection of its own, since VACUUM cannot run inside a transaction.
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as live:
        live.execute("VACUUM INTO ?", [str(path)])
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        tables = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            if table.startswith(SECRET_TABLES):
                copy.execute(f'DELETE FROM "{table}"')


def _snapshot_postgres(path: Path) -> None:
    with read_snapshot(), opened(path) as copy:
        # The live database may be about to be migrated, so the copy gets its present shape.
        applied = list(MigrationExecutor(connection).loader.applied_migrations)
        executor = MigrationExecutor(copy)
        latest = {app: (app, name) for app, name in sorted(applied)}
        state = executor.migrate(list(latest.values()))
        models = state.apps.get_models(include_auto_created=True)
        with transaction.atomic(copy.alias):
            _copy(models, connections["default"], copy)


def load(source: BaseDatabaseWrapper) -> None:
    """Replace the live club with one of the same shape. The caller holds the write lock."""
    models = [model for model in apps.get_models(include_auto_created=True) if model is not Club]
    _copy(models, source, connections["default"])
    # Other writers are queued on this row, so it is changed in place. Its revision keeps rising.
    club = Club.objects.using(source.alias).values().get()
    del club["revision"], club["backup_due"]
    Club.objects.update(**club)


def _copy(
    models: list[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    tables = [model._meta.db_table for model in models]
    with target.cursor() as cursor:
        for statement in (
            *guards.dropping(target.vendor),
            *target.ops.sql_flush(no_style(), tables),
        ):
            cursor.execute(statement)
        for model in models:
            if not model._meta.db_table.startswith(SECRET_TABLES):
                _copy_table(model, source, target)
        target.check_constraints()
        resets = target.ops.sequence_reset_sql(no_style(), models)
        for statement in (*guards.creating(target.vendor), *resets):
            cursor.execute(statement)


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    rows = model._base_manager.using(source.alias).order_by("pk").iterator(ROWS_AT_A_TIME)
    while batch := list(islice(rows, ROWS_AT_A_TIME)):
        model._base_manager.using(target.alias).bulk_create(batch)
