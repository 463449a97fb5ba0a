"""The dated (*) lines under an edition's sections, which say what each vote and void changed."""

from collections.abc import Iterator
from datetime import date
from math import inf
from typing import TYPE_CHECKING

from clubsite.common.formatting import long_date
from constitution.engine.differences import rewording_in_words
from constitution.engine.founding import RECORDED_VOTES
from constitution.engine.rules import Rules
from constitution.engine.statements import change_in_words, statement
from constitution.models import Article, Moment, Motion, RuleSetting
from constitution.queries.sections import Amendment, Section
from constitution.queries.timeline import end_of, just_before

if TYPE_CHECKING:
    from constitution.queries.editions import Constitution

Kind = Motion.Kind
_TOPIC_OF_KIND: dict[str, str] = {
    Kind.ADMIT: "membership",
    Kind.EXPEL: "membership",
    Kind.OFF_TABLE: "membership",
    Kind.EXCUSE: "lapsing",
    Kind.ADOPT: "the-club",
}


def add_amendments(constitution: "Constitution", sections: list[Section], day: date) -> None:
    _Clerk(constitution, sections, day).write()


class _Clerk:
    def __init__(self, constitution: "Constitution", sections: list[Section], day: date) -> None:
        self.constitution, self.sections, self.day = constitution, sections, day
        self.charter, self.timeline = constitution.charter, constitution.timeline
        self.is_own = self.charter.has_own_text_on(day)
        self.articles = {article.id: article for article in constitution.articles}
        # Once a line has stated a rule, every later change to it needs one, or that would mislead.
        self.stated: set[str] = set()

    def write(self) -> None:
        for _, cause in sorted(self._causes(), key=lambda pair: pair[0]):
            if isinstance(cause, RuleSetting):
                self._setting(cause)
            elif cause.stands:
                self._vote(cause)
            else:
                self._void(cause)

    def _causes(self) -> Iterator[tuple[Moment, Motion | RuleSetting]]:
        for change in self.timeline.until(end_of(self.day)):
            if isinstance(change.cause, RuleSetting):
                yield change[:2], change.cause
        for vote in self.constitution.votes:
            # A void reaches back to its vote, so every edition since then tells of it.
            if vote.moment[0] <= self.day:
                yield vote.moment if vote.stands else (_void_date(vote), inf), vote

    def _setting(self, setting: RuleSetting) -> None:
        is_news = setting.is_entered and (not self.is_own or self.charter.predates(setting.since))
        keys = [key for key in setting.rule_values if is_news or key in self.stated]
        changes = self.timeline.changes
        earlier = changes[: [change.cause for change in changes].index(setting)]
        before = Rules(**{key: value for c in earlier for key, value in c.values.items()})
        when = long_date(setting.since, setting.precision) if setting.since else "From the start"
        credit = "Entered by the secretary." if setting.is_entered else "From the founding records."
        for section in self.sections:
            if (own := self._own(keys, section)) and not section.is_generated:
                what = (change_in_words(k, getattr(before, k), setting.rule_values[k]) for k in own)
                section.lines.append(Amendment(when, " ".join(what), credit))
        self.stated.update(keys)

    def _vote(self, vote: Motion) -> None:
        is_news = self.charter.predates(*vote.moment) if self.is_own else not vote.founding_key
        if not is_news and self.stated.isdisjoint(vote.rule_values):
            return
        home = (
            self._home(vote) if is_news and not (vote.founding_key and vote.rule_values) else None
        )
        before, values = self.timeline.at(just_before(vote)), vote.rule_values
        for section in self.sections:
            own, is_its_article = (
                self._own(list(values), section),
                section.article.id == vote.article_id,
            )
            if section.is_generated and not self.is_own and (own or is_its_article):
                section.marks += [] if vote.founding_key else [vote]
            elif own or section is home:
                what = [self._wording(vote, is_its_article)] if section is home else []
                # A repeal has said what it replaces.
                was = before.but(values) if vote.kind == Kind.REPEAL and section is home else before
                what += [change_in_words(key, getattr(was, key), values[key]) for key in own]
                when = "For all dates" if vote.kind == Kind.READING else vote.when
                section.lines.append(Amendment(when, " ".join(what), _credit(vote), vote))
        self.stated.update(values)

    def _void(self, vote: Motion) -> None:
        if self.is_own and _void_date(vote) < (self.charter.text_date or date.min):
            return
        rules, home = self.timeline.on(min(_void_date(vote), self.day)), self._home(vote)
        keys = list(vote.rule_values) if vote.state_before_void == Motion.State.PASSED else []
        dated = f" of {vote.when}" if vote.decided_on else ""
        for section in self.sections:
            is_told = section is home or self._own(list(vote.rule_values), section)
            # The restatement simply reads as if the vote had never been held.
            if is_told and (self.is_own or (section.text and not section.is_generated)):
                what = [f"The vote{dated} on “{vote.question}” is void."]
                what += [str(statement(k, getattr(rules, k))) for k in self._own(keys, section)]
                when, credit = long_date(vote.voided_on), f"The reason: {_ended(vote.void_reason)}"
                section.lines.append(Amendment(when, " ".join(what), credit, vote))
        self.stated.update(keys)

    def _own(self, keys: list[str], section: Section) -> list[str]:
        return [key for key in keys if key in section.keys]

    def _home(self, vote: Motion) -> Section | None:
        """The section for what a vote did besides set values, if the edition tells of that."""
        article = self.articles.get(vote.article_id or 0)
        if own := next((s for s in self.sections if s.article == article), None):
            return own
        if vote.founding_key:
            topics = [RECORDED_VOTES[vote.founding_key]["topic"]]
        elif article and (self.is_own or article.kind == Article.Kind.OWN):
            topics = article.topics
        elif self.is_own and vote.kind not in (Kind.RULES, Kind.READING):
            topics = [_TOPIC_OF_KIND.get(vote.kind, "")]
        else:
            return None
        stating = (s for topic in topics for s in self.sections if topic in s.article.topics)
        return next(stating, self.sections[-1])

    def _wording(self, vote: Motion, is_its_article: bool) -> str:
        if vote.kind in (Kind.ADD, Kind.POLICY) and is_its_article:
            return "Added to the constitution."
        if vote.kind == Kind.REPEAL:
            return "Repealed." if is_its_article else f"The rule on “{vote.title}” is repealed."
        if vote.kind != Kind.REWORD or not vote.article_id:
            return f"Voted: {_ended(vote.question)}"
        old, new = (
            self.constitution.section(self.articles[vote.article_id], moment)
            for moment in (just_before(vote), vote.moment)
        )
        assert new is not None
        change = rewording_in_words(old.wording if old else "", new.wording)
        return change if is_its_article else f"Of the rule on “{vote.title}”. {change}"


def _void_date(vote: Motion) -> date:
    return max(vote.voided_on or date.min, vote.moment[0])


def _ended(words: str) -> str:
    return words if words.endswith(tuple(".!?")) else f"{words}."


def _credit(vote: Motion) -> str:
    if vote.kind == Kind.READING:
        return f"How the club has always played, entered by {vote.proposer_name}."
    count = (
        f" {vote.yeas} to {vote.nays}"
        if vote.yeas is not None
        else " unanimously" * (vote.nays == 0)
    )
    if not vote.proposer_name:
        return f"{'Written in; passed' if vote.is_written_in else 'Passed'}{count}."
    how = "Written in" if vote.is_written_in else "Proposed"
    return f"{how} by {vote.proposer_name}; passed{count}."
