"""Plain text as it is set: paragraphs, tables, and the (*) and ($) marks. No letter is changed."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
DATE = (
    rf"(?:(?:{MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?|Christmas Day, )?(?:19|20)\d\d"
    r"|\d\d?/\d\d?/(?:\d{4}|\d\d))\b"
)
_MARK = re.compile(rf"\([*$]\)(?: ?\([*$]\))*(?: ?{DATE}(?:, {DATE})*)?")
SENTENCE_END = re.compile(r"(?<=[\w)”\"]{2}[.!?])\s+(?=[A-Z(“\"])")
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n)+")
_TABLE_ROW = re.compile(r"[^\t]{1,60}(?:\t[^\t]{0,20}){1,5}")
_ITEM = re.compile(r"[\d(•-].{0,80}[^.\n]")
_LIST_NUMBER = re.compile(r"\W*(?:\w{1,4}[.)]|[\d.]+|\W)\s*")

# Where to mark the words of a search in a text.
Finder = Callable[[str], Iterable[tuple[int, int]]]


class Span(NamedTuple):
    words: str
    # "mark" or "found", unless it is plain.
    kind: str = ""


class Block(NamedTuple):
    """A paragraph's spans, or else a table's head and rows."""

    spans: list[Span]
    head: list[str] | None = None
    rows: list[list[str]] | None = None
    # One of a run of short lines, such as the cards of the deck.
    is_listed: bool = False


def paragraphs(text: str) -> list[str]:
    return [part.strip("\n") for part in _BLANK_LINES.split(text) if part.strip()]


def sentences(text: str) -> list[str]:
    return [
        " ".join(part.split()) for each in paragraphs(text) for part in SENTENCE_END.split(each)
    ]


def blocks(text: str, find: Finder | None = None) -> Iterator[Block]:
    for is_item, group in groupby(paragraphs(text), lambda each: bool(_ITEM.fullmatch(each))):
        run = list(group)
        for paragraph in run:
            rows = [line.split("\t") for line in paragraph.split("\n")]
            if _is_table(rows):
                has_head = not any(letter.isdigit() for letter in "".join(rows[0]))
                yield Block([], rows[0] if has_head else None, rows[has_head:])
            else:
                yield Block(spans(paragraph, find), is_listed=is_item and len(run) > 2)


def _is_table(rows: list[list[str]]) -> bool:
    """Short cells between tabs, as a word processor's table is pasted."""
    return (
        len(rows) > 1
        and len(set(map(len, rows))) == 1
        and all(_TABLE_ROW.fullmatch("\t".join(row)) for row in rows)
        and not _LIST_NUMBER.fullmatch(rows[0][0])
    )


def spans(text: str, find: Finder | None = None) -> list[Span]:
    places = [(*mark.span(), "mark") for mark in _MARK.finditer(text)]
    places += [(start, end, "found") for start, end in (find(text) if find else ())]
    parts, at = [], 0
    for start, end, kind in sorted(places):
        if start >= at:
            parts += [Span(text[at:start]), Span(text[start:end], kind)]
            at = end
    return [span for span in (*parts, Span(text[at:])) if span.words]
