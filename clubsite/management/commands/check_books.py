from typing import Any

from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.common.writes import reading
from clubsite.management.base import ClubCommand, progress_bar
from clubsite.setup import database
from games.queries.replay import counted_nights
from games.services import audit


class Command(ClubCommand):
    help = "Replay every game, and compare the ledger and every stored total."

    def handle(self, **_: Any) -> None:
        database.existing_club()
        differences = 0
        with reading(), progress_bar(nights := counted_nights().count(), "nights") as bar:
            for difference in audit.disagreements(bar.update):
                differences += 1
                self.stderr.write(difference)
        if differences:
            raise Refusal(f"The books do not agree: {counted(differences, 'difference')}.")
        self.stdout.write(f"The books agree with a replay of {counted(nights, 'night')}.")
