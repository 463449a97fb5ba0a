"""Dividing a club's own text into sections, at its headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from clubsite.common.formatting import UNPRINTABLE, tidy
from constitution.engine import prose, topics

MOST_SECTIONS = 200
TITLE_LENGTH = 80
# A line that is longer than this is a sentence, whatever it starts with.
HEADING_LENGTH = 70
LONG_LINE = 1200

_NUMBER = r"(?:\d{1,3}|[IVXLC]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen))\b"
# From the outermost to the innermost. The first kind that a text uses twice divides it.
_NUMBERINGS = tuple(
    re.compile(rf"{start}[ \t]*[-–—.:)]*[ \t]*")
    for start in (
        rf"(?i:article|art\.|chapter|part)[ \t]+{_NUMBER}",
        r"[IVXLC]+(?=[.)][ \t])",
        rf"(?:(?i:section|sec\.|rule|no\.)[ \t]+|[§#] ?){_NUMBER}(?!\.\d)",
        r"\(?\d{1,3}(?=[.)][ \t])",
    )
)
_LEAD = r"[A-Z“\"'][^.:!?\n]{1,45}?"
_RUN_IN = re.compile(rf"({_LEAD})(?:[.:]|\s[-–—]+)(?:\s|$)")
_BEFORE_COLON = re.compile(rf"({_LEAD}):(?!\d)(.*)")
_AFTERTHOUGHTS = re.compile(
    rf"(?:[\s,.:;–—-]*(?:\([*$]\)|\([^()]*\d\d[^()]*\)|{prose.DATE}))*[\s:]*$"
)
_LIST_START = re.compile(r"[•*-] |\(?[1a][.)]\s")
_UNDERLINE = re.compile(r"[-=_*~ ]{3,}")


class Part(NamedTuple):
    """A section: where in the text it starts, and what it is called."""

    start: int
    title: str


class Line(NamedTuple):
    start: int
    words: str
    # Whether it follows a blank line or a full stop, and so is not the rest of a sentence.
    is_fresh: bool
    follows_gap: bool
    following: str


def own_words(text: str) -> str:
    """A text with one kind of line break, and nothing that cannot be printed."""
    return UNPRINTABLE.sub(" ", "\n".join(text.splitlines())).rstrip().lstrip("\n")


def bodies(text: str, parts: Sequence[Part]) -> list[str]:
    return [text[start:end] for start, end in pairwise([*(p.start for p in parts), len(text)])]


def breaks(text: str) -> list[int]:
    return [line.start for line in _lines(text) if line.is_fresh]


def split_points(text: str) -> list[int]:
    """Where a section may start: at a passage, or at any sentence of a very long line."""
    sentences = (
        line.start() + end.end()
        for line in re.finditer(rf"[^\n]{{{LONG_LINE},}}", text)
        for end in prose.SENTENCE_END.finditer(line[0].rstrip())
    )
    return sorted({0, *breaks(text)[1:], *sentences})


def passages(text: str) -> list[str]:
    return bodies(text, [Part(start, "") for start in breaks(text)])


def propose(text: str) -> list[Part]:
    lines = [line for line in _lines(text) if line.is_fresh]
    parts = _numbered(lines, text) or _headed(lines)
    if len(parts) < 2:
        parts = [Part(line.start, "") for line in lines if line.follows_gap]
    if not parts or parts[0].start > lines[0].start:
        parts.insert(0, Part(0, _plain_heading(lines[0]) or "Preamble"))
    parts = [parts[0]._replace(start=0), *parts[1:MOST_SECTIONS]]
    return [
        part._replace(title=part.title or title_for(body))
        for part, body in zip(parts, bodies(text, parts), strict=True)
    ]


def point(text: str, parts: Sequence[Part]) -> dict[str, int]:
    """For each topic that the text states, the start of its section."""
    sections = [
        (p.title, passages(body)) for p, body in zip(parts, bodies(text, parts), strict=True)
    ]
    return {slug: parts[place].start for slug, place in topics.point(sections).items()}


def title_for(body: str) -> str:
    """A name for a section that has no heading."""
    if heading := _plain_heading(next(_lines(body))):
        return heading
    topic = topics.likeliest(passages(body)[0])
    return topic.title if topic else " ".join(body.split()[:6])[:TITLE_LENGTH].rstrip(".,;:")


def heading_and_rest(title: str, body: str) -> tuple[str, str]:
    """A section that opens with its title has that line, as it was written, for its heading."""
    own = r"\s+".join(map(re.escape, title.split()))
    opening = re.match(rf"[\s#]*{own}(?!\w)([^\n]*)(\n{_UNDERLINE.pattern}(?=\n|$))?", body)
    if not opening:
        return title, body
    rest = opening[1].strip()
    if len(rest) <= HEADING_LENGTH - len(title) and not _is_sentence(rest, body[opening.end() :]):
        end = opening.end(1)
        return tidy(body[:end]), body[end:].lstrip("\n")
    if punctuation := re.match(r"[.:)]+|\s[-–—]+", opening[1]):
        end = opening.start(1) + punctuation.end()
        return tidy(body[:end]), body[end:].lstrip()
    return title, body


def _is_sentence(rest: str, after: str) -> bool:
    words = re.findall(r"[a-z]{2,}", rest)
    return bool(words) and (rest.endswith(".") or len(words) > 3 or after[1:2].islower())


def _lines(text: str) -> Iterator[Line]:
    found = list(re.finditer(r"^[^\n]*\S[^\n]*", text, re.MULTILINE))
    before, end = "", -2
    for match, following in zip_longest(found, found[1:]):
        words, follows_gap = match[0].strip(), match.start() - end > 1
        has_ended = before.endswith(tuple('.!?:”")')) or len(before) < HEADING_LENGTH // 2
        is_fresh = not before or ((follows_gap or has_ended) and not words[0].islower())
        yield Line(
            match.start(), words, is_fresh, follows_gap, following[0].strip() if following else ""
        )
        before, end = words, match.end()


def _numbered(lines: list[Line], text: str) -> list[Part]:
    for numbering in _NUMBERINGS:
        found = [(line, number) for line in lines if (number := numbering.match(line.words))]
        is_bare = numbering is _NUMBERINGS[-1]
        # Bare numbers under headings are a list within a section.
        if len(found) > 1 and not (is_bare and _is_inner_list(found, lines)):
            return [Part(line.start, _numbered_title(line, number, text)) for line, number in found]
    return []


def _is_inner_list(found: list[tuple[Line, re.Match[str]]], lines: list[Line]) -> bool:
    headings = _headed([line for line in lines if line.follows_gap])
    is_interrupted = any(part.start > found[0][0].start for part in headings)
    return is_interrupted and len(headings) > max(1, len(found) / 5)


def _numbered_title(line: Line, number: re.Match[str], text: str) -> str:
    rest = line.words[number.end() :]
    if not rest:
        is_titled = _is_short(line.following) and not line.following.endswith(".")
        return tidy(f"{line.words} {line.following}" if is_titled else line.words)
    run_in = _RUN_IN.match(rest)
    if run_in and len(run_in[1].split()) <= 6:
        return tidy(number[0] + run_in[1])
    if _is_short(rest) and not line.following[:1].islower():
        return tidy(number[0] + _AFTERTHOUGHTS.sub("", rest))
    return title_for(text[line.start : line.start + 600])


def _headed(lines: list[Line]) -> list[Part]:
    parts = [Part(line.start, title) for line in lines if (title := _plain_heading(line))]
    run_ins = [
        Part(line.start, tidy(lead[1]))
        for line in lines
        if line.follows_gap and not _plain_heading(line)
        if (lead := _BEFORE_COLON.match(line.words)) and len(lead[1].split()) <= 4
        if _is_sentence(lead[2].strip(), "")
        # Among real headings, only capitals make one of the words before a colon.
        if len(parts) < 3 or lead[1].isupper()
    ]
    return sorted(parts + run_ins)


def _plain_heading(line: Line) -> str:
    """The title in a line that is nothing but a heading."""
    words = line.words.lstrip("# ")
    if len(words) > HEADING_LENGTH or "\t" in words or line.following[:1].islower():
        return ""
    if (lead := _BEFORE_COLON.match(words)) and not _is_sentence(lead[2].strip(), ""):
        # "Wilds: 50" is a row of a list.
        is_row = re.fullmatch(r"\W*\d{1,3}\b\W*\w*\W*", lead[2])
        title = tidy(_AFTERTHOUGHTS.sub("", lead[1]))
        return title if len(lead[1].split()) <= 6 and not is_row else ""
    title = tidy(_AFTERTHOUGHTS.sub("", words))
    if not (_is_short(title) and title[:1].isupper()) or title.endswith(tuple(".,;")):
        return ""
    is_set_off = title.isupper() or words != line.words or _UNDERLINE.fullmatch(line.following)
    following = line.following
    is_over_text = following.endswith(".") or not _is_short(following)
    is_over_list = "\t" in following or _LIST_START.match(following)
    return title if is_set_off or is_over_text or is_over_list else ""


def _is_short(words: str) -> bool:
    return 0 < len(words.split()) <= 8 and len(words) <= HEADING_LENGTH - 15
