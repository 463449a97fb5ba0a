"""The backup file: a zip of a manifest and a SQLite database."""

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

from clubsite.backup import snapshot
from clubsite.common.refusal import Refusal

FORMAT = 1
MANIFEST, DATABASE = "unoclub.json", "club.sqlite3"
MAX_UNPACKED_BYTES = 8_000_000_000
NOT_OURS = "That file is not a unoclub backup, or it is damaged. Nothing was changed."


@contextmanager
def _scratch() -> Iterator[Path]:
    # Beside the database: the system's temporary folder may be small, or kept in memory.
    home = settings.DATA_DIR if settings.DATA_DIR.is_dir() else None
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=home) as folder:
        yield Path(folder) / DATABASE


def write_backup(file: IO[bytes]) -> None:
    with _scratch() as database:
        snapshot.snapshot(database)
        manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(timespec="seconds")}
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            archive.write(database, DATABASE)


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


def _unpack(file: Path | IO[bytes], path: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if archive.getinfo(DATABASE).file_size > MAX_UNPACKED_BYTES:
                raise Refusal(f"That file unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB.")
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
