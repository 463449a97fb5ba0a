"""The real settings, with a scratch data folder and a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["UNOCLUB_DATA"] = tempfile.mkdtemp(prefix="unoclub-tests-")
atexit.register(shutil.rmtree, os.environ["UNOCLUB_DATA"], ignore_errors=True)

from clubsite.settings import *  # noqa: E402, F403
from clubsite.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
