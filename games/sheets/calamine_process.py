"""A program: writes each tab of WORKBOOK into FOLDER as lines of JSON, and prints the titles."""

import json
import sys
from datetime import date
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

MOST_MEMORY = 220_000_000


def cap_memory() -> None:
    # Only Linux enforces it. Elsewhere the caller's time limit is the guard.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def write_tabs(workbook: Path, folder: Path) -> list[str]:
    # From an open file, so that the contents decide the format and not the name.
    with workbook.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    for number, title in enumerate(book.sheet_names):
        tab = book.get_sheet_by_name(title)
        with (folder / str(number)).open("w") as lines:
            for row in tab.iter_rows(preserve_errors=True) if tab.height else ():
                print(json.dumps([text(value) for value in row]), file=lines)
    return book.sheet_names


if __name__ == "__main__":
    cap_memory()
    try:
        print(json.dumps(write_tabs(Path(sys.argv[1]), Path(sys.argv[2]))))
    except CalamineError:
        print("damaged")
        sys.exit(1)
