from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from clubsite.management.base import WHO, ClubCommand
from clubsite.setup import database
from clubsite.setup.founding import found_club


class Command(ClubCommand):
    help = "Create the database with the UNO Club's founding members, articles, rules and votes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--blank", action="store_true", help="leave out the people and votes")

    def handle(self, *, blank: bool, **_: Any) -> None:
        database.prepare()
        found_club(WHO, is_blank=blank)
        self.stdout.write(f"The club is in {settings.DATA_DIR}. Next: `unoclub serve`.")
