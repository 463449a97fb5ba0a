"""Someone goes home, or is voted off the table."""

from collections.abc import Mapping
from datetime import date

from clubsite.common.writes import log, writing
from constitution import voting
from constitution.models import Motion
from games import play, table
from games.replay import current_game, load_game
from games.scoring import Kind, Play
from members.directory import Directory
from members.models import Night
from members.nights import require_open


@writing()
def leave(who: str, night: Night, today: date, person: int) -> None:
    night.refresh_from_db()
    require_open(night)
    people = Directory()
    records = people.records_of(person)
    if (game := current_game(night)) and not game.is_finished:
        sheet = load_game(game).sheet
        for record in records:
            if record in (*sheet.still_in, *sheet.undecided):
                kind = Kind.LEAVES if record in sheet.still_in else Kind.SITS_OUT
                play.enter(who, night, today, game.id, Play(kind, record), people)
    table.unseat(night, records)
    if night.attendance.filter(person__in=records, has_left=False).update(has_left=True):
        log(who, f"{people.name(person)} left the table.", night.id)


@writing()
def hold_vote(
    who: str, motion: Motion, night: Night, today: date, ballots: Mapping[int, bool]
) -> None:
    """A vote at the table, with what it does to the game in play."""
    voting.hold_vote(who, motion, night, ballots)
    is_sent_off = motion.kind == Motion.Kind.OFF_TABLE and motion.state == Motion.State.PASSED
    if is_sent_off and motion.subject_id:
        leave(who, night, today, motion.subject_id)
