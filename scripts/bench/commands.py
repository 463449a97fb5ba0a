"""The commands that walk all of the records: seconds, and peak memory."""

import shutil
import subprocess
import sys
import time
from argparse import Namespace

from scripts.bench.club import Club
from scripts.bench.timing import table
from tests.support.running import Home

# The kernel counts a child's peak from before its exec, so it is started from a small parent.
MEASURE = (
    "import os, subprocess, sys; child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "_, status, used = os.wait4(child.pid, 0); print(used.ru_maxrss); sys.exit(bool(status))"
)


def _measure(home: Home, *arguments: object) -> str:
    began = time.perf_counter()
    command = [sys.executable, "-c", MEASURE, *home.command, *map(str, arguments)]
    done = subprocess.run(command, env=home.env, capture_output=True, text=True)
    if done.returncode:
        return done.stderr.splitlines()[-1]
    megabytes = int(done.stdout) / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{time.perf_counter() - began:,.1f} s, {megabytes:.0f} MB"


def run(clubs: list[Club], options: Namespace) -> None:
    columns = []
    for club in clubs:
        csv, xlsx, backup = (
            options.scratch / f"{club.nights}.{end}" for end in ("csv", "xlsx", "unoclub")
        )
        found = {
            "`export_sheets`, CSV": _measure(club, "export_sheets", csv),
            "`export_sheets`, XLSX": _measure(club, "export_sheets", xlsx),
            "`check_books`": _measure(club, "check_books"),
            "`rebuild`": _measure(club, "rebuild"),
            "`report nights --json`": _measure(club, "report", "nights", "--json"),
            "`backup`": _measure(club, "backup", backup),
        }
        for name, step, file in (
            ("`import_sheets`, CSV", "import_sheets", csv),
            ("`import_sheets`, XLSX", "import_sheets", xlsx),
            ("`restore`", "restore", backup),
        ):
            with Home(options.scratch / "new", sqlite=True) as new:
                new.run("init", "--blank")
                found[name] = _measure(new, step, file) if file.exists() else "no such export"
            shutil.rmtree(new.folder)
        columns.append(found)
    head = ["Command", *(f"{club.nights:,} nights" for club in clubs)]
    table("Commands", head, ([name, *(column[name] for column in columns)] for name in columns[0]))
