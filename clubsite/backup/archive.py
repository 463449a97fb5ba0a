"""The backup file: a zip of a manifest, a SQLite database and the photos."""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from clubsite.backup import photos, snapshot
from clubsite.common.files import pictures
from clubsite.common.formatting import megabytes
from clubsite.common.refusal import Refusal

FORMAT = 2
MANIFEST, DATABASE = "unoclub.json", "club.sqlite3"
NOT_OURS = "That file is not a unoclub backup, or it is damaged. Nothing was changed."


@contextmanager
def _scratch() -> Iterator[Path]:
    # Beside the database: the system's temporary folder may be small, or kept in memory.
    home = settings.DATA_DIR if settings.DATA_DIR.is_dir() else None
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=home) as folder:
        yield Path(folder) / DATABASE


def write_backup(file: IO[bytes], photos_into: Path | None = None) -> int:
    """With `photos_into`, the photos go into that folder, once for all the backups beside it.

    Returns how many photos have lost their files, and so are left out.
    """
    with _scratch() as database:
        snapshot.snapshot(database)
        manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(timespec="seconds")}
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            archive.write(database, DATABASE)
            for photo in photos.named_in(database):
                if photos_into is None:
                    archive.write(photo, f"{pictures.FOLDER}/{photo.name}", zipfile.ZIP_STORED)
                elif not (photos_into / photo.name).exists():
                    pictures.store(photos_into / photo.name, photo.read_bytes())
        return photos.lost_from(database)


def is_backup(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


@contextmanager
def read_backup(file: Path | IO[bytes]) -> Iterator[BaseDatabaseWrapper]:
    """A scratch copy of a backup's database, checked and migrated to this release."""
    with _scratch() as path:
        _unpack(file, path)
        with snapshot.opened(path) as database:
            try:
                executor = snapshot.migrator(database, "That backup")
                with database.cursor() as cursor:
                    cursor.execute("PRAGMA integrity_check")
                    is_whole = cursor.fetchall() == [("ok",)]
                    cursor.execute("SELECT count(*) FROM common_club")
                    if not is_whole or cursor.fetchone() != (1,):
                        raise Refusal(NOT_OURS)
                database.check_constraints()
            except DatabaseError:
                raise Refusal(NOT_OURS) from None
            executor.migrate(executor.loader.graph.leaf_nodes())
            yield database


def _check_room(archive: zipfile.ZipFile, scratch: Path) -> None:
    """The disk is the only limit, so that any backup that could be written can be restored."""
    new = (part for part in archive.infolist() if not photos.is_here(part.filename))
    needed = archive.getinfo(DATABASE).file_size + sum(part.file_size for part in new)
    if needed > (free := shutil.disk_usage(scratch).free):
        raise Refusal(
            f"Restoring that file needs {megabytes(needed)}, and this computer has "
            f"{megabytes(free)} free. Nothing was changed."
        )


def _unpack(file: Path | IO[bytes], path: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            _check_room(archive, path.parent)
            with archive.open(MANIFEST) as manifest:
                if json.loads(manifest.read(10_000))["format"] > FORMAT:
                    raise Refusal(
                        "That backup comes from a newer release of unoclub. Upgrade first."
                    )
            with archive.open(DATABASE) as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        ValueError,
        TypeError,
        RuntimeError,
    ):
        raise Refusal(NOT_OURS) from None
