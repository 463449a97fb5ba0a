from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from clubsite.backup.archive import is_backup, write_backup
from clubsite.common.files.replacing import replacing
from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.management.base import ClubCommand
from clubsite.setup import database


class Command(ClubCommand):
    help = "Write the whole club to one file. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        database.existing_club()
        if file.is_file() and file.stat().st_size and not is_backup(file):
            raise Refusal(f"{file} exists and is not a backup, so it was left alone.")
        with replacing(file) as output:
            lost = write_backup(output)
        if lost:
            self.stderr.write(f"{counted(lost, 'photo')} could not be found in the data folder.")
        self.stdout.write(f"Wrote {file}.")
