"""The photos that go with a backup: inside it, or in a folder beside it."""

import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from clubsite.common.files import pictures


def _wanted(database: Path) -> list[str]:
    with closing(sqlite3.connect(database)) as copy:
        # A database that is about to be upgraded may be older than photos.
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_photo'").fetchone():
            return []
        rows = copy.execute(
            "SELECT DISTINCT digest || '.jpg' FROM games_photo WHERE NOT is_removed"
        )
        return [name for (name,) in rows if pictures.NAME.fullmatch(name)]


def is_here(path_in_backup: str) -> bool:
    name = path_in_backup.rpartition("/")[2]
    return bool(pictures.NAME.fullmatch(name)) and (pictures.folder() / name).exists()


def named_in(database: Path) -> Iterator[Path]:
    """This computer's files for a database's photos."""
    return (pictures.folder() / name for name in _wanted(database) if is_here(name))


def lost_from(database: Path) -> int:
    return sum(not is_here(name) for name in _wanted(database))


def bring_in(database: Path, backup: Path | IO[bytes], shared: list[Path]) -> int:
    """Copy in whichever of a backup's photos are not here. Returns how many are nowhere whole."""
    missing = 0
    with zipfile.ZipFile(backup) as archive:
        for name in _wanted(database):
            if not is_here(name):
                whole = (
                    data
                    for data in _copies(name, archive, shared)
                    if pictures.name_of(data) == name
                )
                if data := next(whole, None):
                    pictures.store(pictures.folder() / name, data)
                else:
                    missing += 1
    return missing


def _copies(name: str, archive: zipfile.ZipFile, shared: list[Path]) -> Iterator[bytes]:
    with suppress(KeyError, zipfile.BadZipFile), archive.open(f"{pictures.FOLDER}/{name}") as file:
        yield file.read(pictures.MOST_BYTES)
    for folder in shared:
        if (folder / name).is_file():
            yield (folder / name).read_bytes()
