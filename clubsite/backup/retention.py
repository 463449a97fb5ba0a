"""The backups that the app makes by itself, and restoring one."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from django.utils.formats import date_format

from clubsite import folders
from clubsite.backup import photos, snapshot
from clubsite.backup.archive import write_backup
from clubsite.common.files import pictures
from clubsite.common.files.replacing import replacing
from clubsite.common.formatting import counted
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from clubsite.rebuilding import rebuild_if_due

NEWEST_KEPT, MONTHS_KEPT = 10, 12
SUFFIX = ".unoclub"
_TIME = "%Y-%m-%d-%H%M%S%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{12})(?:-(\d+))?-([a-z-]+)\.unoclub")


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


class Kept(NamedTuple):
    """`number` counts up, because a clock that was set back would put the newest first."""

    number: int
    made_at: datetime
    occasion: str
    name: str


def kept() -> list[Kept]:
    """Newest first. A name starts with its time, in UTC."""
    names = (_NAME.fullmatch(path.name) for path in folder().glob(f"*{SUFFIX}"))
    found = [
        Kept(
            int(name[2] or 0),
            datetime.strptime(name[1], _TIME).replace(tzinfo=UTC),
            name[3],
            name[0],
        )
        for name in names
        if name
    ]
    return sorted(found, reverse=True)


def restorable() -> dict[str, str]:
    """Each backup in the folder, in words. Those that someone put there come first."""
    automatic = {
        each.name: f"{date_format(timezone.localtime(each.made_at), 'F j, Y, g:i a')} "
        f"({each.occasion.replace('-', ' ')})"
        for each in kept()
    }
    others = sorted({path.name for path in folder().glob(f"*{SUFFIX}")} - automatic.keys())
    return {name: name for name in others} | automatic


def back_up(occasion: str) -> Path:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    number = max((backup.number for backup in kept()), default=0) + 1
    path = folder() / f"{timezone.now():{_TIME}}-{number}-{occasion}{SUFFIX}"
    with replacing(path) as file:
        write_backup(file, photos_into=folder() / pictures.FOLDER)
    for old in surplus([backup for backup in kept() if backup.occasion == occasion]):
        (folder() / old.name).unlink()
    return path


def surplus(backups: list[Kept]) -> set[Kept]:
    """All but the newest ten, the last of each of twelve months, and the last of every year."""
    by_age = sorted(backups)
    months = {f"{backup.made_at:%Y-%m}": backup for backup in by_age}
    years = {backup.made_at.year: backup for backup in by_age}
    return set(backups) - {
        *by_age[-NEWEST_KEPT:],
        *sorted(months.values())[-MONTHS_KEPT:],
        *years.values(),
    }


@writing()
def restore(who: str, source: BaseDatabaseWrapper) -> Path | None:
    """Replace the club with a backup's. Returns where the present one was saved."""
    is_sample_folder = (settings.DATA_DIR / folders.SAMPLE_MARKER).exists()
    if is_sample_folder and not Club.objects.using(source.alias).get().is_sample:
        raise Refusal("This folder belongs to the sample club. Restore a real club into its own.")
    saved = back_up("before-restore") if Club.objects.get().is_founded else None
    snapshot.load(source)
    rebuild_if_due()
    log(who, "Restored the club from a backup.")
    return saved


def restore_photos(source: BaseDatabaseWrapper, file: Path | IO[bytes]) -> str:
    """Returns a warning, if any are missing. No photo is worth holding the records back for."""
    beside = [file.parent] if isinstance(file, Path) else []
    shared = [place / pictures.FOLDER for place in (*beside, folder())]
    if missing := photos.bring_in(Path(source.settings_dict["NAME"]), file, shared):
        return (
            f" {counted(missing, 'photo')} could not be found. An automatic backup keeps its "
            f"photos in the folder “{pictures.FOLDER}” beside it: bring that, and restore again."
        )
    return ""
