"""The articles, votes and rulings that the product ships with."""

import tomllib
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from clubsite.common.dates import read_rough_date
from clubsite.common.models import Club
from clubsite.common.writes import log, writing
from constitution.models import Article, Motion, Precision, Version


@cache
def shipped(name: str) -> list[dict[str, Any]]:
    with (Path(__file__).parent.parent / "data" / f"{name}.toml").open("rb") as file:
        records: list[dict[str, Any]] = tomllib.load(file)[name]
    return records


def rough_date(text: str) -> tuple[date | None, str]:
    return read_rough_date(text) if text else (None, Precision.DAY)


def write_articles(*, for_another_club: bool) -> None:
    """Store each article, with a version for every date on which a paragraph comes or goes."""
    for number, record in enumerate(shipped("articles"), 1):
        article = Article.objects.create(number=number, slug=record["slug"])
        paragraphs = [p for p in record["paragraphs"] if not (for_another_club and p.get("ours"))]
        dates = {p.get(end, "") for p in paragraphs for end in ("since", "until")}
        versions, last_body = [], ""
        for since, precision in sorted(map(rough_date, dates), key=lambda d: d[0] or date.min):
            body = "\n\n".join(
                p["text"].strip() for p in paragraphs if _holds(p, since or date.min)
            )
            if body != last_body:
                dated = {"since": since, "precision": precision}
                versions.append(Version(article=article, title=record["title"], body=body, **dated))
                last_body = body
        Version.objects.bulk_create(versions)


def _holds(paragraph: Mapping[str, Any], day: date) -> bool:
    since, until = (rough_date(paragraph.get(end, ""))[0] for end in ("since", "until"))
    return (since or date.min) <= day < (until or date.max)


def write_votes(people: Mapping[str, int]) -> None:
    for sequence, record in enumerate(shipped("votes"), 1):
        decided_on, precision = rough_date(record.get("when", ""))
        proposer = record.get("proposer", "")
        Motion.objects.create(
            kind=Motion.Kind.POLICY,
            state=record["outcome"],
            question=record["question"],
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


@writing()
def set_founding_text(who: str, text: str) -> None:
    # A browser cannot hand back the line breaks of an uploaded file, so those are no change.
    if text.splitlines() != Club.objects.get().founding_text.splitlines():
        Club.objects.update(founding_text=text)
        log(who, "Entered the club's original wording.")
