"""The whole constitution through time, from which any day's edition can be read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from clubsite.common.formatting import long_date
from constitution.engine import restatement
from constitution.engine.founding import RECORDED_VOTES, Origin
from constitution.engine.restatement import Circumstances
from constitution.engine.rules import RULE_SPECS, rules_in_use
from constitution.engine.topics import TOPICS, keys_of
from constitution.models import Article, Charter, Moment, Motion, RuleSetting, Version
from constitution.queries.amendments import add_amendments
from constitution.queries.sections import Section
from constitution.queries.timeline import Timeline, end_of

Kind = Article.Kind
OTHER_RULES = "Other rules"


@dataclass
class Constitution:
    charter: Charter
    articles: list[Article]
    versions: list[Version]
    # Passed or voided.
    votes: list[Motion]
    settings: list[RuleSetting]

    @classmethod
    def load(cls) -> "Constitution":
        return cls(
            Charter.objects.defer("offered_text").get(),
            list(Article.objects.order_by("number", "start")),
            list(Version.objects.order_by("id")),
            list(Motion.objects.filter(state__in=[Motion.State.PASSED, Motion.State.VOID])),
            list(RuleSetting.objects.order_by("id")),
        )

    @cached_property
    def passed(self) -> list[Motion]:
        standing = (vote for vote in self.votes if vote.is_in_effect)
        return sorted(standing, key=lambda vote: vote.moment)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.passed, self.settings)

    def edition(self, day: date) -> list[Section]:
        moment = end_of(day)
        sections = self.sections(moment)
        add_amendments(self, sections, day)
        return [s for s in sections if s.article.kind != Kind.OTHER or s.keys or s.lines]

    def sections(self, moment: Moment) -> list[Section]:
        """An edition without its (*) lines. The last is "Other rules", even if that is empty."""
        now, is_own = self._circumstances(moment), self.charter.has_own_text_on(moment[0])
        found = [self._section(article, moment, now, is_own) for article in self._listed(is_own)]
        sections = [s for s in found if s and (is_own or not s.is_repealed)]
        in_use = rules_in_use(now.rules)
        touched = {k for k, spec in RULE_SPECS.items() if now.changed & {k, spec.needs}}
        wanted = in_use | now.changed if is_own else in_use & touched
        wanted -= {key for section in sections for key in section.keys}
        keys = [key for key in RULE_SPECS if key in wanted]
        (other,) = (article for article in self.articles if article.kind == Kind.OTHER)
        return [*sections, Section(other, OTHER_RULES, "", keys, now.rules)]

    def section(self, article: Article, moment: Moment) -> Section | None:
        """How one article read, whether or not the edition of that day had it."""
        if article.kind == Kind.OTHER:
            return self.sections(moment)[-1]
        is_own = self.charter.has_own_text_on(moment[0])
        return self._section(article, moment, self._circumstances(moment), is_own)

    def version(self, article: Article, moment: Moment) -> Version | None:
        """The last wording that was voted, with any fix that was made to that very wording."""
        so_far = [version for at, version in self.dated_versions[article.id] if at <= moment]
        voted = [version.motion_id for version in so_far if not version.editorial_note]
        own = [version for version in so_far if version.motion_id == [None, *voted][-1]]
        return own[-1] if own else None

    def is_adopted(self, day: date) -> bool:
        return any(m.kind == Motion.Kind.ADOPT and m.moment[0] <= day for m in self.passed)

    @cached_property
    def dated_versions(self) -> dict[int, list[tuple[Moment, Version]]]:
        """By article. On one date, a fix comes right after the vote whose wording it mends."""
        moments = {None: (date.min, 0.0)} | {vote.id: vote.moment for vote in self.passed}
        found = defaultdict(list)
        for version in self.versions:
            if at := moments.get(version.motion_id):
                if version.editorial_note and version.since:
                    at = max(at[0], version.since), at[1] + 0.5
                found[version.article_id].append((at, version))
        for dated in found.values():
            dated.sort(key=lambda pair: pair[0])
        return found

    def _listed(self, is_own: bool) -> Iterable[Article]:
        if not is_own:
            return (article for article in self.articles if article.number)
        return [
            *(article for article in self.articles if article.start is not None),
            *(a for a in self.articles if a.kind == Kind.VOTED),
        ]

    def _section(
        self, article: Article, moment: Moment, now: Circumstances, is_own: bool
    ) -> Section | None:
        version, topics = self.version(article, moment), article.topics
        keys = [*keys_of(topics), *self._brought_by.get(article.id, ())]
        if version:
            title, text, is_generated = version.title, version.body, version.has_slots
        elif article.kind == Kind.RESTATED:
            title = restatement.ARTICLES[article.slug]["title"]
            text, is_generated = restatement.template(article.slug, now), True
        else:
            return None
        if is_generated:
            keys += sorted(restatement.slots(text))
            if not (text := restatement.filled(text, topics, now)) and not version:
                return None
        section = Section(article, title, text, list(dict.fromkeys(keys)), now.rules, is_generated)
        section.number = None if is_own else article.number
        if version and version.is_repealed:
            section.text, section.is_repealed, section.is_generated = "", True, False
        return section

    @cached_property
    def _brought_by(self) -> dict[int | None, list[str]]:
        """The rules that each added article set as it came in."""
        adding = (Motion.Kind.ADD, Motion.Kind.POLICY)
        return {m.article_id: list(m.rule_values) for m in self.passed if m.kind in adding}

    def _circumstances(self, moment: Moment) -> Circumstances:
        changes = self.timeline.until(moment)
        is_blank = self.charter.origin == Origin.BLANK
        return Circumstances(
            self.charter.origin,
            moment[0],
            self.timeline.at(moment),
            {key for change in changes if not change.is_founding for key in change.values},
            {
                key: when
                for key, (at, when) in self.recorded_votes.items()
                if is_blank or at <= moment
            },
        )

    @cached_property
    def recorded_votes(self) -> dict[str, tuple[Moment, str]]:
        """When each that stands was held. Where a club has no row for one, it is as shipped."""
        rows = {vote.founding_key: vote for vote in self.votes}
        found: dict[str, tuple[Moment, str]] = {}
        for key, record in RECORDED_VOTES.items():
            if key in rows and rows[key].is_in_effect:
                found[key] = rows[key].moment, rows[key].when
            elif key not in rows and record["outcome"] == Motion.State.PASSED:
                held = restatement.rough_date(record["when"])
                found[key] = (held.day, 0), long_date(*held)
        return found


def find_section(sections: list[Section], slug: str) -> Section | None:
    """The section of this address or, for a link to a topic or to the restatement, its match."""
    topics = [slug] if slug in TOPICS else []
    matches = (
        *(section for section in sections if section.article.slug == slug),
        *(section for section in sections if set(topics) & set(section.article.topics)),
        *(section for section in sections if set(keys_of(topics)) & set(section.keys)),
    )
    return next(iter(matches), None)
