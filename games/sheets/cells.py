"""A CSV or XLSX file as numbered rows of text, starting at its header."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from clubsite.common.decoding import decoded
from clubsite.common.forms import clean_lines
from clubsite.common.refusal import Refusal
from clubsite.common.spreadsheets import unguard
from clubsite.common.words import name_key

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 800 * MEGABYTE
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1000
HEADER_WITHIN = 50
NO_HEADER = (
    f"No header was found in the first {HEADER_WITHIN} rows. It needs the columns “date” and "
    "“entry”, then one for each person."
)
Row = tuple[int, list[str]]


def is_header(cells: Iterable[str]) -> bool:
    return {"date", "entry"} <= set(map(name_key, cells))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            f"The file is over the limit of {MAX_BYTES // MEGABYTE} MB. Split it by years."
        )


def read_rows(path: Path) -> Iterator[Row]:
    """The header, then each row that holds anything."""
    check_size(path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        raise Refusal("That is an old .xls file, or one with a password. Save it as .xlsx or CSV.")
    has_started = False
    for number, cells in enumerate(_xlsx(path) if start == b"PK\x03\x04" else _csv(path), 1):
        while cells and not cells[-1]:
            cells.pop()
        if number > MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise Refusal(f"The limit is {MAX_ROWS:,} rows of {MAX_COLUMNS:,} columns.")
        has_started = has_started or is_header(cells)
        if has_started and cells:
            yield number, cells


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    return clean_lines(text).strip("\u200b\ufeff")


def _csv(path: Path) -> Iterator[list[str]]:
    data = decoded(path.read_bytes()).encode(errors="replace")

    def rows(delimiter: str) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
        reader = csv.reader(_closed_off(lines), delimiter=delimiter, skipinitialspace=True)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if cells and cells[-1].endswith(_END):
                    if cells != [_END]:
                        raise Refusal(f"Row {number} opens a quotation mark that never closes.")
                    return
                yield [cell and _clean(unguard(cell)) for cell in cells]
        except csv.Error as error:
            raise Refusal(f"Row {number + 1} cannot be read as CSV: {error}.") from None

    for delimiter in ",;\t|":
        if any(map(is_header, islice(rows(delimiter), HEADER_WITHIN))):
            return rows(delimiter)
    raise Refusal(NO_HEADER)


# An open quotation mark swallows the rest of a file in silence. Swallowing this gives it away.
_END = "\U0010fffd"


def _closed_off(lines: Iterable[str]) -> Iterator[str]:
    yield from lines
    yield _END


def _xlsx(path: Path) -> Iterator[list[str]]:
    # Imported here to keep it out of the server's start.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        with path.open("rb") as file:
            if (
                sum(part.file_size for part in zipfile.ZipFile(file).infolist())
                > MAX_UNPACKED_BYTES
            ):
                raise Refusal(
                    f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
                    "Split it by years."
                )
            book = load_workbook(file, read_only=True, data_only=True)
            tabs = [
                tab
                for tab in book.worksheets
                if any(map(is_header, islice(_tab(tab), HEADER_WITHIN)))
            ]
            if len(tabs) > 1:
                titles = ", ".join(tab.title for tab in tabs)
                raise Refusal(f"More than one tab holds sheets ({titles}). Import one at a time.")
            if not tabs:
                raise Refusal(NO_HEADER)
            yield from _tab(tabs[0])
    except Refusal:
        raise
    # A damaged workbook can fail in the zip, XML or spreadsheet layer, each in its own way.
    except Exception as error:
        raise Refusal("The file is damaged, or is not an Excel workbook or a CSV file.") from error


def _tab(tab: Any) -> Iterator[list[str]]:
    # Some programs write a wrong size for the sheet, which would cut rows off.
    tab.reset_dimensions()
    for values in tab.iter_rows(values_only=True):
        yield ["" if value is None else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    # Excel's escape for a carriage return.
    return _clean(re.sub("_x000D_", "", str(value)))
