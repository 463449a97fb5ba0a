"""Votes that are known only by their tally: entering one, and correcting it."""

from copy import copy
from datetime import date, timedelta
from typing import NamedTuple

from clubsite.common.dates import RoughDate
from clubsite.common.formatting import listed, long_date
from clubsite.common.models import Change, Precision
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution import signals
from constitution.engine.counting import passes, quorum
from constitution.engine.rules import EARLIEST_NIGHT
from constitution.models import Motion
from constitution.queries.editions import Constitution
from constitution.queries.timeline import Timeline
from constitution.services import drafting, voting
from constitution.services.dependence import keeping_later_votes
from members.queries.directory import Directory
from members.queries.nights import night_on, open_nights, presence
from members.queries.standings import standings_on

FIRST_YEAR_OF_UNO = 1971
MOST_VOTERS = 50
# More voters than this are asked about, unless the club has as many people on record.
USUAL_VOTERS = 10


class Record(NamedTuple):
    when: RoughDate | None = None
    yeas: int | None = None
    nays: int | None = None
    note: str = ""

    @classmethod
    def of(cls, motion: Motion) -> "Record":
        when = RoughDate.stored(motion.decided_on, motion.precision)
        return cls(when, motion.yeas, motion.nays, motion.note)

    def written_on(self, motion: Motion) -> Motion:
        """A copy of the motion, unsaved."""
        motion = copy(motion)
        motion.decided_on, motion.precision = self.when or (None, Precision.DAY)
        motion.yeas, motion.nays, motion.note = self[1:]
        return motion

    @property
    def voters(self) -> int:
        return (self.yeas or 0) + (self.nays or 0)

    def doubts(self) -> list[str]:
        found = []
        if self.when and self.when.day < EARLIEST_NIGHT:
            found.append(f"{self.when} is before the oldest rules on record.")
        if self.voters > max(USUAL_VOTERS, len(Directory().everyone)):
            found.append(f"That is {self.voters} voters, more than the club has on record.")
        night = self.when and self.when.precision == Precision.DAY and night_on(self.when.day)
        if night and self.voters > (came := len(presence(night, Directory()))):
            found.append(f"That is {self.voters} voters, and {came} people came that night.")
        return found


@writing()
def record(who: str, motion: Motion, found: Record, has_passed: bool, today: date) -> Motion:
    drafting.require_waiting(motion)
    constitution = Constitution.load()
    _check_date(found.when, today)
    _check_tally(found, has_passed, constitution.timeline)
    motion = found.written_on(motion)
    if has_passed:
        drafting.check(motion, constitution, motion.decided_on)
    voting.decide(who, motion, constitution, has_passed)
    return motion


@writing()
def correct(who: str, motion: Motion, found: Record, today: date) -> str:
    motion.refresh_from_db()
    if not motion.is_old_vote:
        raise Refusal("Only an old vote that stands can be corrected. One with ballots is voided.")
    if found == Record.of(motion):
        return "The vote is on record as it was."
    has_passed, corrected = motion.state == Motion.State.PASSED, found.written_on(motion)
    check_correction(motion, found, today)
    with keeping_later_votes(motion, "With that date, these would no longer make sense"):
        corrected.save()
        if has_passed and corrected.when != motion.when:
            voting.undo_carrying_out(who, motion)
            voting.carry_out(who, corrected)
    if has_passed and corrected.moment > motion.moment:
        signals.vote_taken_back.send(Motion, who=who, motion=corrected, since=motion.moment[0])
    was, now = (
        ", ".join(
            filter(None, [each.when, each.tally or "no tally", each.note and f"“{each.note}”"])
        )
        for each in (motion, corrected)
    )
    return log(who, f"{_corrected(motion)} to: {now}. It was: {was}.")


def _corrected(motion: Motion) -> str:
    return f"Corrected vote {motion.id}, “{motion.question}”,"


def corrections(motion: Motion) -> list[Change]:
    logged = Change.objects.filter(night_id=None, text__startswith=_corrected(motion))
    return list(logged.order_by("id")) if motion.sequence and not motion.night_id else []


def check_correction(motion: Motion, found: Record, today: date) -> None:
    if found.when != Record.of(motion).when:
        _check_date(found.when, today)
    advice = " If the outcome was wrong, void the vote and bring it again."
    _check_tally(found, motion.state == Motion.State.PASSED, Timeline().without(motion), advice)


def _check_date(when: RoughDate | None, today: date) -> None:
    if when is None:
        return
    if when.day.year < FIRST_YEAR_OF_UNO:
        raise Refusal(f"There was no UNO before {FIRST_YEAR_OF_UNO}. Check the year.", "when")
    if when.day > today:
        raise Refusal(f"{when} has not come yet.", "when")
    for day in (today, *(night.date for night in open_nights())):
        if when.day <= day <= when.last_day:
            advice = " For an earlier one, give its exact day." * (when.precision != Precision.DAY)
            raise Refusal(
                f"A vote of {long_date(day)} is held at the table, with its ballots.{advice}",
                "when",
            )
    if when.precision == Precision.DAY and (night := night_on(when.day)):
        people = Directory()
        standings = standings_on(when.day - timedelta(days=1), people)
        if missing := quorum(standings, set(presence(night, people))).missing:
            raise Refusal(
                f"The night of {when} is on record without {listed(map(people.name, missing))}, "
                "so no vote could be held. If the attendance is wrong, correct that first.",
                "when",
            )


def _check_tally(found: Record, has_passed: bool, timeline: Timeline, advice: str = "") -> None:
    if (found.yeas is None and found.nays) or (found.yeas is not None and found.nays is None):
        raise Refusal("Give both counts, or neither.", "yeas")
    if found.yeas is None:
        return
    if not 0 < found.voters <= MOST_VOTERS:
        raise Refusal(f"A vote has 1 to {MOST_VOTERS} voters. Check the counts.", "yeas")
    needed = timeline.on(found.when.day if found.when else date.min).votes_needed
    if passes(found.yeas, found.nays or 0, needed) != has_passed:
        outcome = "failed" if has_passed else "passed"
        rule = "more yeas than nays" if needed == "majority" else "a yea from every voter"
        raise Refusal(
            f"With {found.yeas} for and {found.nays} against it {outcome}, since a motion needs "
            f"{rule}. Check that the counts are the right way round.{advice}",
            "yeas",
        )
