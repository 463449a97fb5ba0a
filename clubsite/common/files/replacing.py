"""Writing a file so that it is either whole or not there."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from clubsite.common.refusal import Refusal


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file, readable by its owner alone, that takes the place of `path` once it is complete."""
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not an ordinary file.")
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".unfinished-")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
