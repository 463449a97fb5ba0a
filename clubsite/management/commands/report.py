from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from clubsite.common.formatting import signed
from clubsite.common.writes import read_snapshot
from clubsite.management.base import ClubCommand, day
from clubsite.setup import database
from constitution.engine.rule_specs import as_text
from games.records import reports


class Command(ClubCommand):
    help = "Print the nights, the members or the rules, as a table or as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", choices=reports.NAMES)
        parser.add_argument("--on", type=day, help="as of this date; for nights, that night alone")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, name: str, on: date | None, as_json: bool, **_: Any) -> None:
        today = database.existing_club().today
        with read_snapshot():
            if as_json:
                for part in reports.as_json(name, on, today):
                    self.stdout.write(part, ending="")
                return
            rows = [list(map(str, row)) for row in _table(name, reports.report(name, on, today))]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            self.stdout.write("  ".join(map(str.ljust, row, widths)).rstrip())


def _table(name: str, found: Any) -> list[list[object]]:
    if name == "rules":
        return [["Rule", "Value"], *([key, as_text(value)] for key, value in found.items())]
    if name == "members":
        head: list[object] = ["Name", "Status", "Qualified", "Attended in a row", "Missed in a row"]
        return [head, *([who, *map(as_text, standing.values())] for who, standing in found.items())]
    rows: list[list[object]] = [["Night", "Games", "Sweep", "Winnings"]]
    for night in found:
        money = ", ".join(f"{who} {signed(cents)}" for who, cents in night["net_cents"].items())
        rows.append([night["date"], len(night["games"]), night["sweep"] or "", money])
    return rows
