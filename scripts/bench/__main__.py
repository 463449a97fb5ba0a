"""Print the benchmark's tables as Markdown."""

import argparse
import os
import platform
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scripts.bench import commands, pages, phones, printing, summaries
from scripts.bench.club import Club

PARTS = {
    "pages": pages.run,
    "phones": phones.run,
    "printing": printing.run,
    "summaries": summaries.run,
    "commands": commands.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, nargs="+", default=[17, 1900, 19000])
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(2)))
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--only", choices=list(PARTS), nargs="+", default=list(PARTS))
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    print(
        f"Seed {options.seed}, {options.runs} runs, Python {platform.python_version()}, "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores."
    )
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        options.scratch = Path(scratch)
        clubs = [
            stack.enter_context(Club(options.scratch / str(n), n, options.seed))
            for n in options.nights
        ]
        for part in options.only:
            PARTS[part](clubs, options)


main()
