"""The backups that the app makes by itself, and restoring one."""

from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from clubsite import folders
from clubsite.backup import copying
from clubsite.backup.archive import write_backup
from clubsite.common.files import replacing
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing

NEWEST_KEPT, MONTHS_KEPT = 10, 12
SUFFIX = ".unoclub"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def kept() -> list[Path]:
    """Newest first. A name starts with its time, in UTC."""
    return sorted(folder().glob(f"[0-9]*-*{SUFFIX}"), reverse=True)


def back_up(occasion: str, now: datetime | None = None) -> Path:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder() / f"{now or timezone.now():%Y-%m-%d-%H%M%S%f}-{occasion}{SUFFIX}"
    with replacing(path) as file:
        write_backup(file)
    for old in surplus([p.name for p in kept() if p.name.endswith(f"-{occasion}{SUFFIX}")]):
        (folder() / old).unlink()
    return path


def surplus(names: list[str]) -> set[str]:
    """All but the newest ten, the last of each of twelve months, and the last of every year."""
    by_age = sorted(names)
    months, years = ({name[:length]: name for name in by_age} for length in (7, 4))
    return set(names) - {
        *by_age[-NEWEST_KEPT:],
        *list(months.values())[-MONTHS_KEPT:],
        *years.values(),
    }


@writing()
def restore(who: str, source: BaseDatabaseWrapper) -> Path | None:
    """Replace the club with a backup's. Returns where the present one was saved."""
    is_sample_folder = (settings.DATA_DIR / folders.SAMPLE_MARKER).exists()
    if is_sample_folder and not Club.objects.using(source.alias).get().is_sample:
        raise Refusal("This folder belongs to the sample club. Restore a real club into its own.")
    saved = back_up("before-restore") if Club.objects.get().is_founded else None
    copying.load(source)
    log(who, "Restored the club from a backup.")
    return saved
