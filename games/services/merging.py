"""Two records of one person. A merge rewrites no transfer or ballot, so it can be taken back."""

from collections.abc import Iterable

from django.db.models import Q

from clubsite.common.formatting import long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.models import Ballot
from games.models import Game
from games.queries.replay import batches, counted_nights
from games.services import books, summaries
from ledger.services import payments
from members.models import Attendance, Couple, Person
from members.queries import standings
from members.queries.directory import Directory


@writing()
def merge(who: str, duplicate: Person, keeper: int) -> str:
    people = Directory()
    kept = people.records_of(keeper)
    if duplicate.id in kept or people.records_of(duplicate.id) != [duplicate.id]:
        raise Refusal(f"{duplicate.name} is already part of a merge. Take that one back first.")
    for game in Game.objects.filter(night__in=_shared_nights(duplicate.id, kept), is_struck=False):
        if duplicate.id in game.players and set(kept) & set(game.players):
            when = long_date(game.night.date)
            raise Refusal(f"Both played in game {game.number} on {when}, so they are two people.")
    own_votes = Ballot.objects.filter(voter=duplicate).values("motion")
    if both := Ballot.objects.filter(voter__in=kept, motion__in=own_votes).first():
        raise Refusal(f"Both voted on “{both.motion.question}”, so they are two people.")
    pair = Q(person=duplicate, partner__in=kept) | Q(partner=duplicate, person__in=kept)
    if Couple.objects.filter(pair).exists():
        raise Refusal("They are on record as a couple, so they are two people.")
    _point(duplicate, people.main(keeper), kept)
    return log(who, f"Merged {duplicate.name} into {people.name(keeper)}.")


@writing()
def unmerge(who: str, duplicate: Person) -> str:
    duplicate.refresh_from_db()
    if duplicate.merged_into is None:
        raise Refusal(f"{duplicate.name} is already a separate record.")
    _point(duplicate, None, set(Directory().records_of(duplicate.id)) - {duplicate.id})
    return log(who, f"Took back the merge of {duplicate.name} into {duplicate.merged_into.name}.")


def _shared_nights(person: int, others: Iterable[int]) -> set[int]:
    own = Attendance.objects.filter(person=person).values("night")
    return set(
        Attendance.objects.filter(person__in=others, night__in=own).values_list("night", flat=True)
    )


def _point(duplicate: Person, keeper: int | None, others: Iterable[int]) -> None:
    Person.objects.filter(id=duplicate.id).update(merged_into=keeper)
    people, shared = Directory(), _shared_nights(duplicate.id, others)
    for batch in batches(counted_nights().filter(attendance__person=duplicate)):
        summaries.rewrite(batch, people.main)
        for evening in batch:
            # Wins under both names on one night can make a sweep.
            if evening.night.id in shared:
                books.post_night(evening, people)
            else:
                payments.draw_up(evening.night, people)
    standings.changed_from(None)
