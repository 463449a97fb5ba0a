"""Motions before the vote: what one would do, and whether it makes sense."""

from collections import Counter
from copy import copy
from dataclasses import replace
from datetime import date

from django.utils.text import slugify

from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.engine import figures
from constitution.engine.rules import RULE_SPECS
from constitution.engine.statements import switched_off
from constitution.models import Article, Moment, Motion, Version
from constitution.queries import history
from constitution.queries.editions import Constitution
from constitution.queries.sections import Section
from constitution.queries.timeline import end_of
from members.services import people

Kind = Motion.Kind
NEW_ARTICLE = (Kind.ADD, Kind.POLICY)
ON_AN_ARTICLE = (Kind.REWORD, Kind.REPEAL)
# A draft rests on the newest wording there is, whichever night it is then put to.
NOW = end_of(date.max)
_AFTER_EVERY_VOTE = 2**31
# For the rows that a motion would make, which are looked at without being stored.
_UNSAVED = -1


def in_force(constitution: Constitution, article: Article, moment: Moment = NOW) -> Section:
    section = constitution.section(article, moment)
    if section is None or section.is_repealed or article.kind == Article.Kind.OTHER:
        raise Refusal("That article is not in force.")
    return section


def new_version(motion: Motion, constitution: Constitution) -> Version | None:
    """The wording that a motion would put in the book, unsaved."""
    if motion.kind in NEW_ARTICLE:
        number = max(article.number or 0 for article in constitution.articles) + 1
        article = Article(number=number, slug=f"{number}-{slugify(motion.title)[:40]}".strip("-"))
    elif motion.article and motion.kind in ON_AN_ARTICLE:
        article = motion.article
    else:
        return None
    is_repealed = motion.kind == Kind.REPEAL
    return Version(article=article, title=motion.title, body=motion.body, is_repealed=is_repealed)


def if_passed(motion: Motion, constitution: Constitution, day: date | None) -> Constitution:
    passed, articles, versions = copy(motion), constitution.articles, constitution.versions
    passed.id, passed.state = _UNSAVED, Motion.State.PASSED
    passed.decided_on, passed.sequence = day, _AFTER_EVERY_VOTE
    if version := new_version(motion, constitution):
        if motion.kind in NEW_ARTICLE:
            articles = [*articles, version.article]
            version.article.id = version.article_id = passed.article_id = _UNSAVED
        version.motion_id = _UNSAVED
        versions = [*versions, version]
    votes = [*constitution.votes, passed]
    return replace(constitution, articles=articles, versions=versions, votes=votes)


def changes(motion: Motion, constitution: Constitution, day: date) -> list[history.ArticleChange]:
    after = if_passed(motion, constitution, day)
    found = history.between(constitution.sections(end_of(day)), after.sections(end_of(day)))
    if motion.article and motion.article not in [change.section.article for change in found]:
        # It was drafted on the restatement, and the club's own text has come in since, or gone.
        old, new = (each.section(motion.article, end_of(day)) for each in (constitution, after))
        found += history.between([old] if old else [], [new] if new else [])
    return found


def present_wording(motion: Motion, constitution: Constitution) -> str:
    is_on_article = motion.article and motion.kind in ON_AN_ARTICLE
    section = motion.article and is_on_article and constitution.section(motion.article, NOW)
    return section.wording if section else ""


def is_outdated(motion: Motion, constitution: Constitution) -> bool:
    """Whether passing it would erase a change that was made since it was drafted."""
    if not (motion.article and motion.kind in ON_AN_ARTICLE):
        return False
    if motion.drafted_against != present_wording(motion, constitution):
        return bool(present_wording(motion, constitution))
    if motion.kind == Kind.REPEAL:
        rules = constitution.timeline.at(NOW).but(motion.rule_values)
        return rules != rules.but(repealed_rules(constitution, motion.article))
    return False


