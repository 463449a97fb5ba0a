"""Whole nights into the database, many at a time. The caller holds the write lock."""

from collections.abc import Sequence

from clubsite.common.bulk import insert_rows
from clubsite.common.models import Change
from clubsite.common.writes import log
from games.models import Entry, Game, Table
from games.queries.replay import Evening, as_entry, load_evening, name_participants, replayed
from games.services import books, passes, summaries
from games.sheets.paper import PaperNight
from ledger import queries
from ledger.engine.settling import fewest_payments
from ledger.models import Payment
from ledger.services import payments, posting
from members.models import Attendance, Excuse, Night
from members.queries.directory import Directory
from members.queries.standings import excused_on


def store_nights(who: str, papers: Sequence[PaperNight], people: Directory, is_paid: bool) -> None:
    if not papers:
        return
    nights = Night.objects.bulk_create(
        Night(date=paper.date, state=Night.State.CLOSED, note=paper.note, **paper.thresholds)
        for paper in papers
    )
    evenings = _store_play(nights, papers, people)
    posting.append([p for evening in evenings for p in books.postings(evening, people.main)])
    payments.store(
        [
            payment
            for night, dues in (
                (e.night, fewest_payments(e.winnings(people.main))) for e in evenings
            )
            for payment in payments.new_payments(night, night.date, dues, _state(is_paid))
        ]
    )
    summaries.rewrite(evenings, people.main)
    Change.objects.bulk_create(
        Change(who=who, text="Entered the whole night at once.", night_id=night.id)
        for night in nights
    )


def replace_night(who: str, paper: PaperNight, people: Directory, is_paid: bool) -> None:
    """Strike a stored night's games for the file's. Its votes and payments stand.

    `is_paid` applies only where the file fills in hands that the night lacked.
    """
    night = Night.objects.exclude(state=Night.State.VOID).get(date=paper.date)
    evening = load_evening(night)
    had_all_its_hands = evening.has_all_its_hands
    for played in evening.games:
        played.game.is_struck = True
        books.post_game(night, played, people)
        played.game.save()
    log(
        who, f"Replaced the night from a sheet file. Its note was: {night.note or 'none'}", night.id
    )
    night.attendance.all().delete()
    night.steps.all().delete()
    Table.objects.filter(night=night).delete()
    vars(night).update(paper.thresholds, state=Night.State.CLOSED, note=paper.note, ended_at=None)
    night.save()
    passes.revoke_pass(who, night)
    books.post_night(_store_play([night], [paper], people)[0], people)
    if not had_all_its_hands and (dues := queries.plan(night, people)):
        payments.settle(who, night, night.date, dues, _state(is_paid))


def _state(is_paid: bool) -> str:
    return Payment.State.PAID if is_paid else Payment.State.CARRIED


def _store_play(
    nights: Sequence[Night], papers: Sequence[PaperNight], people: Directory
) -> list[Evening]:
    pairs = list(zip(nights, papers, strict=True))
    present = [
        (night.id, person, False, bool(paper.games) and person in paper.sheets[-1].deal.players)
        for night, paper in pairs
        for person in sorted(paper.present)
    ]
    insert_rows(Attendance, ("night_id", "person_id", "has_left", "is_playing"), present)
    days = sorted(paper.date for paper in papers)
    already = dict(zip(days, excused_on(days, people), strict=True))
    Excuse.objects.bulk_create(
        Excuse(
            person_id=person, night=night, first_day=night.date, last_day=night.date, reason=reason
        )
        for night, paper in pairs
        for person, reason in paper.excused.items()
        if person not in already[paper.date]
    )
    games = []
    for night, paper in pairs:
        for number, written in enumerate(paper.games, 1):
            game = Game(night=night, number=number, note=written.note, is_finished=True)
            game.deal = written.sheet.deal
            games.append((game, written.plays))
    Game.objects.bulk_create(game for game, _ in games)
    name_participants(game for game, _ in games)
    entries = [as_entry(game, at, play) for game, plays in games for at, play in enumerate(plays)]
    numbers = (entry.id for entry in Entry.objects.bulk_create(entries))
    evenings = {night.id: Evening(night, []) for night in nights}
    for game, plays in games:
        numbered = [play._replace(id=next(numbers)) for play in plays]
        evenings[game.night_id].games.append(replayed(game, numbered))
    return list(evenings.values())
