from typing import Any

from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.common.writes import read_snapshot
from clubsite.management.base import ClubCommand, progress_bar
from clubsite.setup import database
from games.services import audit
from members.models import Night


class Command(ClubCommand):
    help = "Replay every game, and compare the ledger and every stored total."

    def handle(self, **_: Any) -> None:
        database.existing_club()
        differences = 0
        with (
            read_snapshot(),
            progress_bar(nights := Night.objects.counted().count(), "nights") as bar,
        ):
            for difference in audit.disagreements(bar.update):
                differences += 1
                self.stderr.write(difference)
        if differences:
            raise Refusal(f"The books do not agree: {counted(differences, 'difference')}.")
        self.stdout.write(f"The books agree with a replay of {counted(nights, 'night')}.")
