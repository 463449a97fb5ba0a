"""Deciding motions, and carrying out those that pass."""

from collections.abc import Mapping

from django.db.models import Max

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution import signals
from constitution.engine.counting import Quorum, passes, quorum
from constitution.engine.rules import describe_values
from constitution.models import Ballot, Motion
from constitution.queries.editions import Constitution
from constitution.services import drafting
from members.engine.standing import EventKind, Standing
from members.models import Excuse, MembershipEvent, Night
from members.queries.directory import Directory
from members.queries.nights import at_table, presence, require_open
from members.queries.standings import standings_on
from members.services import people as members

Kind, State = Motion.Kind, Motion.State
OUTDATED = "The text has changed since this motion was drafted. Bring it up to date first."


def quorum_at(night: Night, standings: Mapping[int, Standing], people: Directory) -> Quorum:
    return quorum(standings, set(at_table(night, people)))


def quorum_words(found: Quorum, people: Directory) -> str:
    if found.is_met:
        return "A vote can be held."
    if not found.missing:
        return "No vote can be held: no member is at the table."
    missing = listed(map(people.name, found.missing))
    return f"No vote can be held without {missing}: every original member must be at the table."


def voters(
    motion: Motion, night: Night, constitution: Constitution, people: Directory
) -> list[int]:
    """Who votes on this motion now. Refuses, with the reason, if it cannot be put."""
    standings = standings_on(night.date, people)
    found = quorum_at(night, standings, people)
    if not found.is_met:
        raise Refusal(quorum_words(found, people))
    if drafting.is_outdated(motion, constitution):
        raise Refusal(OUTDATED)
    drafting.check_for_the_table(motion, constitution, night.date)
    if motion.subject_id:
        subject = people[motion.subject_id]
        _check_subject(motion.kind, subject.name, standings[subject.id])
        if motion.kind == Kind.OFF_TABLE and not presence(night, people).get(subject.id):
            raise Refusal(f"{subject.name} is not at the table.")
    return found.voters


def _check_subject(kind: str, name: str, standing: Standing) -> None:
    if kind == Kind.EXPEL and not standing.is_member:
        raise Refusal(f"{name} is not a member.")
    if kind == Kind.ADMIT:
        if standing.is_member:
            raise Refusal(f"{name} is already a member.")
        if not standing.qualified:
            raise Refusal(f"{name} has not yet attended enough nights in a row.")
        if not standing.has_asked:
            raise Refusal(f"{name} has not asked to join.")


@writing()
def hold_vote(who: str, motion: Motion, night: Night, ballots: Mapping[int, bool]) -> None:
    night.refresh_from_db()
    motion.refresh_from_db()
    require_open(night)
    drafting.require_waiting(motion)
    constitution, people = Constitution.load(), Directory()
    entitled = voters(motion, night, constitution, people)
    if set(ballots) != set(entitled):
        raise Refusal(f"A yea or nay is needed from exactly: {listed(map(people.name, entitled))}.")
    motion.night, motion.decided_on = night, night.date
    motion.yeas = yeas = sum(ballots.values())
    motion.nays = nays = len(ballots) - yeas
    Ballot.objects.bulk_create(
        Ballot(motion=motion, voter_id=voter, name=people.name(voter), is_yea=ballots[voter])
        for voter in entitled
    )
    votes_needed = constitution.timeline.on(night.date).votes_needed
    decide(who, motion, constitution, passes(yeas, nays, votes_needed))


@writing()
def record_reading(who: str, key: str, value: object) -> Motion:
    """Record that one of the four switches was never how the club played."""
    constitution = Constitution.load()
    question = f"The club has always played it so. {describe_values({key: value})}"
    motion = Motion(kind=Kind.READING, question=question, rule_values={key: value})
    motion.proposer_name = who
    decide(who, motion, constitution, True)
    return motion


def decide(who: str, motion: Motion, constitution: Constitution, has_passed: bool) -> None:
    motion.state = State.PASSED if has_passed else State.DEFEATED
    motion.sequence = last_sequence() + 1
    motion.save()
    log(who, f"{motion.outcome}: {motion.question}", motion.night_id)
    if not has_passed:
        return
    if version := drafting.new_version(motion, constitution):
        version.article.save()
        version.motion = motion
        version.save()
        motion.article = version.article
        motion.save()
    carry_out(who, motion)


def last_sequence() -> int:
    return Motion.objects.aggregate(last=Max("sequence"))["last"] or 0


def carry_out(who: str, motion: Motion) -> None:
    """What a passed vote does to a person."""
    if not (subject := motion.subject_id):
        return
    if motion.kind == Kind.EXCUSE:
        members.excuse(who, subject, motion.first_day, motion.last_day, motion.body, motion.id)
    elif motion.kind == Kind.OFF_TABLE:
        signals.voted_off_the_table.send(Motion, who=who, motion=motion)
    else:
        kind = EventKind.SECONDARY if motion.kind == Kind.ADMIT else EventKind.REMOVED
        members.record_event(
            who, subject, kind, motion.decided_on, "By vote.", motion.id, motion.precision
        )


def undo_carrying_out(who: str, motion: Motion) -> None:
    for event in MembershipEvent.objects.filter(motion_id=motion.id):
        members.withdraw_event(who, event)
    for excuse in Excuse.objects.filter(motion_id=motion.id):
        members.withdraw_excuse(who, excuse)
    if motion.kind == Kind.OFF_TABLE:
        signals.let_back_to_the_table.send(Motion, who=who, motion=motion)
