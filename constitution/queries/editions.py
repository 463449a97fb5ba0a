"""The whole constitution through time, from which any day's edition can be read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.safestring import SafeString

from clubsite.common.formatting import long_date
from constitution.engine.rules import rules_in_use
from constitution.models import Article, Motion, Version
from constitution.queries import text
from constitution.queries.timeline import Timeline


@dataclass(frozen=True)
class RenderedArticle:
    """An article as it read on some date."""

    version: Version
    text: str
    amendments: list[Motion]

    @property
    def article(self) -> Article:
        return self.version.article

    @property
    def title(self) -> str:
        return self.version.title

    @property
    def html(self) -> SafeString:
        return text.to_html(self.text)

    @property
    def whole(self) -> str:
        return f"{self.title}\n\n{self.text}"


class ArticleChange(NamedTuple):
    """One change in an article's history."""

    since: date
    when: str
    motion: Motion | None
    editorial_note: str
    article: Article
    title: str
    old: str
    new: str

    @property
    def summary(self) -> str:
        what = (
            "Editorial fix"
            if self.editorial_note
            else "Amended"
            if self.old and self.new
            else "Added"
            if self.new
            else "Repealed"
        )
        return f"{what}: {self.motion.question}" if self.motion else what

    @property
    def differences(self) -> list[list[text.Run]]:
        return text.differences(self.old, self.new)


class Constitution:
    def __init__(self, versions: Iterable[Version], passed: Iterable[Motion]) -> None:
        self.versions = sorted(versions, key=lambda version: version.since or date.min)
        self.passed = sorted(passed, key=lambda m: (m.decided_on or date.min, m.sequence))
        self.timeline = Timeline(self.passed)

    @classmethod
    def load(cls) -> "Constitution":
        versions = Version.objects.exclude(motion__state=Motion.State.VOID).order_by("id")
        passed = Motion.objects.filter(state=Motion.State.PASSED)
        return cls(versions.select_related("article"), passed)

    def wording(self, day: date) -> dict[int, Version]:
        """The versions in force, by article number."""
        latest = {v.article.number: v for v in self.versions if (v.since or date.min) <= day}
        return {number: v for number, v in sorted(latest.items()) if not v.is_repealed}

    def edition(self, day: date) -> list[RenderedArticle]:
        rules = self.timeline.on(day)
        passed = [m for m in self.passed if (m.decided_on or date.min) <= day]
        return [
            RenderedArticle(version, text.fill(version.body, rules), _touching(version, passed))
            for version in self.wording(day).values()
        ]

    def is_adopted(self, day: date) -> bool:
        adoptions = (m for m in self.passed if m.kind == Motion.Kind.ADOPT)
        return any((motion.decided_on or date.min) <= day for motion in adoptions)

    def unstated(self, day: date) -> set[str]:
        """Rules that are switched on that day, though no article states them."""
        stated = {key for version in self.wording(day).values() for key in text.slots(version.body)}
        return rules_in_use(self.timeline.on(day)) - stated

    def turning_points(self) -> set[date]:
        changes = {change.since for change in self.timeline.changes}
        return changes | {version.since or date.min for version in self.versions}

    def history(self, article: Article) -> list[ArticleChange]:
        """Each change to how an article reads, oldest first."""
        steps, old = [], ""
        for day, when, motion, version, passed in self._moments(article):
            new = "" if version.is_repealed else text.fill(version.body, Timeline(passed).on(day))
            new = new and f"{version.title}\n\n{new}"
            if new != old:
                note = "" if motion else version.editorial_note
                steps.append(
                    ArticleChange(day, when, motion, note, article, version.title, old, new)
                )
                old = new
        return steps

    def _moments(
        self, article: Article
    ) -> Iterator[tuple[date, str, Motion | None, Version, list[Motion]]]:
        """Every point at which an article might change, with its version and the votes so far."""
        own = [version for version in self.versions if version.article_id == article.id]
        voted = {v.motion_id: v for v in own if v.motion_id and not v.editorial_note}

        def rank(version: Version) -> float:
            """On one date: a founding text, then the votes, each before the fixes made to it."""
            return (ranks.get(version.motion_id or 0, 0) + 0.5) if version.editorial_note else 0

        ranks = {motion.id: motion.sequence or 0 for motion in self.passed}
        moments: list[tuple[date, float, Version | Motion]] = [
            *((version.since or date.min, rank(version), version) for version in own),
            *((motion.decided_on or date.min, ranks[motion.id], motion) for motion in self.passed),
        ]
        current, passed = None, list[Motion]()
        for day, _, item in sorted(moments, key=lambda moment: moment[:2]):
            if isinstance(item, Motion):
                passed.append(item)
                current = voted.get(item.id, current)
                if current and _touching(current, [item]):
                    yield day, item.when, item, current, passed
            elif item not in voted.values():
                current = item
                when = long_date(item.since, item.precision) if item.since else "From the start"
                yield day, when, None, item, passed


def _touching(version: Version, motions: Iterable[Motion]) -> list[Motion]:
    keys = text.slots(version.body)
    return [
        motion
        for motion in motions
        if (motion.article_id and motion.article_id == version.article_id)
        or not keys.isdisjoint(motion.rule_values)
    ]
