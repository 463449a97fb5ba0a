"""The entry point of `unoclub` and `manage.py`."""

import io
import os
import sys

from clubsite import folders

_OWN_FLAGS = {"--help", "--version"}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in _OWN_FLAGS):
        arguments = ["serve", *arguments]
    # Settings are read before any command runs, so the sample club's folder is chosen here.
    if arguments[0] == "demo" or (arguments[0] == "serve" and "--demo" in arguments):
        folder = folders.sample_folder(reopen=arguments[0] == "serve")
        os.environ["UNOCLUB_DATA"] = str(folder)
        os.environ.pop("UNOCLUB_DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "clubsite.settings"
    os.umask(0o077)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every terminal has every character of a name.
        sys.stdout.reconfigure(errors="replace")

    from django.core.management import execute_from_command_line

    execute_from_command_line(["unoclub", *arguments])
