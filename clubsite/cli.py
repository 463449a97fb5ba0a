"""The entry point of `unoclub` and `manage.py`."""

import os
import sys

from clubsite import folders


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

    from django.core.management import execute_from_command_line

    execute_from_command_line(["unoclub", *arguments])


_OWN_FLAGS = {"--help", "--version"}
