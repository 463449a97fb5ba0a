"""Bytes into text."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bs4.dammit import EncodingDetector, UnicodeDammit


def decoded(data: bytes) -> str:
    """A byte-order mark decides; without one, UTF-8 or else what Excel saves in the West."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def decoded_lines(path: Path, longest: int) -> Iterator[str]:
    """The same for a file too large to hold. A line past `longest` comes in pieces."""
    with path.open("rb") as start:
        _, marked = EncodingDetector.strip_byte_order_mark(start.read(4))
    # Latin-1 only carries the bytes of an unmarked file to `decoded`, a line at a time.
    with path.open(encoding=marked or "latin-1", errors="replace", newline="") as file:
        file.read(bool(marked))
        for line in iter(partial(file.readline, longest), ""):
            yield line if marked or line.isascii() else decoded(line.encode("latin-1"))
