"""What changes to people, attendance and votes do to the games."""

from collections.abc import Sequence
from datetime import date

from django.dispatch import receiver

from clubsite.common.formatting import long_date
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from constitution.models import Motion
from constitution.signals import (
    let_back_to_the_table,
    void_undone,
    vote_taken_back,
    voted_off_the_table,
)
from games.models import Game
from games.queries.replay import batches
from games.services import books, leaving, retracting, table
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import at_table, presence
from members.signals import marking_absent, merge_changed, merging


@receiver(marking_absent)
def take_from_the_table(
    night: Night, records: Sequence[int], people: Directory, **_: object
) -> None:
    table.forget_absentee(night, records, people)


@receiver(merging)
def require_no_shared_game(duplicate: int, kept: Sequence[int], **_: object) -> None:
    own = Game.objects.filter(participants__person=duplicate, is_struck=False)
    for game in own.filter(participants__person__in=kept).order_by("id"):
        if duplicate in game.players and set(kept) & set(game.players):
            when = long_date(game.night.date)
            raise Refusal(f"Both played in game {game.number} on {when}, so they are two people.")


@receiver(merge_changed)
def recount_their_nights(record: int, **_: object) -> None:
    people = Directory()
    for batch in batches(Night.objects.counted().filter(attendance__person=record)):
        books.nights_changed(batch, people)


@receiver(voted_off_the_table)
def send_home(who: str, motion: Motion, **_: object) -> None:
    people, night = Directory(), motion.night
    person = people.canonical_id(motion.subject_id or 0)
    if night and night.is_open and person in at_table(night, people):
        leaving.leave(who, night, Club.objects.get().today, person)


@receiver(let_back_to_the_table)
def seat_again(who: str, motion: Motion, **_: object) -> None:
    people, night = Directory(), motion.night
    person = people.canonical_id(motion.subject_id or 0)
    if night and night.is_open and presence(night, people).get(person) is False:
        leaving.stay(who, night, person)


@receiver(vote_taken_back)
def rescore_without(who: str, motion: Motion, since: date, **_: object) -> None:
    retracting.take_back(who, motion, since)


@receiver(void_undone)
def rescore_as_before(who: str, motion: Motion, **_: object) -> None:
    retracting.put_back(who, motion)
