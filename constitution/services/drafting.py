"""Motions before the vote: what one would do, and whether it makes sense."""

from copy import copy
from datetime import date
from typing import NamedTuple

from django.utils.text import slugify

from clubsite.common.formatting import listed, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.engine.rules import RULE_SPECS, check_sense
from constitution.models import Article, Motion, Version
from constitution.queries import text
from constitution.queries.editions import Constitution
from members.services import people

Kind = Motion.Kind
NEW_ARTICLE = (Kind.ADD, Kind.POLICY)
_AFTER_EVERY_VOTE = 2**31


class ProposedChange(NamedTuple):
    number: int
    before: str
    after: str

    @property
    def differences(self) -> list[list[text.Run]]:
        return text.differences(self.before, self.after)


def new_version(motion: Motion, constitution: Constitution, day: date | None) -> Version | None:
    """The wording that a motion would put in the book, unsaved."""
    if motion.kind in NEW_ARTICLE:
        number = max(Article.objects.values_list("number", flat=True), default=0) + 1
        article = Article(number=number, slug=f"{number}-{slugify(motion.title)[:40]}".strip("-"))
    elif motion.article and motion.kind in (Kind.REWORD, Kind.REPEAL):
        article = motion.article
    else:
        return None
    version = Version(article=article, since=day, title=motion.title, body=motion.body)
    if motion.kind not in NEW_ARTICLE:
        current = constitution.wording(day or date.min).get(article.number)
        if current is None:
            raise Refusal(f"Article {article.number} is not in force on that date.")
        if motion.kind == Kind.REPEAL:
            version.title, version.body, version.is_repealed = current.title, current.body, True
    return version


def if_passed(motion: Motion, constitution: Constitution, day: date | None) -> Constitution:
    passed = copy(motion)
    passed.decided_on, passed.sequence = day, _AFTER_EVERY_VOTE
    version = new_version(motion, constitution, day)
    return Constitution(
        [*constitution.versions, *filter(None, [version])], [*constitution.passed, passed]
    )


def changes(motion: Motion, constitution: Constitution, day: date) -> list[ProposedChange]:
    """Each article that would read differently."""
    before, after = (
        {rendered.article.number: rendered.whole for rendered in edition.edition(day)}
        for edition in (constitution, if_passed(motion, constitution, day))
    )
    return [
        ProposedChange(number, before.get(number, ""), after.get(number, ""))
        for number in sorted(before | after)
        if before.get(number) != after.get(number)
    ]


def touched_text(motion: Motion, constitution: Constitution, day: date) -> str:
    """How the articles that a motion touches read now."""
    return "\n\n".join(
        rendered.whole
        for rendered in constitution.edition(day)
        if rendered.article.id == motion.article_id
        or not text.slots(rendered.version.body).isdisjoint(motion.rule_values)
    )


def is_outdated(motion: Motion, constitution: Constitution, day: date) -> bool:
    return motion.drafted_against != touched_text(motion, constitution, day)


def check_slots(body: str) -> None:
    if unknown := sorted(text.slots(body) - RULE_SPECS.keys()):
        raise Refusal(f"There is no rule called {{{unknown[0]}}}.", "body")


def check(motion: Motion, constitution: Constitution, day: date | None) -> None:
    """Refuse a motion that, passed on that date, would set the text and the scoring apart."""
    check_slots(motion.body)
    people.check_span(motion.first_day, motion.last_day)
    start = day or date.min
    if motion.article and motion.kind not in NEW_ARTICLE:
        later = [v for v in constitution.versions if v.article_id == motion.article_id and v.since]
        if later and later[-1].since and later[-1].since > start:
            raise Refusal(
                f"Article {motion.article.number} was reworded later, on "
                f"{long_date(later[-1].since)}, and that wording would erase this one."
            )
    after = if_passed(motion, constitution, day)
    check_agreement(constitution, after, start)
    if silent := after.unstated(start) & motion.rule_values.keys():
        raise Refusal(f"On that date no article states this rule: {_labels(silent)}.")


def check_agreement(before: Constitution, after: Constitution, start: date) -> None:
    for day in sorted({start, *(d for d in after.turning_points() if d > start)}):
        check_sense(after.timeline.on(day))
        if dropped := after.unstated(day) - before.unstated(day):
            raise Refusal(
                f"The scoring would use a rule that no article states: {_labels(dropped)}. "
                f"Keep {listed(f'{{{key}}}' for key in sorted(dropped))} in the wording, "
                "or switch the rule off in the same motion."
            )


def require_waiting(motion: Motion) -> None:
    stored = Motion.objects.get(id=motion.id)
    if stored.state != Motion.State.WAITING:
        raise Refusal(f"This motion is already {stored.get_state_display().lower()}.")


def check_draft(motion: Motion, constitution: Constitution, today: date) -> None:
    if motion.id:
        require_waiting(motion)
    check(motion, constitution, today)
    if motion.kind in (Kind.RULES, Kind.REWORD) and not changes(motion, constitution, today):
        raise Refusal("That is how it reads already, so the motion would change nothing.")


@writing()
def propose(who: str, motion: Motion, today: date) -> Motion:
    """Store a new motion, or the changes to a waiting one."""
    constitution, stored = (
        Constitution.load(),
        Motion.objects.get(id=motion.id) if motion.id else None,
    )
    check_draft(motion, constitution, today)
    motion.drafted_against = touched_text(motion, constitution, today)
    if not stored or any(
        getattr(stored, field.attname) != getattr(motion, field.attname)
        for field in Motion._meta.concrete_fields
    ):
        log(who, f"{'Changed the motion' if stored else 'Proposed'}: {motion.question}")
        motion.save()
    return motion


@writing()
def withdraw(who: str, motion: Motion) -> str:
    require_waiting(motion)
    Motion.objects.filter(id=motion.id).update(state=Motion.State.WITHDRAWN)
    return log(who, f"Withdrew the motion: {motion.question}")


@writing()
def undo_withdrawal(who: str, motion: Motion) -> str:
    withdrawn = Motion.objects.filter(id=motion.id, state=Motion.State.WITHDRAWN)
    if not withdrawn.update(state=Motion.State.WAITING):
        raise Refusal("This motion is not withdrawn.")
    return log(who, f"Put the motion back: {motion.question}")


@writing()
def fix_wording(who: str, article: Article, title: str, body: str, why: str, today: date) -> None:
    """An editorial fix, which needs no vote because it can change no rule value."""
    current = Constitution.load().wording(today).get(article.number)
    if current is None:
        raise Refusal("This article is not in force.")
    if (title, body) == (current.title, current.body):
        return
    check_slots(body)
    if moved := text.slots(body) ^ text.slots(current.body):
        raise Refusal(
            f"A fix keeps the same rule values, and this adds or drops: {_labels(moved)}. "
            "That takes a vote.",
            "body",
        )
    Version.objects.create(
        article=article,
        since=today,
        title=title,
        body=body,
        motion_id=current.motion_id,
        editorial_note=why,
    )
    log(who, f"Made an editorial fix to article {article.number}: {why}")


def _labels(keys: set[str]) -> str:
    return "; ".join(RULE_SPECS[key].label for key in sorted(keys))
