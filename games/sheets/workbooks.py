"""A workbook's tabs as rows of text.

XLSX is streamed by openpyxl, so that an export of any size comes back in. ODS and XLS are read by
calamine, which holds a whole tab at once and so runs in a process with capped memory.
"""

import json
import re
import subprocess
import sys
import tempfile
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO, Any

from clubsite.common import trouble
from clubsite.common.formatting import megabytes
from clubsite.common.refusal import Refusal
from games.sheets import limits

Tabs = dict[str, Callable[[], Iterator[list[str]]]]
# Stands in for a formula that was never calculated, which would otherwise read as a blank.
UNSAVED = "#UNSAVED!"
DAMAGED = "The file is damaged, has a password, or is not a workbook or a CSV file."
CALAMINE_SECONDS = 30
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Room for a formatted cell in each of Excel's 16,384 columns.
_LONGEST_ROW_XML = 2_000_000
_TAB = re.compile(r"xl/worksheets/[^/]+\.xml")
_EMPTY_CELL = re.compile(rb'<(?:\w+:)?c r="\w+"[^<>]*(?:/>|></(?:\w+:)?c>)')
_EMPTY_ROW = re.compile(rb'<(?:\w+:)?row r="\d+"[^<>]*(?:/>|>\s*</(?:\w+:)?row>)')
_ROW_FORMAT = re.compile(rb'(<(?:\w+:)?row r="\d+")[^<>/]+>')
# One that gave an empty text has the type "str".
_UNSAVED_FORMULA = re.compile(
    rb'<(\w+:|)c( r="\w+")?(?![^<>]*t="str"[^<>]*><[^<]*(?:</\1f>)?<\1v)[^<>]*>'
    rb"\s*<\1f\b[^<]*(?:</\1f>)?\s*"
    rb"(?:<\1v ?/>|<\1v></\1v>)?\s*</\1c>"
)


def is_workbook(path: Path) -> bool:
    return _start_of(path) in (_ZIP, _OLD_EXCEL)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


@contextmanager
def tabs(path: Path) -> Iterator[Tabs]:
    """By title, a way to read each tab from its first row."""
    with tempfile.TemporaryDirectory() as folder:
        with _damage_refused():
            names = _checked_parts(path) if _start_of(path) == _ZIP else []
        is_xlsx = any(map(_TAB.fullmatch, names))
        with (_xlsx_tabs if is_xlsx else _calamine_tabs)(path, Path(folder)) as found:
            yield found


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    # A damaged workbook can fail in the zip, XML or spreadsheet layer, each in its own way.
    except Exception as error:
        raise Refusal(trouble.cause_of(error) or DAMAGED) from error


def _checked_parts(path: Path) -> list[str]:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            size = megabytes(limits.MAX_UNPACKED_BYTES)
            raise Refusal(f"The workbook unpacks to more than {size}. {limits.SPLIT_IT}")
        return archive.namelist()


@contextmanager
def _xlsx_tabs(path: Path, scratch: Path) -> Iterator[Tabs]:
    # Imported here to keep it out of the server's start.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    with _damage_refused():
        _write_slimmed(path, scratch / "slim.xlsx")
        book = load_workbook(scratch / "slim.xlsx", read_only=True, data_only=True)
    with closing(book):
        yield {tab.title: partial(_xlsx_rows, tab) for tab in book.worksheets}


def _xlsx_rows(tab: Any) -> Iterator[list[str]]:
    # Some programs write a wrong size for the sheet, which would cut rows off.
    tab.reset_dimensions()
    with _damage_refused():
        for values in tab.iter_rows(values_only=True):
            # Past the last column allowed, all that matters is whether anything is there.
            kept = (*values[: limits.MAX_COLUMNS], *filter(None, values[limits.MAX_COLUMNS :]))
            yield ["" if value is None else _text(value) for value in kept]


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    # Excel's escape for a carriage return.
    return str(value).replace("_x000D_", "")


def _write_slimmed(path: Path, target: Path) -> None:
    """A copy without cells and rows that hold only formatting, which openpyxl would dwell on."""
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        parts = [part for part in old.infolist() if part.filename.endswith((".xml", ".rels"))]
        shared = [part for part in parts if not _TAB.fullmatch(part.filename)]
        if sum(part.file_size for part in shared) > limits.MAX_SHARED_BYTES:
            size = megabytes(limits.MAX_SHARED_BYTES)
            raise Refusal(
                f"The workbook's texts and styles are over the limit of {size}. Save it as CSV."
            )
        for part in parts:
            with old.open(part) as source, new.open(part.filename, "w") as copy:
                copy.writelines(
                    _slimmed(source) if _TAB.fullmatch(part.filename) else [source.read()]
                )


def _slimmed(source: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in iter(partial(source.read, 2**20), b""):
        # Each piece ends before a row's opening tag, so that no pattern is cut in two.
        text = rest + block
        cut = text.rfind(b"<", 0, max(text.rfind(b"row ") + 1, 0))
        piece, rest = text[: max(cut, 0)], text[max(cut, 0) :]
        if len(rest) > _LONGEST_ROW_XML:
            raise Refusal(f"A row is over the limit of {limits.MAX_ROW_LENGTH:,} characters.")
        yield _slim(piece)
    yield _slim(rest)


def _slim(xml: bytes) -> bytes:
    xml = _ROW_FORMAT.sub(rb"\1>", _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml)))
    if b"<f" in xml or b":f" in xml:
        xml = _UNSAVED_FORMULA.sub(rb'<\1c\2 t="e"><\1v>%s</\1v></\1c>' % UNSAVED.encode(), xml)
    return xml


@contextmanager
def _calamine_tabs(path: Path, scratch: Path) -> Iterator[Tabs]:
    script = Path(__file__).with_name("calamine_process.py")
    too_large = Refusal("The workbook is too large for its format. Save it as .xlsx or CSV.")
    try:
        done = subprocess.run(
            [sys.executable, "-P", script, path, scratch],
            capture_output=True,
            timeout=CALAMINE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode:
        raise Refusal(DAMAGED) if done.stdout.strip() == b"damaged" else too_large
    titles = json.loads(done.stdout)
    yield {title: partial(_json_rows, scratch / str(number)) for number, title in enumerate(titles)}


def _json_rows(path: Path) -> Iterator[list[str]]:
    with path.open() as lines:
        yield from map(json.loads, lines)
