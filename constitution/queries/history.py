"""How the wording has changed: in one article through time, or everywhere by one motion."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from clubsite.common.formatting import long_date
from constitution.engine import restatement
from constitution.engine.differences import Run, differences
from constitution.engine.founding import RECORDED_VOTES, Origin
from constitution.engine.topics import keys_of
from constitution.models import Article, Moment, Motion
from constitution.queries.editions import Constitution
from constitution.queries.sections import Section
from constitution.queries.timeline import just_before


class Occasion(NamedTuple):
    """A moment at which an article might have changed."""

    moment: Moment
    when: str
    motion: Motion | None = None
    editorial_note: str = ""


class ArticleChange(NamedTuple):
    section: Section
    old: str
    new: str
    occasion: Occasion | None = None

    @property
    def summary(self) -> str:
        assert self.occasion is not None
        if self.occasion.editorial_note:
            return "Editorial fix"
        what = "Added" if not self.old else "Repealed" if self.section.is_repealed else "Amended"
        return f"{what}: {self.occasion.motion.question}" if self.occasion.motion else what

    @property
    def differences(self) -> list[list[Run]]:
        if not self.old and self.occasion and not self.occasion.motion:
            return [[Run("kept", line)] for line in self.new.splitlines() if line.strip()]
        return differences(self.old, self.new)


def history(constitution: Constitution, article: Article) -> list[ArticleChange]:
    """Oldest first."""
    changes, old, last = [], "", None
    for occasion in sorted(_occasions(constitution, article), key=lambda each: each.moment):
        section = constitution.section(article, occasion.moment)
        new = section.whole if section and (section.text or section.keys) else ""
        if (last := section or last) and new != old:
            changes.append(ArticleChange(last, old, new, occasion))
        old = new
    return changes


def all_amendments(constitution: Constitution) -> list[ArticleChange]:
    """Newest first, each in the words that were in use on its date."""
    found = []
    for article in constitution.articles:
        for at, change in enumerate(history(constitution, article)):
            assert change.occasion is not None
            (day, _), _, motion, _ = change.occasion
            is_own = constitution.charter.has_own_text_on(day)
            is_in_book = is_own == (article.kind == Article.Kind.OWN)
            if article.kind == Article.Kind.OWN:
                is_in_book = is_in_book and at > 0 and article.start is not None
            is_voted_on = motion is not None and motion.article_id == article.id
            if is_voted_on or (
                (is_in_book or (article.kind == Article.Kind.OTHER and motion))
                and (motion or day > date.min)
            ):
                found.append((day, change.occasion.when, change))
    return [change for *_, change in sorted(found, key=lambda each: each[:2], reverse=True)]


def between(before: list[Section], after: list[Section]) -> list[ArticleChange]:
    """Each article that reads differently."""
    old, new = (
        {s.article.slug: s.whole for s in side if s.text or s.keys} for side in (before, after)
    )
    return [
        ArticleChange(section, old.get(slug, ""), new.get(slug, ""))
        for slug, section in {s.article.slug: s for s in (*before, *after)}.items()
        if old.get(slug) != new.get(slug)
    ]


def made_by(constitution: Constitution, vote: Motion) -> list[ArticleChange]:
    return between(constitution.sections(just_before(vote)), constitution.sections(vote.moment))


def _occasions(constitution: Constitution, article: Article) -> Iterator[Occasion]:
    charter = constitution.charter
    first = Occasion((date.min, 0), "From the start")
    if article.kind == Article.Kind.OWN and charter.text_date:
        when = f"The club's text, current to {charter.current_to}"
        first = Occasion((charter.text_date, charter.text_sequence), when)
    yield first
    yield from (each for each in _changes(constitution, article) if each.moment > first.moment)


def _changes(constitution: Constitution, article: Article) -> Iterator[Occasion]:
    dated = constitution.dated_versions[article.id]
    keys = {
        *keys_of(article.topics),
        *(key for _, v in dated if v.has_slots for key in restatement.slots(v.body)),
        *(key for m in constitution.passed if m.article_id == article.id for key in m.rule_values),
    }
    takes_any = article.kind == Article.Kind.OTHER
    for setting in constitution.settings:
        if setting.since and (takes_any or keys & setting.rule_values.keys()):
            yield Occasion((setting.since, 0), long_date(setting.since, setting.precision))
    for vote in constitution.passed:
        topic = vote.founding_key and RECORDED_VOTES[vote.founding_key]["topic"]
        is_about_it = vote.article_id == article.id or topic in article.topics
        if is_about_it or (takes_any and vote.rule_values) or keys & vote.rule_values.keys():
            yield Occasion(vote.moment, vote.when, vote)
    for moment, version in dated:
        if version.editorial_note:
            yield Occasion(moment, long_date(version.since), None, version.editorial_note)
    if article.kind == Article.Kind.RESTATED and constitution.charter.origin != Origin.BLANK:
        for day, precision in restatement.dates(article.slug):
            yield Occasion((day, 0), long_date(day, precision))
        for key, (moment, when) in constitution.recorded_votes.items():
            if RECORDED_VOTES[key]["topic"] in article.topics:
                yield Occasion(moment, when)
