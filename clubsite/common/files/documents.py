"""The words in a text file or a Word document."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.oxml.ns import qn
from docx.table import Table
from docx.text.paragraph import Paragraph
from lxml.etree import XMLSyntaxError

from clubsite.common.files.decoding import decoded
from clubsite.common.refusal import Refusal

MOST_BYTES = 10_000_000
MOST_UNPACKED_BYTES = 30_000_000
_NOT_READABLE = "That is not a .txt or .docx file. Save it as one of those, or paste its words."
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def words_in(data: bytes) -> str:
    if data.startswith(b"PK\x03\x04"):
        try:
            return _word_document(io.BytesIO(data))
        except (BadZipFile, KeyError, ValueError, XMLSyntaxError):
            raise Refusal(_NOT_READABLE) from None
    text = decoded(data)
    if "\x00" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Refusal(_NOT_READABLE)
    return text


def _word_document(file: io.BytesIO) -> str:
    if sum(part.file_size for part in ZipFile(file).infolist()) > MOST_UNPACKED_BYTES:
        raise Refusal("The document is too large once unpacked. Paste its words instead.")
    document = docx.Document(file)
    if document.element.xpath("//w:ins | //w:del"):
        raise Refusal("The document has tracked changes. Accept or reject them in Word first.")
    numbering = _Numbering(document)
    return "\n\n".join(
        text
        for part in document.iter_inner_content()
        if (
            text := _table(part) if isinstance(part, Table) else numbering.label(part) + part.text
        ).strip()
    )


def _table(table: Table) -> str:
    return "\n".join("\t".join(cell.text for cell in row.cells) for row in table.rows)


class _Numbering:
    """Word stores "Article IV" as a count and a pattern, which python-docx leaves unread."""

    def __init__(self, document: Any) -> None:
        self.document = document
        self.counts: dict[int, dict[int, int]] = defaultdict(dict)

    def label(self, paragraph: Paragraph) -> str:
        number, level = next(self._places(paragraph), (0, 0))
        if not number or not (levels := self._levels(number)).get(level):
            return ""
        counts = self.counts[number] = {
            at: n for at, n in self.counts[number].items() if at <= level
        }
        counts[level] = counts.get(level, int(levels[level].get("start", 1)) - 1) + 1
        if levels[level].get("numFmt") == "bullet":
            return "• "

        def counted(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _numeral(counts.get(at, 1), levels.get(at, {}).get("numFmt", ""))

        return f"{re.sub(r'%(.)', counted, levels[level].get('lvlText', ''))} ".lstrip()

    def _places(self, paragraph: Paragraph) -> Iterator[tuple[int, int]]:
        """Its list and its level: its own, or else those of its style."""
        style = paragraph.style
        for element in (paragraph._element, *([style.element] if style else [])):
            for found in element.xpath("./w:pPr/w:numPr[w:numId]"):
                yield found.numId.val, found.ilvl.val if found.ilvl is not None else 0

    def _levels(self, number: int) -> dict[int, dict[str, str]]:
        kind = f"../w:num[@w:numId={number:d}]/w:abstractNumId/@w:val"
        lists = self.document.part.numbering_part.element
        return {
            int(level.get(qn("w:ilvl"))): {
                part.tag.rpartition("}")[2]: part.get(qn("w:val")) for part in level
            }
            for level in lists.xpath(f"./w:abstractNum[@w:abstractNumId={kind}]/w:lvl")
        }


def _numeral(count: int, style: str) -> str:
    numeral = str(count)
    if style.endswith("Letter"):
        numeral = chr(ord("a") + (count - 1) % 26)
    elif style.endswith("Roman") and count < 400:
        numeral = ""
        for letters, worth in _ROMAN.items():
            times, count = divmod(count, worth)
            numeral += letters * times
    elif style == "decimalZero":
        numeral = f"{count:02}"
    return numeral.upper() if style.startswith("upper") else numeral
