from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from clubsite import folders
from clubsite.common.refusal import Refusal
from clubsite.management.base import ClubCommand, progress_bar, whole_number
from clubsite.setup import database
from clubsite.setup.demo import fill_sample


class Command(ClubCommand):
    help = "Make a sample club with invented nights, in a folder of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--nights", type=whole_number(0, 40_000), required=True)
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *, nights: int, seed: int, **_: Any) -> None:
        make_sample(nights, seed)
        self.stdout.write(
            f"The sample club is in {settings.DATA_DIR}. Open it with `unoclub serve --demo`."
        )


def make_sample(nights: int, seed: int) -> None:
    marker = settings.DATA_DIR / folders.SAMPLE_MARKER
    if settings.DATABASE_FILE.exists():
        if not marker.exists() or ((old := database.prepare()).is_founded and not old.is_sample):
            raise Refusal(f"{settings.DATA_DIR} holds a real club, which the demo never opens.")
        database.lock_folder("making a new sample")
        connection.close()
        for part in settings.DATA_DIR.glob(f"{settings.DATABASE_FILE.name}*"):
            part.unlink()
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker.write_text("This folder holds an invented club, which `unoclub demo` may replace.\n")
    today = database.prepare().today
    with progress_bar(nights, "nights") as bar:
        fill_sample(nights, seed, today, bar.update)
