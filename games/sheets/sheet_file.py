"""An opened sheet file: its people, its dates, and its rows, which can be read again and again."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import IO

from clubsite.common.dates import read_dates
from clubsite.common.formatting import name_key, tidy
from clubsite.common.refusal import Refusal
from games.engine.points import is_blank
from games.sheets import limits
from games.sheets.cells import is_header, read_rows
from games.sheets.parsing import looks_like_play
from games.sheets.rows import Problem, SheetRow, squeezed
from members.services.people import check_name


@dataclass
class SheetFile:
    # Rows wait in a file of our own: memory stays flat, and a workbook is unpacked only once.
    spool: IO[bytes]
    header_row: int = 0
    last_row: int = 0
    has_totals: bool = False
    # By column, the names of those who have anything in theirs.
    names: dict[int, str] = field(default_factory=dict)
    # By column, the headings of those that hold only words. They are kept as notes.
    remarks: dict[int, str] = field(default_factory=dict)
    dates: dict[str, date | None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def records(self, people: Mapping[int, int]) -> Iterator[SheetRow]:
        """The rows, with each column's number turned into that of its person."""
        end = self.spool.seek(0, 2)
        self.spool.seek(0)
        while self.spool.tell() < end:
            row, day, entry, note, cells = pickle.load(self.spool)
            said = (f"{self.remarks[at]}: {text}" for at, text in cells if at in self.remarks)
            own = [(people[at], text) for at, text in cells if at in people]
            yield SheetRow(row, day, entry, "\n".join([note, *said]).strip(), own)


@contextmanager
def open_sheets(path: Path, date_order: str | None) -> Iterator[SheetFile]:
    with tempfile.TemporaryFile() as spool:
        file = SheetFile(spool)
        _load(file, path, date_order)
        yield file


def _load(file: SheetFile, path: Path, date_order: str | None) -> None:
    rows = read_rows(path)
    file.header_row, header = next(rows)
    keys = ["note" if key == "notes" else key for key in map(name_key, header)]
    for column, key in enumerate(keys):
        if key and keys.index(key) != column:
            raise Refusal(f"Row {file.header_row}: two columns are headed “{header[column]}”.")
    file.has_totals = "entry" not in keys
    own_keys = ("date", "game" if file.has_totals else "entry", "note")
    own = [keys.index(key) if key in keys else -1 for key in own_keys]
    day, dates, used, played = "", Counter[str](), set[int](), set[int]()
    for file.last_row, cells in rows:
        filled = {column: text for column, text in enumerate(cells) if text}
        written_day, entry, note = (filled.pop(column, "") for column in own)
        filled = {column: text for column, text in filled.items() if not is_blank(text)}
        if written_day.lower() == "date" and is_header(cells):
            if list(map(name_key, cells)) != list(map(name_key, header)):
                raise Refusal(f"Row {file.last_row} is a header with other columns than the first.")
            continue
        day = written_day or day
        if nameless := [c for c in filled if c >= len(keys) or not keys[c]]:
            text, column = filled[nameless[0]][:20], nameless[0] + 1
            reason = f"“{text}” is in column {column}, which has no heading."
            file.problems.append(Problem(file.last_row, "", reason))
            if len(file.problems) > limits.MAX_PROBLEMS:
                break
            filled = {column: text for column, text in filled.items() if column not in nameless}
        if file.has_totals and (
            kinds := [c for c, text in filled.items() if squeezed(text) == "hand"]
        ):
            raise Refusal(
                f"Row {file.header_row}: the column “{header[kinds[0]]}” must be headed “entry”."
            )
        if entry or note or filled:
            dates[day] += 1
            if dates[day] > limits.MAX_ROWS_A_NIGHT:
                raise limits.night_too_long(file.last_row)
            if len(dates) > limits.MAX_NIGHTS:
                raise Refusal(f"A file has at most {limits.MAX_NIGHTS:,} nights. {limits.SPLIT_IT}")
            used.update(filled)
            played.update(c for c in filled.keys() - played if looks_like_play(filled[c]))
            pickle.dump((file.last_row, day, entry, note, list(filled.items())), file.spool)
    file.dates = read_dates(dates, date_order)
    file.names = {column: tidy(header[column]) for column in sorted(played)}
    file.remarks = {column: tidy(header[column]) for column in sorted(used - played)}
    for name in file.names.values():
        try:
            check_name(name)
        except Refusal as refusal:
            raise Refusal(f"Row {file.header_row}, {name[:60]}: {refusal}") from None
