"""Whole nights into the database, many at a time. The caller holds the write lock."""

from collections.abc import Sequence

from clubsite.common.models import Change
from clubsite.common.writes import log
from games.models import Entry, Game, Table
from games.queries.replay import ReplayedNight, as_entry, load_night, replay_game
from games.services import books, passes
from games.services.rewriting import name_participants
from games.sheets.paper import PaperNight
from ledger import queries
from ledger.engine.settling import fewest_payments
from ledger.models import Payment
from ledger.services import payments
from members.models import Attendance, Excuse, Night
from members.queries.directory import Directory
from members.queries.standings import excused_on
from members.services import gaps


def store_nights(who: str, papers: Sequence[PaperNight], people: Directory, is_paid: bool) -> None:
    if not papers:
        return
    nights = Night.objects.bulk_create(
        Night(
            state=Night.State.CLOSED,
            note=paper.note,
            written_money=sorted(paper.money.items()),
            **paper.spacing._asdict(),
            **paper.thresholds._asdict(),
        )
        for paper in papers
    )
    batch = _store_play(nights, papers, people)
    Payment.objects.bulk_create(
        payment
        for night, owed in ((each.night, each.winnings(people.canonical_id)) for each in batch)
        for payment in payments.new_payments(
            night, night.date, fewest_payments(owed), _state(is_paid)
        )
    )
    books.nights_changed(batch, people)
    Change.objects.bulk_create(
        Change(who=who, text="Entered the whole night at once.", night_id=night.id)
        for night in nights
    )


def replace_night(
    who: str, paper: PaperNight, people: Directory, is_paid: bool, *, was_miscopied: bool = False
) -> None:
    """Strike a stored night's games for the file's. Its votes and payments stand.

    `is_paid` applies only where the file fills in hands that the night lacked, or where the
    night `was_miscopied`, so that the coins had passed by the right figures. A night
    that was stored as unpaid stays so.
    """
    night = Night.objects.counted().get(date=paper.date)
    had_all_its_hands = load_night(night).has_all_its_hands
    night.games.update(is_struck=True)
    log(who, f"Replaced the night from a sheet. Its note was: {night.note or 'none'}", night.id)
    night.attendance.all().delete()
    night.steps.all().delete()
    Table.objects.filter(night=night).delete()
    night.state, night.note, night.ended_at = Night.State.CLOSED, paper.note, None
    night.thresholds, night.written_money = paper.thresholds, sorted(paper.money.items())
    night.save()
    passes.revoke_pass(who, night)
    books.nights_changed(_store_play([night], [paper], people), people)
    if (was_miscopied or not had_all_its_hands) and (dues := queries.plan(night, people)):
        was_unpaid = night.payments.filter(state=Payment.State.CARRIED).exists()
        payments.settle(who, night, night.date, dues, _state(is_paid and not was_unpaid))


def restate_gaps(papers: Sequence[PaperNight]) -> None:
    """For nights that are stored already: what their sheets say of missing nights."""
    said = {
        paper.date: paper for paper in papers if paper.gap_before is not None or paper.gap_after
    }
    nights = Night.objects.counted().filter(date__in=said) if said else ()
    for night in nights:
        paper = said[night.date]
        if paper.gap_before not in (None, night.gap_before):
            gaps.say(night, bool(paper.gap_before))
        if paper.gap_after:
            Night.objects.filter(id=night.id).update(gap_after=True)
    if nights:
        gaps.mark_from(min(said))


def _state(is_paid: bool) -> str:
    return Payment.State.PAID if is_paid else Payment.State.CARRIED


def _store_play(
    nights: Sequence[Night], papers: Sequence[PaperNight], people: Directory
) -> list[ReplayedNight]:
    pairs = list(zip(nights, papers, strict=True))
    Attendance.objects.bulk_create(
        Attendance(night=night, person_id=person, is_playing=person in paper.last_players)
        for night, paper in pairs
        for person in sorted(paper.present)
    )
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
            game = Game(
                night=night, number=number, note=written.note, is_finished=True, is_copied=True
            )
            game.deal = written.sheet.deal
            games.append((game, written.plays))
    Game.objects.bulk_create(game for game, _ in games)
    name_participants(game for game, _ in games)
    entries = [as_entry(game, at, play) for game, plays in games for at, play in enumerate(plays)]
    numbers = (entry.id for entry in Entry.objects.bulk_create(entries))
    replayed_nights = {night.id: ReplayedNight(night, []) for night in nights}
    for game, plays in games:
        numbered = [play._replace(id=next(numbers)) for play in plays]
        replayed_nights[game.night_id].games.append(replay_game(game, numbered))
    return list(replayed_nights.values())
