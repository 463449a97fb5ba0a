"""Replaying everything, to prove the ledger and every stored summary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from django.db.models import Model, Q
from django.forms import model_to_dict

from clubsite.common.formatting import dollars
from games.models import NightTally, Rivalry, YearTally
from games.queries.replay import ReplayedNight, batches
from games.services import books, summaries
from ledger.models import DayTotal, Payment, Transfer
from ledger.services import payments
from ledger.services.posting import Posting, day_totals, in_force, reversal_of
from members.models import Attendance, Night
from members.queries import standings
from members.queries.directory import Directory
from members.services import checkpoints, gaps


def disagreements(progress: Callable[[int], object] = int) -> Iterator[str]:
    people, first = Directory(), date.min
    for batch in batches(Night.objects.counted()):
        last = batch[-1].night.date
        yield from _games(batch, people)
        yield from _ledger(batch, first, last, people)
        yield from _night_summaries(batch, first, last, people)
        first = last + standings.DAY
        progress(len(batch))
    yield from _ledger([], first, date.max, people)
    yield from _night_summaries([], first, date.max, people)
    yield from _long_summaries(people)
    yield from gaps.disagreements()
    yield from checkpoints.disagreements()


def _games(batch: list[ReplayedNight], people: Directory) -> Iterator[str]:
    rows = Attendance.objects.filter(night__in=[replayed.night for replayed in batch])
    present = {
        (night, people.canonical_id(person))
        for night, person in rows.values_list("night", "person")
    }
    for night, games in batch:
        for game, _, sheet in games:
            where = f"{night.date}, game {game.number}"
            for play, illegal in sheet.illegal_plays:
                reason = illegal.words(people.all_names)
                yield f"{where}: entry {play.id} does not fit. {reason}"
            if game.is_finished != bool(sheet.ending) or not (night.is_open or sheet.ending):
                yield f"{where}: it is stored as finished or closed, and the replay disagrees."
            for player in game.players:
                if (night.id, people.canonical_id(player)) not in present:
                    yield f"{where}: {people.name(player)} played but is not marked present."


def _ledger(
    batch: list[ReplayedNight], first: date, last: date, people: Directory
) -> Iterator[str]:
    def words(posting: Posting) -> str:
        payer, payee = (
            people.name(p) if p else "the kitty" for p in (posting.payer_id, posting.payee_id)
        )
        return (
            f"{posting.kind} of {dollars(posting.cents)} from {payer} to {payee} ({posting.cause})"
        )

    within = Q(date__range=(first, last))
    rows = Transfer.objects.filter(within).values_list("id", *Posting._fields)
    stored = {number: Posting(*row) for number, *row in rows}
    paid = Payment.objects.filter(within, state=Payment.State.PAID)
    wanted = Counter(map(payments.posting_for, paid.exclude(night__in=Night.objects.voided())))
    for replayed in batch:
        wanted.update(books.postings(replayed, people.canonical_id))
    for number, posting in in_force(stored).items():
        wanted[posting] -= 1
        if wanted[posting] < 0:
            yield f"{posting.date}: transfer {number}, {words(posting)}, is not in the replay."
    for posting in wanted.elements():
        yield f"{posting.date}: the ledger lacks the {words(posting)}."
    for number, posting in stored.items():
        if (undone := posting.reverses_id) and (
            undone not in stored or posting != reversal_of(undone, stored[undone])
        ):
            yield f"{posting.date}: transfer {number} does not mirror transfer {undone}."
    totals = DayTotal.objects.filter(within).values_list("person", "date", "won", "received")
    for person, day in _differing(
        day_totals(stored.values()), {row[:2]: row[2:] for row in totals}
    ):
        yield f"{day}: the stored total of {people.name(person)} differs from the transfers."


def _night_summaries(
    batch: list[ReplayedNight], first: date, last: date, people: Directory
) -> Iterator[str]:
    rows = [
        row for replayed in batch for row in summaries.night_rows(replayed, people.canonical_id)
    ]
    for model in summaries.OF_A_NIGHT:
        stored = _by_date(model._default_manager.filter(date__range=(first, last)))
        wanted = _by_date(row for row in rows if isinstance(row, model))
        for day in sorted(stored.keys() | wanted.keys()):
            if _contents(stored[day]) != _contents(wanted[day]):
                yield f"{day}: the stored {model._meta.verbose_name} differs from the replay."


def _by_date(rows: Iterable[Any]) -> dict[date, list[Model]]:
    found = defaultdict(list)
    for row in rows:
        found[row.date].append(row)
    return found


def _contents(rows: Iterable[Model]) -> Counter[str]:
    return Counter(repr(model_to_dict(row, exclude=["id"])) for row in rows)


def _long_summaries(people: Directory) -> Iterator[str]:
    years = {day.year for day in NightTally.objects.dates("date", "year")}
    for year in sorted(years | set(YearTally.objects.values_list("year", flat=True))):
        if _contents(YearTally.objects.filter(year=year)) != _contents(summaries.year_rows(year)):
            yield f"{year}: the year's stored standings differ from its nights."
    wanted = summaries.rivalries(NightTally.objects.values_list("person", "rivals").iterator())
    pairs = Rivalry.objects.values_list("person", "rival", "games", "wins")
    for pair in _differing(wanted, {row[:2]: row[2:] for row in pairs}):
        yield f"The stored head-to-head of {' and '.join(map(people.name, pair))} differs."


def _differing(one: Mapping[Any, Iterable[int]], other: Mapping[Any, Iterable[int]]) -> list[Any]:
    """The keys whose pairs of numbers differ. A missing pair is two zeros."""
    keys = sorted(one.keys() | other.keys())
    return [key for key in keys if tuple(one.get(key, (0, 0))) != tuple(other.get(key, (0, 0)))]
