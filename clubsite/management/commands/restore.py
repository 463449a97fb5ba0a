from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from clubsite.backup.archive import read_backup
from clubsite.backup.retention import restore, restore_photos
from clubsite.management.base import WHO, ClubCommand
from clubsite.setup import database


class Command(ClubCommand):
    help = "Replace the whole club with a backup's, after saving the present one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        with read_backup(file) as source:
            damaged = database.set_aside_if_damaged()
            database.prepare()
            if warning := restore_photos(source, file):
                self.stderr.write(warning.strip())
            saved = restore(WHO, source) or damaged
        self.stdout.write(f"Restored.{f' What was here before is in {saved}' if saved else ''}")
