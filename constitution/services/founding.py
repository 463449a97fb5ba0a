"""A new club's constitution: from the UNO Club's founding records, or blank."""

from collections.abc import Mapping

from clubsite.common.models import Precision
from constitution.engine.founding import BLANK_CLUB_RULES, FOUNDING_CHANGES, RECORDED_VOTES, Origin
from constitution.engine.restatement import articles_for, rough_date
from constitution.engine.rules import Rules
from constitution.models import Article, Charter, Motion, RuleSetting


def found_blank() -> None:
    """The UNO Club's latest values, for all dates."""
    _write_articles(Origin.BLANK)
    RuleSetting.objects.create(rule_values=BLANK_CLUB_RULES.differences_from(Rules()))


def found_from_records(people: Mapping[str, int]) -> None:
    _write_articles(Origin.RECORDS)
    votes = Motion.objects.bulk_create(
        _vote(key, sequence, people) for sequence, key in enumerate(RECORDED_VOTES, 1)
    )
    voted = {(vote.decided_on, key) for vote in votes for key in vote.rule_values}
    for since, change in FOUNDING_CHANGES:
        if values := {key: value for key, value in change.items() if (since, key) not in voted}:
            precision = Precision.YEAR if (since.month, since.day) == (1, 1) else Precision.DAY
            RuleSetting.objects.create(since=since, precision=precision, rule_values=values)


def _write_articles(origin: Origin) -> None:
    Charter.objects.create(origin=origin)
    Article.objects.bulk_create(
        Article(kind=Article.Kind.RESTATED, number=number, slug=slug)
        for number, slug in enumerate(articles_for(origin), 1)
    )
    Article.objects.create(kind=Article.Kind.OTHER, slug="other-rules")


def _vote(key: str, sequence: int, people: Mapping[str, int]) -> Motion:
    record = RECORDED_VOTES[key]
    decided_on, precision = (
        rough_date(record["when"]) if "when" in record else (None, Precision.DAY)
    )
    proposer = record.get("proposer", "")
    return Motion(
        kind=Motion.Kind.POLICY,
        state=record["outcome"],
        question=record["question"],
        founding_key=key,
        rule_values=record.get("values", {}),
        proposer_id=people.get(proposer),
        proposer_name=proposer,
        is_written_in=record.get("written_in", False),
        decided_on=decided_on,
        precision=precision,
        sequence=sequence,
        yeas=record.get("yeas"),
        nays=record["nays"],
        note=record.get("note", ""),
    )
