import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from clubsite.common.dates import ORDERS, AmbiguousDates
from clubsite.common.refusal import Refusal
from clubsite.common.writes import read_snapshot
from clubsite.management.base import WHO, ClubCommand, progress_bar
from clubsite.setup import database
from games.records.reports import json_lines, night_report
from games.sheets.completeness import Completeness
from games.sheets.importing import MOST_DOUBTS, BadSheets, ImportPlan, import_sheets
from games.sheets.sheet_file import SheetFile, open_sheets


class Command(ClubCommand):
    help = "Read a sheet file, CSV or a workbook: all of it or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--dry-run", action="store_true", help="store nothing; print the nights"
        )
        parser.add_argument(
            "--replace", action="store_true", help="replace stored nights that differ"
        )
        parser.add_argument("--unpaid", action="store_true", help="leave the winnings as owed")
        parser.add_argument(
            "--incomplete", action="store_true", help="put a gap on both sides of every night"
        )
        parser.add_argument(
            "--games-missing",
            action="store_true",
            help="in running totals, double only marked games, and pay no sweep",
        )
        parser.add_argument("--date-order", choices=list(ORDERS))

    def handle(self, *, file: Path, date_order: str | None, **options: Any) -> None:
        database.existing_club()
        try:
            with open_sheets(file, date_order) as sheets:
                self.read(sheets, options)
        except AmbiguousDates as question:
            raise Refusal(f"{question} Add --date-order mdy or --date-order dmy.") from None
        except BadSheets as bad:
            advice = "\nAdd --replace to put the file's nights in place of those that differ."
            raise Refusal(f"{bad}{advice * bad.needs_replace}") from None

    def read(self, sheets: SheetFile, options: dict[str, Any]) -> None:
        replace, is_paid = options["replace"], not options["unpaid"]
        completeness = Completeness.SCATTERED if options["incomplete"] else Completeness.USUAL
        how: dict[str, Any] = {
            "completeness": completeness,
            "are_games_missing": options["games_missing"],
        }
        with progress_bar(sheets.last_row, "rows") as bar:

            def progress(row: int) -> None:
                bar.update(row - bar.n)

            if options["dry_run"]:
                with read_snapshot():
                    found = ImportPlan(sheets, **how)
                    nights = found.nights(replace=replace, progress=progress)
                    reports = {
                        n.date: json.dumps(night_report(n.date, n.sheets, n.money, found.names))
                        for n, _ in nights
                    }
                    guests, changes = found.guests(), found.roster_changes(completeness)
                output = json_lines(json.loads(reports[day]) for day in sorted(reports))
            else:
                guests = ImportPlan(sheets).guests()
                found = import_sheets(
                    WHO, sheets, replace=replace, is_paid=is_paid, progress=progress, **how
                )
                output = iter([f"Imported: {found.summary()}.\n"])
                changes = found.roster_changes(completeness)
            progress(sheets.last_row)
        for heading in sheets.remarks.values():
            self.stderr.write(f"The column “{heading}” holds no play, so it goes into the notes.")
        for name, known in found.respelled():
            self.stderr.write(f"“{name}” is taken to be {known}.")
        for name, near in guests:
            self.stderr.write(f"New guest: {name}.{f' Did you mean {near}?' if near else ''}")
        for doubt in found.doubts[:MOST_DOUBTS]:
            self.stderr.write(doubt)
        if unshown := len(found.doubts[MOST_DOUBTS:]):
            self.stderr.write(f"And {unshown:,} more like these.")
        for words in found.unsure[:MOST_DOUBTS]:
            self.stderr.write(f"{words} Nobody knows which, so the hand pays no dimes.")
        if found.has_assumed_marks:
            self.stderr.write(
                "Where a night marks no game, its first and last on the sheet are doubled. "
                "If games are missing, use --games-missing."
            )
        for change in changes:
            advice = " If nights are missing, import them with --incomplete." * change.is_lapse
            self.stderr.write(f"With these nights, {change.words}{advice}")
        for part in output:
            self.stdout.write(part, ending="")
