"""How the roster differs after a change to the past."""

from collections.abc import Mapping
from typing import NamedTuple

from clubsite.common.formatting import long_date
from members.display.wording import LABELS
from members.engine.standing import Standing, Status


class RosterChange(NamedTuple):
    words: str
    is_lapse: bool


def roster_changes(
    before: Mapping[int, Standing], after: Mapping[int, Standing], names: Mapping[int, str]
) -> list[RosterChange]:
    found = (_change(names[p], before.get(p, Standing()), now) for p, now in after.items())
    return list(filter(None, found))


def _change(name: str, was: Standing, now: Standing) -> RosterChange | None:
    if was.is_member and now.status == Status.LAPSED:
        return RosterChange(f"{name} lapses on {long_date(now.periods[-1].end)}.", True)
    if was.status != now.status:
        return RosterChange(
            f"{name} goes from {LABELS[was.status].lower()} to {LABELS[now.status].lower()}.", False
        )
    if was.qualified != now.qualified:
        return RosterChange(
            f"{name} {'qualifies' if now.qualified else 'no longer qualifies'} to join.", False
        )
    return None
