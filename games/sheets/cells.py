"""A sheet file of any kind as numbered rows of text, starting at its header."""

import csv
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from clubsite.common.files.decoding import decoded_lines
from clubsite.common.files.spreadsheets import unguard
from clubsite.common.formatting import clean_lines, megabytes, name_key
from clubsite.common.refusal import Refusal
from games.sheets import limits, workbooks

HEADER_WITHIN = 50
NO_HEADER = (
    f"No header was found in the first {HEADER_WITHIN} rows. It needs the columns “date” and "
    "“entry”, then one for each person. For running totals, leave out “entry”."
)
NumberedCells = tuple[int, list[str]]


def is_header(cells: Iterable[str]) -> bool:
    keys = {name_key(_clean(cell)) for cell in cells if cell}
    # Without "entry" it heads running totals, unless it is a title such as "Date, 3/14/1998".
    return "date" in keys and ("entry" in keys or sum(not key[:1].isdigit() for key in keys) > 2)


def read_rows(path: Path) -> Iterator[NumberedCells]:
    """The header, then each row that holds anything."""
    if path.stat().st_size > limits.MAX_BYTES:
        raise Refusal(
            f"The file is over the limit of {megabytes(limits.MAX_BYTES)}. {limits.SPLIT_IT}"
        )
    has_started = False
    for number, cells in enumerate(
        _workbook(path) if workbooks.is_workbook(path) else _csv(path), 1
    ):
        if number > limits.MAX_ROWS or any(cells[limits.MAX_COLUMNS :]):
            raise limits.too_many_rows()
        if not any(cells):
            continue
        cells = [cell and _clean(cell) for cell in cells[: limits.MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if sum(map(len, cells)) > limits.MAX_ROW_LENGTH:
            raise limits.too_long(number)
        has_started = has_started or is_header(cells)
        if has_started and cells:
            yield number, cells


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    return clean_lines(text).strip("\u200b\ufeff")


def _has_header(rows: Iterable[list[str]]) -> bool:
    return any(map(is_header, islice(rows, HEADER_WITHIN)))


def _workbook(path: Path) -> Iterator[list[str]]:
    with workbooks.tabs(path) as tabs:
        titles = [title for title, rows in tabs.items() if _has_header(rows())]
        if len(titles) > 1:
            raise Refusal(
                f"More than one tab holds sheets ({', '.join(titles)}). Import one at a time."
            )
        if not titles:
            raise Refusal(NO_HEADER)
        for number, cells in enumerate(tabs[titles[0]](), 1):
            if workbooks.UNSAVED in cells:
                raise Refusal(
                    f"Row {number} has a formula whose value was not saved. Open the file in a "
                    "spreadsheet program, and save it again."
                )
            yield cells


def _csv(path: Path) -> Iterator[list[str]]:
    # Counting is far quicker than reading up to the limit.
    with path.open("rb") as file:
        blocks = iter(partial(file.read, 2**20), b"")
        if sum(max(block.count(b"\n"), block.count(b"\r")) for block in blocks) > limits.MAX_ROWS:
            raise limits.too_many_rows()
    for delimiter in ",;\t|":
        if _has_header(_csv_rows(path, delimiter)):
            return _csv_rows(path, delimiter)
    raise Refusal(NO_HEADER)


# An open quotation mark swallows the rest of a file in silence. Swallowing this gives it away.
_END = "\U0010fffd"


def _csv_rows(path: Path, delimiter: str) -> Iterator[list[str]]:
    number = length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        # No character takes more than four bytes.
        for line in decoded_lines(path, 4 * limits.MAX_ROW_LENGTH + 4):
            if (length := length + len(line)) > limits.MAX_ROW_LENGTH:
                raise Refusal(f"{limits.too_long(number + 1)} Is a quotation mark left open?")
            yield line
        yield _END

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            number, length = number + 1, 0
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise Refusal(f"Row {number} opens a quotation mark that never closes.")
                return
            yield [cell and unguard(cell) for cell in cells] if any(cells) else []
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read as CSV: {error}.") from None
