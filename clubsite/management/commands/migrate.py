from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from clubsite.management.base import ClubCommand
from clubsite.rebuilding import rebuild_if_due
from clubsite.setup import database


class Command(ClubCommand, migrate.Command):
    """Django's own, with a backup taken first and the summaries rebuilt afterwards."""

    def handle(self, *args: Any, **options: Any) -> None:
        database.make_ready_to_migrate()
        super().handle(*args, **options)
        if not database.is_migration_due(MigrationExecutor(connection)):
            rebuild_if_due()
