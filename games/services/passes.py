"""The code that lets a night's phones in with no account. Once the night ends, it only reads."""

import secrets
from datetime import timedelta

from django.utils import timezone

from clubsite.common.writes import log, writing
from games.models import TablePass
from members.models import Night
from members.queries.nights import require_open

PASS_IN_SESSION = "table_pass"
# Follows the name of someone who joined by the code, in the log.
PASS_HOLDER = " (table pass)"
PASS_LASTS = timedelta(hours=18)


@writing()
def issue_pass(who: str, night: Night) -> None:
    night.refresh_from_db()
    require_open(night)
    fresh = {"token": secrets.token_urlsafe(16), "expires_at": timezone.now() + PASS_LASTS}
    TablePass.objects.update_or_create(night=night, defaults=fresh)
    log(who, "Made a code for the table's phones.", night.id)


@writing()
def revoke_pass(who: str, night: Night) -> None:
    if TablePass.objects.filter(night=night).delete()[0]:
        log(who, "Ended the code for the table's phones.", night.id)


def live_pass(**lookup: object) -> TablePass | None:
    passes = TablePass.objects.filter(expires_at__gt=timezone.now(), **lookup)
    return next(iter(passes), None)
