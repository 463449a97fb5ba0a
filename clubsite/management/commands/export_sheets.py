from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from clubsite.common.files import spreadsheets
from clubsite.common.files.replacing import replacing
from clubsite.common.refusal import Refusal
from clubsite.common.writes import read_snapshot
from clubsite.management.base import ClubCommand
from clubsite.setup import database
from games.models import Game
from games.sheets.exporting import check_room, sheet_rows
from members.models import Night


class Command(ClubCommand):
    help = "Write every night as a sheet file, .csv or .xlsx."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        kind = file.suffix.lower().removeprefix(".")
        if kind not in spreadsheets.FORMATS:
            raise Refusal("The file's name must end in .csv or .xlsx.")
        database.existing_club()
        check_room(Night.objects.counted(), kind)
        with replacing(file) as output, read_snapshot():
            spreadsheets.write(output, sheet_rows(Night.objects.counted()), kind)
        for game in Game.objects.filter(night__state="open", is_finished=False, is_struck=False):
            self.stderr.write(
                f"{game.night.date}: game {game.number} is not finished, so it is only a note."
            )
        self.stdout.write(f"Wrote {file}.")
