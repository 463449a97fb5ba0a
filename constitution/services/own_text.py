"""Making the club's own text the constitution."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Count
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

    def joined(self, start: int, above: int) -> "Layout":
        moved = {slug: above if at == start else at for slug, at in self.pointers.items()}
        return self._replace(parts=[p for p in self.parts if p.start != start], pointers=moved)

    def split(self, start: int, above: int, words: str) -> "Layout":
        """The topics that the new section states best go with it."""
        if len(self.parts) >= outline.MOST_SECTIONS:
            raise Refusal(f"A text can have at most {outline.MOST_SECTIONS} sections.")
        parts = sorted([*self.parts, Part(start, outline.title_for(words[start : start + 2000]))])
        likely = outline.point(words, [part._replace(title="") for part in parts])
        moved = {
            slug: start if (at, likely.get(slug)) == (above, start) else at
            for slug, at in self.pointers.items()
        }
        return self._replace(parts=parts, pointers=moved)


def check_text(text: str) -> None:
    if len(text) > TEXT_LENGTH:
        raise Refusal(f"The text can have at most {TEXT_LENGTH:,} characters.")
    if not outline.own_words(text):
        raise Refusal("There are no words in it.")


@writing()
def supply(who: str, text: str) -> None:
    """Keep the text as given. One that would replace another waits until it is put to use."""
    check_text(text)
    # A browser cannot hand back the line breaks of an uploaded file, so those are no change.
    is_new = text.splitlines() != Club.objects.get().founding_text.splitlines()
    if is_new and not _stored():
        Club.objects.update(founding_text=text)
        log(who, "Entered the club's own text.")
    else:
        Charter.objects.update(offered_text=text if is_new else "")


@writing()
def drop_offer() -> None:
    Charter.objects.update(offered_text="")


def supplied_words() -> str:
    return outline.own_words(Charter.objects.get().offered_text or Club.objects.get().founding_text)


def _stored() -> list[Version]:
    """Each section as it was supplied, before any vote or fix."""
    first = Version.objects.filter(article__start__isnull=False, motion=None, editorial_note="")
    wordings = first.annotate(wordings=Count("article__versions"))
    return list(wordings.select_related("article").order_by("article__start"))


def _is_reworded(version: Version) -> bool:
    return bool(vars(version)["wordings"] > 1)


def is_divided(words: str) -> bool:
    return words == "".join(version.body for version in _stored())


def _placed(words: str) -> dict[int, Version]:
    """The stored sections, by where in these words each is found: whole, or by its first line."""
    if is_divided(words):
        return {version.article.start or 0: version for version in _stored()}
    found, starts = dict[int, Version](), outline.split_points(words)
    for version in _stored():
        for opening in (version.body.strip(), version.body.strip().partition("\n")[0]):
            places = [
                at
                for at in starts
                if words[at : at + len(opening) + 99].lstrip().startswith(opening)
            ]
            if free := [at for at in places if at not in found]:
                found[free[0]] = version
                break
    return found


def layout_of(words: str) -> Layout:
    """As stored. For a new text, as the product proposes around the sections that it keeps."""
    placed, charter = _placed(words), Charter.objects.get()
    titles = {start: version.title for start, version in placed.items()}
    pointers = {
        topic: start for start, version in placed.items() for topic in version.article.topics
    }
    if not is_divided(words):
        whole = [
            range(at, at + len(v.body.strip()))
            for at, v in placed.items()
            if v.body.strip() in words
        ]
        titles = {
            at: t for at, t in outline.propose(words) if not any(at in r for r in whole)
        } | titles
        pointers = outline.point(words, sorted(map(Part._make, titles.items()))) | pointers
    parts = sorted(map(Part._make, titles.items()))
    return Layout(parts, pointers, charter.current_to if placed else _last_vote_in(words))


def _last_vote_in(words: str) -> RoughDate | None:
    """The last of the recorded votes, or of the other old votes whose year the text names."""
    old = Motion.objects.filter(state__in=[Motion.State.PASSED, Motion.State.DEFEATED], night=None)
    for vote in old.exclude(decided_on=None).order_by("-decided_on"):
        if vote.founding_key or str(vote.moment[0].year) in words:
            return RoughDate(vote.moment[0], vote.precision)
    return None


def fixed_starts(words: str) -> set[int]:
    """The sections that have been reworded, and so can be neither joined nor split."""
    placed = _placed(words).items()
    return {at for at, version in placed if _is_reworded(version) and version.body.strip() in words}


def left_behind(words: str) -> list[str]:
    """The reworded sections that a new text does not have as they were supplied."""
    return [v.title for v in _stored() if _is_reworded(v) and v.body.strip() not in words]


@writing()
def use(who: str, layout: Layout, today: date) -> str:
    words, charter = supplied_words(), Charter.objects.get()
    if layout.current_to and layout.current_to.day > today:
        raise Refusal(f"{layout.current_to} has not come yet.", "current_to")
    if not (is_divided(words) or (_placed(words) and layout.current_to == charter.current_to)):
        charter.text_sequence = last_sequence()
    _divide(words, layout)
    if charter.offered_text:
        Club.objects.update(founding_text=charter.offered_text)
    charter.text_date, charter.text_precision = layout.current_to or (None, Precision.DAY)
    charter.is_text_in_use, charter.offered_text = True, ""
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


def _divide(words: str, layout: Layout) -> None:
    bodies = dict(zip(dict(layout.parts), outline.bodies(words, layout.parts), strict=True))
    stored, placed, articles = _stored(), _placed(words), dict[int, Article]()
    for start in fixed_starts(words):
        if bodies.get(start, "").strip() != placed[start].body.strip():
            raise Refusal(
                f"“{placed[start].title}” has been reworded, so it cannot be joined or split."
            )
    for start, title in layout.parts:
        version = placed.get(start)
        if version is None or (_is_reworded(version) and version.body.strip() not in words):
            version = Version(article=_new_section(start, title))
        version.title, version.body = title, bodies[start]
        version.save()
        article = articles[start] = version.article
        article.start = start
        article.own_topics = [topic for topic in TOPICS if layout.pointers.get(topic) == start]
        article.save()
    for start, version in placed.items():
        if start not in articles and not _is_reworded(version):
            joined_to = articles[max(other for other in articles if other < start)]
            Motion.objects.filter(article=version.article).update(article=joined_to)
    for version in stored:
        if version.article not in articles.values():
            _retire(version)


def _retire(version: Version) -> None:
    """A section that a motion or a fix names is kept for the record, out of every edition."""
    article = version.article
    if _is_reworded(version) or Motion.objects.filter(article=article).exists():
        Article.objects.filter(id=article.id).update(start=None)
    else:
        version.delete()
        article.delete()


def _new_section(start: int, title: str) -> Article:
    article = Article.objects.create(kind=Article.Kind.OWN, start=start, slug="our")
    article.slug = f"our-{slugify(title)[:36]}-{article.id}"
    article.save()
    return article
