"""What is wrong with the storage, in plain words."""

import errno

from django.db import DatabaseError, OperationalError

BUSY = "The club's computer is busy with a long change, such as an import."
FULL = "The disk of the club's computer is full."
UNWRITABLE = "The club's computer could not write. Its disk may be full or failing."
READ_ONLY = "The club's records are read-only, or its computer may not open them."
DAMAGED = (
    "The club's database is damaged. The secretary can stop the server and restore a backup, "
    "as the manual describes."
)
UNREACHABLE = "The database server cannot be reached."

_BY_ERRNO = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), FULL),
    **dict.fromkeys((errno.EROFS, errno.EACCES), READ_ONLY),
    **dict.fromkeys((errno.EFBIG, errno.EIO), UNWRITABLE),
}
# The starts of SQLite's error names and PostgreSQL's states.
_BY_CODE = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): BUSY,
    ("SQLITE_FULL", "53100"): FULL,
    ("SQLITE_IOERR", "58030"): UNWRITABLE,
    ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006"): READ_ONLY,
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"): DAMAGED,
    ("08", "57P", "53300"): UNREACHABLE,
}


def cause_of(error: BaseException) -> str | None:
    """None for an error that is a fault in the program."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if not isinstance(error, DatabaseError):
        return None
    source = error.__cause__
    code = getattr(source, "sqlite_errorname", None) or getattr(source, "sqlstate", None)
    if code is None:
        # PostgreSQL gives no state when there was no server to give one.
        return (
            UNREACHABLE
            if isinstance(error, OperationalError) and hasattr(source, "sqlstate")
            else None
        )
    return next((cause for starts, cause in _BY_CODE.items() if code.startswith(starts)), None)
