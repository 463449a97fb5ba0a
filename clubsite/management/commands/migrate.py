from typing import Any

from django.core.management.commands import migrate

from clubsite.management.base import ClubCommand
from clubsite.setup import database


class Command(ClubCommand, migrate.Command):
    """Django's own, with the data folder made and a backup taken first."""

    def handle(self, *args: Any, **options: Any) -> None:
        database.make_ready_to_migrate()
        super().handle(*args, **options)
