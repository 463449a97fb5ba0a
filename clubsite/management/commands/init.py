from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from clubsite.common.files import documents
from clubsite.common.formatting import megabytes
from clubsite.common.refusal import Refusal
from clubsite.common.writes import writing
from clubsite.management.base import WHO, ClubCommand
from clubsite.setup import database
from clubsite.setup.founding import found_club
from constitution.services import own_text


class Command(ClubCommand):
    help = "Create the database with the UNO Club's founding members, articles, rules and votes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--blank", action="store_true", help="start another club, with no history"
        )
        parser.add_argument(
            "--text", type=Path, help="the club's own constitution, as .txt or .docx"
        )

    def handle(self, *, blank: bool, text: Path | None, **_: Any) -> None:
        words = _read(text) if text else ""
        today = database.prepare().today
        with writing():
            found_club(WHO, is_blank=blank)
            if words:
                own_text.supply(WHO, words)
                layout = own_text.layout_of(own_text.supplied_words())
                self.stdout.write(own_text.use(WHO, layout, today))
        self.stdout.write(f"The club is in {settings.DATA_DIR}. Next: `unoclub serve`.")


def _read(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(documents.MOST_BYTES + 1)
    if len(data) > documents.MOST_BYTES:
        raise Refusal(f"{path} is over the limit of {megabytes(documents.MOST_BYTES)}.")
    own_text.check_text(words := documents.words_in(data))
    return words