def repealed_rules(constitution: Constitution, article: Article) -> dict[str, object]:
    """The values that switch off what this article alone states."""
    section = in_force(constitution, article)
    others = [s for s in constitution.sections(NOW)[:-1] if s.article != article]
    elsewhere = {key for s in others if s.article.kind != Article.Kind.VOTED for key in s.keys}
    is_home = article.kind != Article.Kind.VOTED
    keys = [key for key in section.keys if is_home or key not in elsewhere]
    return switched_off(keys, section.rules)


def figure_questions(motion: Motion, constitution: Constitution) -> list[figures.Question]:
    """The figures in its wording that differ from the rules as it would leave them."""
    section = motion.article and constitution.section(motion.article, NOW)
    old, keys = (section.text, section.keys) if section else ("", [])
    rules = constitution.timeline.at(NOW).but(motion.rule_values)
    return figures.questions(old, motion.body, keys, rules)


def check(motion: Motion, constitution: Constitution, day: date | None) -> None:
    """Refuse a motion that makes no sense if it is passed on that date."""
    people.check_span(motion.first_day, motion.last_day)
    if motion.article and motion.kind in ON_AN_ARTICLE:
        then = constitution.section(motion.article, end_of(day or date.min))
        # An old vote may word a rule before the restatement dates it.
        if then.is_repealed if then else motion.article.kind != Article.Kind.RESTATED:
            raise Refusal(f"“{motion.title}” is not in force on that date.")
    if_passed(motion, constitution, day).timeline.check_sense()


def check_for_the_table(motion: Motion, constitution: Constitution, day: date) -> None:
    check(motion, constitution, day)
    rules = constitution.timeline.on(day)
    is_idle = rules.but(motion.rule_values) == rules
    if (
        is_idle
        and motion.kind in (Kind.RULES, Kind.REWORD)
        and not changes(motion, constitution, day)
    ):
        raise Refusal("That is how it reads already, so the motion would change nothing.")


def require_waiting(motion: Motion) -> None:
    stored = Motion.objects.get(id=motion.id)
    if stored.state != Motion.State.WAITING:
        raise Refusal(f"This motion is already {stored.get_state_display().lower()}.")


@writing()
def propose(who: str, motion: Motion, today: date, *, is_old_vote: bool = False) -> Motion:
    """Store a new motion, or the changes to a waiting one.

    An old vote is checked against the rules of its own date, once that is given.
    """
    constitution = Constitution.load()
    stored = Motion.objects.get(id=motion.id) if motion.id else None
    if stored:
        require_waiting(motion)
    if motion.article and motion.kind == Kind.REPEAL:
        motion.rule_values = repealed_rules(constitution, motion.article)
    if not is_old_vote:
        check_for_the_table(motion, constitution, today)
    motion.drafted_against = present_wording(motion, constitution)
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
    constitution = Constitution.load()
    current, version = in_force(constitution, article), constitution.version(article, NOW)
    if (title, body.strip()) == (current.title, current.text.strip()):
        return
    new = Counter(figures.figures(body)) - Counter(figures.figures(current.text))
    asked = figures.questions(current.text, body, current.keys, current.rules)
    asked = [question for question in asked if question.figure in new]
    if asked:
        spec, value = RULE_SPECS[asked[0].keys[0]], asked[0].figure.value
        raise Refusal(
            f"This names {spec.amount(value)}, which is not the rule for “{spec.label}”. "
            "That takes a vote.",
            "body",
        )
    Version.objects.create(
        article=article,
        since=today,
        title=title,
        body=body,
        motion_id=version.motion_id if version else None,
        editorial_note=why,
    )
    log(who, f"Made an editorial fix to “{current.name}”: {why}")


@writing()
def put_on_card(who: str, article: Article, is_on: bool) -> str:
    name = in_force(Constitution.load(), article).name
    Article.objects.filter(id=article.id).update(is_on_card=is_on)
    return log(who, f"“{name}” is {'on' if is_on else 'off'} the table card.")
