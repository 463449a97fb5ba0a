from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.urls import reverse

from clubsite import folders
from clubsite.accounts import services as accounts
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.web.submissions import drop_old_receipts
from clubsite.management.base import ClubCommand, whole_number
from clubsite.management.commands.demo import make_sample
from clubsite.models import Link
from clubsite.server import serving
from clubsite.setup import database

SAMPLE_NIGHTS = 60


class Command(ClubCommand):
    help = "Create or migrate the database, and serve the club's pages."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument("--port", type=whole_number(0, 65535), default=8000)
        parser.add_argument("--demo", action="store_true", help="serve a sample club")

    def handle(self, *, lan: bool, port: int, demo: bool, **_: Any) -> None:
        database.lock_folder("starting another")
        if demo:
            path = self.open_sample()
        else:
            database.prepare()
            path = (
                reverse("games:tonight")
                if accounts.has_secretary()
                else accounts.make_link(Link.Purpose.SET_UP)
            )
        database.clear_leftovers()
        database.use_own_scratch_folder()
        drop_old_receipts()
        serving.serve(port, path, to_the_room=lan)

    def open_sample(self) -> str:
        if (
            not (settings.DATA_DIR / folders.SAMPLE_MARKER).exists()
            or not database.prepare().is_founded
        ):
            make_sample(SAMPLE_NIGHTS, seed=1)
        if not Club.objects.get().is_sample:
            raise Refusal(f"{settings.DATA_DIR} holds a real club, which --demo never opens.")
        user = accounts.named("Visitor") or User.objects.create_user("Visitor", is_superuser=True)
        return accounts.make_link(Link.Purpose.SAMPLE, user)
