"""Uploaded sheet files, and importing one in the background."""

import secrets
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection

from games.sheets.importing import import_sheets
from games.sheets.sheet_file import open_sheets

UPLOAD_KEPT_SECONDS = 24 * 3600


@dataclass
class Job:
    percent: int = 0
    result: Future[str] = field(default_factory=Future)

    @property
    def has_failed(self) -> bool:
        return self.result.done() and self.result.exception() is not None


# An import takes the write lock, so a second one could only wait anyway.
_importer = ThreadPoolExecutor(1)
_jobs: dict[str, Job] = {}


def keep_upload(upload: IO[bytes]) -> str:
    """Returns the token that names it from now on."""
    path = upload_path(secrets.token_hex(16))
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.iterdir():
        if old.stat().st_mtime < time.time() - UPLOAD_KEPT_SECONDS:
            old.unlink()
    with path.open("wb") as file:
        shutil.copyfileobj(upload, file)
    return path.name


def start(who: str, token: str, choices: dict[str, Any]) -> None:
    job = _jobs[token] = Job()
    job.result = _importer.submit(_run, who, upload_path(token), choices, job)


def find(token: str) -> Job | None:
    return _jobs.get(token)


def upload_path(token: str) -> Path:
    return Path(settings.DATA_DIR) / "uploads" / token


def _run(who: str, path: Path, choices: dict[str, Any], job: Job) -> str:
    try:
        with open_sheets(path, choices["order"]) as file:

            def progress(row: int) -> None:
                job.percent = 100 * row // file.last_row

            options = {
                name: choices[name] for name in ("replace", "completeness", "are_games_missing")
            }
            options["is_paid"] = not choices["unpaid"]
            summary = import_sheets(who, file, progress=progress, **options).summary()
        path.unlink()
        return summary
    finally:
        connection.close()
