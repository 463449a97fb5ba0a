from typing import Any

from clubsite.common.formatting import counted
from clubsite.common.writes import log, writing
from clubsite.management.base import WHO, ClubCommand, progress_bar
from clubsite.rebuilding import rebuild
from clubsite.setup import database
from members.models import Night


class Command(ClubCommand):
    help = "Work out every stored summary again from what happened."

    def handle(self, **_: Any) -> None:
        database.existing_club()
        with writing(), progress_bar(nights := Night.objects.counted().count(), "nights") as bar:
            rebuild(bar.update)
            said = log(WHO, f"Rebuilt the summaries of {counted(nights, 'night')}.")
        self.stdout.write(said)
