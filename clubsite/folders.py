"""Where a club's files live."""

import os
from pathlib import Path

import platformdirs

SAMPLE_MARKER = "sample-club.txt"


def data_folder() -> Path:
    named = os.environ.get("UNOCLUB_DATA")
    return Path(named).expanduser().resolve() if named else platformdirs.user_data_path("unoclub")


def sample_folder(*, reopen: bool) -> Path:
    """UNOCLUB_DATA if it is empty (or, to reopen, holds a sample); else the demo's own folder."""
    if os.environ.get("UNOCLUB_DATA"):
        named = data_folder()
        if not any(named.glob("*")) or (reopen and (named / SAMPLE_MARKER).exists()):
            return named
    return platformdirs.user_data_path("unoclub-demo")
