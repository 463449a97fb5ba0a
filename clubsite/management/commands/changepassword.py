from typing import Any

from django.contrib.auth.management.commands import changepassword

from clubsite.management.base import ClubCommand
from clubsite.setup import database


class Command(ClubCommand, changepassword.Command):
    """Django's own, with a plain refusal where there is no club."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        database.existing_club()
        return super().handle(*args, **options)
