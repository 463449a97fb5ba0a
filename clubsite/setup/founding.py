"""Starting a club: from the UNO Club's founding records, or blank."""

from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.services.founding import found_blank, found_from_records
from members.engine.standing import EventKind
from members.services import people

ROSTER = {
    "Joey": EventKind.ORIGINAL,
    "Artie": EventKind.ORIGINAL,
    "Mark": EventKind.ORIGINAL,
    "Pam": EventKind.ORIGINAL,
    "Desert Joe": EventKind.SECONDARY,
    "Mike Blom": EventKind.SECONDARY,
}


@writing()
def found_club(who: str, *, is_blank: bool) -> None:
    if not Club.objects.filter(is_founded=False).update(is_founded=True):
        raise Refusal("There is already a club here. Nothing was changed.")
    log(who, "Started a blank club." if is_blank else "Started from the founding records.")
    if is_blank:
        found_blank()
        Club.objects.update(name="Our UNO Club")
        return
    numbers = {name: people.find_or_add(who, name) for name in ROSTER}
    for name, kind in ROSTER.items():
        people.record_event(who, numbers[name], kind, None, "Named in the constitution.")
    people.save_person(who, numbers["Desert Joe"], {"name": "Desert Joe", "short_name": "D. Joe"})
    people.excuse(who, numbers["Desert Joe"], None, None, "Standing leave, under the constitution.")
    found_from_records(numbers)
