"""Getting the data folder and the database ready for a command."""

import os
import shutil
import stat
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock, Timeout

from clubsite.backup import retention, snapshot
from clubsite.common.files.replacing import replacing
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.zones import time_zones
from clubsite.rebuilding import rebuild_if_due

LEFTOVER_SECONDS = 24 * 3600


@cache
def _folder_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "in-use.lock", blocking=False)


def lock_folder(purpose: str) -> None:
    """Keep the folder until this process ends: to serve it, or to replace or upgrade its files."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        _folder_lock().acquire()
    except Timeout:
        raise Refusal(
            f"unoclub is already running on {settings.DATA_DIR}. Stop it before {purpose}."
        ) from None


def prepare() -> Club:
    """Create whatever is missing, and migrate whatever is old."""
    if make_ready_to_migrate():
        call_command(migrate.Command(), verbosity=0, interactive=False, skip_checks=True)
        # A club started from the command line is never asked, and UTC would misdate its evenings.
        if settings.COMPUTER_TIME_ZONE in time_zones():
            Club.objects.filter(is_founded=False).update(time_zone=settings.COMPUTER_TIME_ZONE)
    rebuild_if_due()
    return Club.objects.get()


def is_migration_due(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def make_ready_to_migrate() -> bool:
    """Make the data folder. If a migration is due, back the database up and return True."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = settings.DATA_DIR.stat().st_mode
    if mode & stat.S_ISVTX:
        raise Refusal(f"{settings.DATA_DIR} is shared. Give the club a folder of its own.")
    if mode & 0o077:
        settings.DATA_DIR.chmod(mode & 0o700)
    if not settings.SECRET_FILE.exists():
        with replacing(settings.SECRET_FILE) as file:
            file.write(settings.SECRET_KEY.encode())
    executor = snapshot.migrator(connection, "This database")
    is_due = is_migration_due(executor)
    if is_due:
        lock_folder("upgrading")
    # A first run that was cut short has nothing to save yet.
    if is_due and ("ledger", "0002_guards") in executor.loader.applied_migrations:
        saved = retention.back_up("before-upgrade")
        print(f"Upgrading the database. A backup is in {saved}", file=sys.stderr)
    return is_due


def existing_club() -> Club:
    has_database = connection.vendor != "sqlite" or Path(connection.settings_dict["NAME"]).exists()
    if (
        not has_database
        or not connection.introspection.table_names()
        or not (club := prepare()).is_founded
    ):
        raise Refusal(
            f"There is no club in {settings.DATA_DIR} yet. Run `unoclub init` or `unoclub serve`."
        )
    return club


def clear_leftovers() -> None:
    """Scratch files that a killed process had no chance to remove."""
    folders = (settings.DATA_DIR, retention.folder())
    for leftover in (file for folder in folders for file in folder.glob(".unfinished-*")):
        if leftover.stat().st_mtime < time.time() - LEFTOVER_SECONDS:
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()


def use_own_scratch_folder() -> None:
    """A system may empty its own under a running server, with the printer's fonts in it."""
    scratch = settings.DATA_DIR / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(exist_ok=True)
    # The variable is for the printing process.
    tempfile.tempdir = os.environ["TMPDIR"] = str(scratch)


def set_aside_if_damaged() -> Path | None:
    """Move a SQLite file that cannot be read out of a restore's way, and say where to."""
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not path.exists():
        return None
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            if cursor.fetchone() == ("ok",):
                return None
    except OperationalError:
        # Locked, read-only or on a full disk, which is no damage.
        raise
    except DatabaseError:
        pass
    lock_folder("replacing a damaged database")
    connection.close()
    aside = path.parent / f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}"
    aside.mkdir()
    for part in path.parent.glob(f"{path.name}*"):
        part.rename(aside / part.name)
    return aside
