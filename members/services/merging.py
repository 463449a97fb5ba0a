"""Two records of one person. A merge rewrites no transfer or ballot, so it can be taken back."""

from django.db.models import Q

from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from members import signals
from members.models import Couple, Person
from members.queries.directory import Directory
from members.services import checkpoints


@writing()
def merge(who: str, duplicate: Person, keeper: int) -> str:
    people = Directory()
    kept = people.records_of(keeper)
    if duplicate.id in kept or people.records_of(duplicate.id) != [duplicate.id]:
        raise Refusal(f"{duplicate.name} is already part of a merge. Take that one back first.")
    signals.merging.send(Person, duplicate=duplicate.id, kept=kept)
    pair = Q(person=duplicate, partner__in=kept) | Q(partner=duplicate, person__in=kept)
    if Couple.objects.filter(pair).exists():
        raise Refusal("They are on record as a couple, so they are two people.")
    _point(duplicate, people.canonical_id(keeper))
    return log(who, f"Merged {duplicate.name} into {people.name(keeper)}.")


@writing()
def unmerge(who: str, duplicate: Person) -> str:
    duplicate.refresh_from_db()
    if duplicate.merged_into is None:
        raise Refusal(f"{duplicate.name} is already a separate record.")
    _point(duplicate, None)
    return log(who, f"Took back the merge of {duplicate.name} into {duplicate.merged_into.name}.")


def _point(duplicate: Person, keeper: int | None) -> None:
    Person.objects.filter(id=duplicate.id).update(merged_into=keeper)
    checkpoints.changed_from(None)
    signals.merge_changed.send(Person, record=duplicate.id)
