"""How large a sheet file may be. Each limit is far above any real club's."""

from clubsite.common.refusal import Refusal

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 800_000_000
# A workbook's texts and styles, which are held in memory whole.
MAX_SHARED_BYTES = 20_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1000
MAX_ROW_LENGTH = 100_000
MAX_NIGHTS = 50_000
MAX_ROWS_A_NIGHT = 5000
MAX_NOTE_LENGTH = 20_000
MAX_PROBLEMS = 2000
SPLIT_IT = "Split it by years."


def too_many_rows() -> Refusal:
    return Refusal(f"The limit is {MAX_ROWS:,} rows of {MAX_COLUMNS:,} columns.")


def too_long(row: int) -> Refusal:
    return Refusal(f"Row {row} is over the limit of {MAX_ROW_LENGTH:,} characters.")


def night_too_long(row: int) -> Refusal:
    return Refusal(f"Row {row}: a night has at most {MAX_ROWS_A_NIGHT:,} rows.")


def check_note(note: str) -> None:
    if len(note) > MAX_NOTE_LENGTH:
        raise Refusal(f"A note has at most {MAX_NOTE_LENGTH:,} characters.")
