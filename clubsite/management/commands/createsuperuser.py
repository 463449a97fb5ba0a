from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from clubsite.management.base import ClubCommand
from clubsite.setup import database


class Command(ClubCommand, createsuperuser.Command):
    """Django's own, with the database made ready first. A superuser is a secretary."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        super().handle(*args, **options)
