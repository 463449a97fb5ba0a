"""Making the club's own text the constitution."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import ProtectedError
from django.utils.text import slugify

from clubsite.common.dates import RoughDate
from clubsite.common.formatting import counted
from clubsite.common.models import Club, Precision
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.engine import outline
from constitution.engine.outline import Part
from constitution.engine.topics import TOPICS
from constitution.models import Article, Charter, Motion, Version
from constitution.services.voting import last_sequence

TEXT_LENGTH = 200_000


class Layout(NamedTuple):
    """How a text is divided, the start of the section that states each topic, and its date."""

    parts: list[Part]
    pointers: Mapping[str, int]
    current_to: RoughDate | None


def check_text(text: str) -> None:
    if len(text) > TEXT_LENGTH:
        raise Refusal(f"The text can have at most {TEXT_LENGTH:,} characters.")
    if not outline.own_words(text):
        raise Refusal("There are no words in it.")


@writing()
def supply(who: str, text: str) -> None:
    """Keep the text as it was given. The constitution changes only when it is put to use."""
    check_text(text)
    # A browser cannot hand back the line breaks of an uploaded file, so those are no change.
    if text.splitlines() != Club.objects.get().founding_text.splitlines():
        Club.objects.update(founding_text=text)
        log(who, "Entered the club's own text.")


def supplied_words() -> str:
    return outline.own_words(Club.objects.get().founding_text)


def _stored() -> list[Version]:
    """Each section as it was supplied, before any vote or fix."""
    first = Version.objects.filter(article__start__isnull=False, motion=None, editorial_note="")
    return list(first.select_related("article").order_by("article__start"))


def is_divided(words: str) -> bool:
    return words == "".join(version.body for version in _stored())


def layout_of(words: str) -> Layout:
    """As it is stored, or for a new text, as the product proposes."""
    if not is_divided(words):
        parts = outline.propose(words)
        return Layout(parts, outline.point(words, parts), _last_old_vote())
    stored = [(version.article, version.title) for version in _stored()]
    return Layout(
        [Part(article.start or 0, title) for article, title in stored],
        {topic: article.start or 0 for article, _ in stored for topic in article.topics},
        Charter.objects.get().current_to,
    )


def _last_old_vote() -> RoughDate | None:
    """A text on paper is unlikely to hold the votes that were taken in the app."""
    old = Motion.objects.filter(state__in=[Motion.State.PASSED, Motion.State.DEFEATED], night=None)
    last = old.exclude(decided_on=None).order_by("decided_on").last()
    return RoughDate.stored(last.decided_on, last.precision) if last else None


@writing()
def use(who: str, layout: Layout, today: date) -> str:
    words, charter = supplied_words(), Charter.objects.get()
    if layout.current_to and layout.current_to.day > today:
        raise Refusal(f"{layout.current_to} has not come yet.", "current_to")
    if not is_divided(words):
        _retire_sections()
        charter.text_sequence = last_sequence()
    _divide(words, layout)
    charter.text_date, charter.text_precision = layout.current_to or (None, Precision.DAY)
    charter.is_text_in_use = True
    charter.save()
    dated = f", current to {layout.current_to}" if layout.current_to else ""
    sections = counted(len(layout.parts), "section")
    return log(who, f"The club's own text is the constitution, in {sections}{dated}.")


@writing()
def switch(who: str, is_on: bool) -> str:
    if not _stored():
        raise Refusal("The club's own text has not been divided into sections yet.")
    Charter.objects.update(is_text_in_use=is_on)
    now = "the club's own text" if is_on else "the restatement. The club's text is kept"
    return log(who, f"The constitution is {now}.")


def _retire_sections() -> None:
    """Those that a motion or a fix names are kept for the record, out of every edition."""
    for version in _stored():
        try:
            with writing():
                article = version.article
                version.delete()
                article.delete()
        except ProtectedError:
            Article.objects.filter(id=version.article_id).update(start=None)


def _divide(words: str, layout: Layout) -> None:
    stored = {version.article.start or 0: version for version in _stored()}
    bodies = dict(
        zip((p.start for p in layout.parts), outline.bodies(words, layout.parts), strict=True)
    )
    for start, version in stored.items():
        if bodies.get(start) != version.body and version.article.versions.count() > 1:
            raise Refusal(
                f"“{version.title}” has been reworded since, so it cannot be joined or split."
            )
    articles = {}
    for start, title in layout.parts:
        version = (
            stored.pop(start) if start in stored else Version(article=_new_section(start, title))
        )
        version.title, version.body = title, bodies[start]
        version.save()
        article = articles[start] = version.article
        article.own_topics = [topic for topic in TOPICS if layout.pointers.get(topic) == start]
        article.save()
    for start, version in stored.items():
        joined_to = articles[max(other for other in articles if other < start)]
        Motion.objects.filter(article=version.article).update(article=joined_to)
        article = version.article
        version.delete()
        article.delete()


def _new_section(start: int, title: str) -> Article:
    article = Article.objects.create(kind=Article.Kind.OWN, start=start, slug="our")
    article.slug = f"our-{slugify(title)[:36]}-{article.id}"
    article.save()
    return article
