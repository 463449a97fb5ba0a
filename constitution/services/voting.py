"""Deciding motions, and taking back one entered by mistake."""

from collections.abc import Mapping
from datetime import date

from django.db.models import Max

from clubsite.common.formatting import listed, long_date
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
    if drafting.is_outdated(motion, constitution, night.date):
        raise Refusal(OUTDATED)
    drafting.check(motion, constitution, night.date)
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
    _decide(
        who,
        motion,
        constitution,
        passes(yeas, nays, constitution.timeline.on(night.date).votes_needed),
    )
    if motion.kind == Kind.OFF_TABLE and motion.state == State.PASSED and motion.subject_id:
        person = people.canonical_id(motion.subject_id)
        signals.voted_off_the_table.send(Motion, who=who, night=night, person=person)


@writing()
def record_old_vote(who: str, motion: Motion, has_passed: bool, today: date) -> None:
    """Decide a motion from a tally alone. The caller has set its date, counts and note."""
    drafting.require_waiting(motion)
    if motion.decided_on and motion.decided_on > today:
        raise Refusal(f"{long_date(motion.decided_on, motion.precision)} has not come yet.", "when")
    if motion.decided_on == today:
        raise Refusal("A vote of today is taken at the table, with its ballots.", "when")
    constitution = Constitution.load()
    if has_passed:
        if motion.yeas is not None and not passes(motion.yeas, motion.nays or 0, "majority"):
            raise Refusal("A motion cannot pass without more yeas than nays.", "yeas")
        if motion.article and drafting.is_outdated(motion, constitution, today):
            raise Refusal(OUTDATED)
        if motion.subject_id and not motion.decided_on:
            raise Refusal("A vote about a person needs a date.", "when")
        drafting.check(motion, constitution, motion.decided_on)
    _decide(who, motion, constitution, has_passed)


@writing()
def record_reading(who: str, key: str, value: object, reason: str) -> Motion:
    """Record that one of the four switches was never how the club played."""
    constitution = Constitution.load()
    if getattr(constitution.timeline.on(date.min), key) == value:
        raise Refusal("That is the reading already.")
    question = f"The club has always played it so. {describe_values({key: value})}"
    motion = Motion(kind=Kind.READING, question=question, rule_values={key: value}, note=reason)
    drafting.check_agreement(constitution, drafting.if_passed(motion, constitution, None), date.min)
    motion.proposer_name = who
    _decide(who, motion, constitution, True)
    return motion


def _decide(who: str, motion: Motion, constitution: Constitution, has_passed: bool) -> None:
    motion.state = State.PASSED if has_passed else State.DEFEATED
    motion.sequence = (Motion.objects.aggregate(last=Max("sequence"))["last"] or 0) + 1
    motion.save()
    log(who, f"{motion.outcome}: {motion.question}", motion.night_id)
    if not has_passed:
        return
    if version := drafting.new_version(motion, constitution, motion.decided_on):
        version.article.save()
        version.motion, version.precision = motion, motion.precision
        version.save()
        motion.article = version.article
        motion.save()
    if subject := motion.subject_id:
        if motion.kind == Kind.EXCUSE:
            members.excuse(who, subject, motion.first_day, motion.last_day, motion.body, motion.id)
        elif motion.kind != Kind.OFF_TABLE:
            kind = EventKind.SECONDARY if motion.kind == Kind.ADMIT else EventKind.REMOVED
            members.record_event(who, subject, kind, motion.decided_on, "By vote.", motion.id)


@writing()
def void(who: str, motion: Motion, reason: str) -> None:
    motion.refresh_from_db()
    if motion.state not in (State.PASSED, State.DEFEATED):
        raise Refusal("Only a vote that stands can be voided.")
    constitution = Constitution.load()
    if motion.state == State.PASSED:
        later = constitution.passed[constitution.passed.index(motion) + 1 :]
        if built_on := [other.question for other in later if _builds_on(other, motion)]:
            raise Refusal(f"Later votes build on this one. Void them first: {'; '.join(built_on)}")
    motion.note = f"{motion.get_state_display()} before it was voided. {motion.note}".strip()
    motion.state, motion.void_reason = State.VOID, reason
    motion.save()
    drafting.check_agreement(constitution, Constitution.load(), motion.decided_on or date.min)
    for event in MembershipEvent.objects.filter(motion_id=motion.id):
        members.withdraw_event(who, event)
    for excuse in Excuse.objects.filter(motion_id=motion.id):
        members.withdraw_excuse(who, excuse)
    log(who, f"Voided the vote on “{motion.question}”: {reason}", motion.night_id)


def _builds_on(later: Motion, earlier: Motion) -> bool:
    membership = (Kind.ADMIT, Kind.EXPEL)
    return (
        not later.rule_values.keys().isdisjoint(earlier.rule_values)
        or (later.article_id is not None and later.article_id == earlier.article_id)
        or (
            later.kind in membership
            and earlier.kind in membership
            and later.subject_id == earlier.subject_id
        )
    )
