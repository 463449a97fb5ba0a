"""A night's life: opening, closing, reopening, moving and voiding it."""

from collections.abc import Sequence
from datetime import date

from django.dispatch import Signal
from django.utils import timezone

from clubsite.common.formatting import listed, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.engine.rules import EARLIEST_NIGHT, Rules
from constitution.models import Motion
from constitution.queries.timeline import Timeline
from games.queries.replay import live_games, load_night
from games.services import books, passes, table
from games.services.rescoring import Unfit, rescored, store_rules
from members.models import Excuse, Night
from members.queries.directory import Directory
from members.queries.nights import may_undo_ending, night_on, require_open
from members.services import attendance

State = Night.State
# Sent as a night's closing is stored. Backups belong to a higher layer, which listens.
night_closed = Signal()


def check_date(day: date) -> None:
    if day < EARLIEST_NIGHT:
        raise Refusal(f"The rules before {EARLIEST_NIGHT.year} are not known.", "date")


def new_night(day: date, rules: Rules, state: str) -> Night:
    return Night(date=day, state=state, **rules.thresholds._asdict())


def _check_free(day: date, today: date) -> None:
    check_date(day)
    if day > today:
        raise Refusal(
            f"That date has not come yet. By the club's computer, today is {long_date(today)}.",
            "date",
        )
    if night_on(day):
        raise Refusal(f"There is already a night on {long_date(day)}.", "date")


@writing()
def open_night(who: str, day: date, today: date, present: Sequence[int]) -> Night:
    _check_free(day, today)
    night = new_night(day, Timeline().at_start_of(day), State.OPEN)
    night.active_at = timezone.now()
    night.save()
    log(who, f"Opened {long_date(day)}.", night.id)
    table.arrive(who, night, present)
    passes.issue_pass(who, night)
    books.night_changed(night, Directory())
    return night


@writing()
def add_past_nights(who: str, days: Sequence[date], today: date, present: Sequence[int]) -> None:
    """Nights known only by who came."""
    people, timeline = Directory(), Timeline()
    for day in days:
        _check_free(day, today)
        night = new_night(day, timeline.at_start_of(day), State.CLOSED)
        night.save()
        attendance.mark_present(night, present, people)
        books.night_changed(night, people)
        log(who, f"Added {long_date(day)}: {listed(map(people.name, present))}.", night.id)


@writing()
def resume(who: str, night: Night) -> str:
    night.refresh_from_db()
    require_open(night)
    Night.objects.filter(id=night.id).update(active_at=timezone.now())
    return log(who, f"Went on with {long_date(night.date)}.", night.id)


@writing()
def close(who: str, night: Night) -> None:
    night.refresh_from_db()
    if night.is_closed:
        raise Refusal("This night had been closed already.")
    require_open(night)
    if unfinished := live_games(night).filter(is_finished=False).first():
        raise Refusal(f"Game {unfinished.number} is not finished. Finish or abandon it first.")
    night.ended_by, night.ended_at = who, timezone.now()
    _become(night, State.CLOSED)
    log(who, f"Closed {long_date(night.date)}.", night.id)
    night_closed.send(Night)


@writing()
def reopen(who: str, night: Night) -> None:
    """Reopen a closed night, or bring back a voided one."""
    _open_again(who, night)
    passes.revoke_pass(who, night)


@writing()
def undo_ending(who: str, night: Night) -> None:
    """Take back one's own Close or Void. The table's phones go on as they were."""
    night.refresh_from_db()
    if not night.is_open and not may_undo_ending(who, night):
        raise Refusal("It is too late to undo that. The secretary can reopen the night.")
    _open_again(who, night)


def _open_again(who: str, night: Night) -> None:
    night.refresh_from_db()
    if night.is_open:
        raise Refusal("This night is open already.")
    if night.is_void:
        _check_free(night.date, date.max)
    night.active_at = timezone.now()
    _become(night, State.OPEN)
    log(who, f"Reopened {long_date(night.date)}.", night.id)


@writing()
def void(who: str, night: Night) -> None:
    _require_no_vote(night)
    night.ended_by, night.ended_at = who, timezone.now()
    _become(night, State.VOID)
    log(who, f"Voided {long_date(night.date)}.", night.id)


@writing()
def discard(who: str, night: Night) -> None:
    """Void a copied night, which is closed from the start."""
    _open_again(who, night)
    _require_no_vote(night)
    _become(night, State.VOID)
    log(who, f"Voided {long_date(night.date)}.", night.id)


@writing()
def move(who: str, night: Night, day: date, today: date) -> None:
    """Give a misdated night its true date, and with it the rules of that date."""
    if day == night.date:
        return
    _require_no_vote(night)
    replayed, old_day, timeline = load_night(night), night.date, Timeline()
    _check_free(day, today)
    changed = timeline.at_start_of(day).differences_from(timeline.at_start_of(old_day))
    people = Directory()
    try:
        games = [rescored(played, changed, people) for played in replayed.games]
    except Unfit as unfit:
        raise Refusal(f"Under the rules of that date, {unfit}", "date") from None
    store_rules(new for new, old in zip(games, replayed.games, strict=True) if new is not old)
    night.thresholds = night.thresholds.but(changed)
    Excuse.objects.filter(night=night).update(first_day=day, last_day=day)
    night.former_dates.create(date=old_day)
    night.date, night.active_at = day, timezone.now()
    night.save()
    books.night_changed(night, people, was_on=old_day)
    log(who, f"Moved the night from {long_date(old_day)} to {long_date(day)}.", night.id)


@writing()
def set_note(who: str, night: Night, note: str) -> None:
    night.refresh_from_db()
    require_open(night)
    if note != night.note:
        was = f" It was: {night.note}" if night.note else ""
        night.note = note
        night.save()
        books.night_changed(night, Directory())
        log(who, f"Changed the night's note.{was}", night.id)


def _become(night: Night, state: str) -> None:
    night.state = state
    night.save()
    books.night_changed(night, Directory())


def _require_no_vote(night: Night) -> None:
    night.refresh_from_db()
    require_open(night)
    if vote := night.motions.exclude(state=Motion.State.VOID).first():
        raise Refusal(
            f"A vote was held that night. The secretary must void it first: {vote.question}"
        )
