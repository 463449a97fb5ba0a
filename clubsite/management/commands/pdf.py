from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from clubsite.common.files.replacing import replacing
from clubsite.common.formatting import long_date
from clubsite.common.pdf.printing import Document
from clubsite.common.refusal import Refusal
from clubsite.management.base import ClubCommand, day, whole_number
from clubsite.setup import database
from constitution.display import documents as constitution
from games.display import documents as games
from games.records import yearbook
from members.models import Night
from members.queries.nights import night_on

DOCUMENTS = ("constitution", "night", "blank", "table-card", "yearbook", "founding-text")


class Command(ClubCommand):
    help = "Print a document."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("document", choices=DOCUMENTS)
        parser.add_argument(
            "--on", type=day, help="as of this date; by default today, or the last night"
        )
        parser.add_argument("--year", type=whole_number(1900, 2999), help="for the yearbook")
        parser.add_argument("-o", "--output", type=Path, required=True)

    def handle(
        self, *, document: str, on: date | None, year: int | None, output: Path, **_: Any
    ) -> None:
        club = database.existing_club()
        today = club.today
        makers: dict[str, Callable[[], Document]] = {
            "constitution": lambda: constitution.constitution_book(on or today, today),
            "table-card": lambda: constitution.table_card(on or today),
            "founding-text": lambda: constitution.founding_text(club),
            "night": lambda: games.score_sheet(_night(on, today)),
            "blank": lambda: games.blank_sheet(on or today, with_names=on is not None),
            "yearbook": lambda: yearbook.yearbook(
                year or (on or _night(None, today).date).year, today
            ),
        }
        pdf = makers[document]().pdf(club)
        with replacing(output) as file:
            file.write(pdf)
        self.stdout.write(f"Wrote {output}.")


def _night(on: date | None, today: date) -> Night:
    night = night_on(on) if on else Night.objects.counted().filter(date__lte=today).last()
    if night is None:
        raise Refusal(f"There is no night on {long_date(on)}." if on else "There is no night yet.")
    return night
