"""Rows to CSV and XLSX files in which people's text stays text."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import IO, Any

from django.http import FileResponse

from clubsite.common.refusal import Refusal

FORMATS = ("csv", "xlsx")
XLSX_ROWS = 1_048_576
# Text that a spreadsheet would run. Leading apostrophes match too, so the guard can be undone.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def check_room(kind: str, rows: int) -> None:
    """Callers with very many rows ask first, so that the refusal is quick."""
    if kind == "xlsx" and rows > XLSX_ROWS:
        raise Refusal(f"Excel holds at most {XLSX_ROWS:,} rows. Export a CSV file instead.")


def write(file: IO[bytes], rows: Iterable[Sequence[Any]], kind: str) -> None:
    if kind == "xlsx":
        _write_xlsx(file, rows)
        return
    # Excel reads accents right only after a byte-order mark.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    csv.writer(text).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    text.detach()


def download(rows: Iterable[Sequence[Any]], name: str, kind: str) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file, rows, kind)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.{kind}")


def _write_xlsx(file: IO[bytes], rows: Iterable[Sequence[Any]]) -> None:
    # Imported here to keep it out of the server's start.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for letter in "AB":
        sheet.column_dimensions[letter].width = 18

    def typed(value: Any) -> Any:
        if isinstance(value, Decimal):
            cell = WriteOnlyCell(sheet, float(value))
            cell.number_format = "0.00"
            return cell
        # openpyxl takes "=…" for a formula and "#…" for an error unless told otherwise.
        if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "#")):
            cell = WriteOnlyCell(sheet, value)
            cell.data_type = "s"
            cell.quotePrefix = True
            return cell
        return None if value == "" else value

    for number, row in enumerate(rows, 1):
        check_room("xlsx", number)
        sheet.append([typed(value) for value in row])
    book.save(file)
