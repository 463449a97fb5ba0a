"""Importing a sheet file: all of it or nothing, after a preview that stores nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from clubsite.common.formatting import counted, find_name, long_date, loose_key, name_key
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from games.queries.replay import BATCH, replay_nights
from games.sheets.completeness import Completeness, Outlook, spaced
from games.sheets.limits import MAX_PROBLEMS
from games.sheets.paper import PaperNight, stored_papers
from games.sheets.parsing import read_nights
from games.sheets.rows import Problem
from games.sheets.sheet_file import SheetFile
from games.sheets.storing import replace_night, restate_gaps, store_nights
from members.display.roster_changes import RosterChange
from members.engine.gaps import Spacing
from members.engine.standing import Roll
from members.models import Night
from members.queries.directory import Directory
from members.services.people import save_person

Progress = Callable[[int], object]
# How many are listed. The rest are counted.
MOST_DOUBTS = 20


class BadSheets(Refusal):
    def __init__(self, problems: list[Problem], *, needs_replace: bool) -> None:
        self.problems, self.needs_replace = sorted(problems), needs_replace
        more = " Reading stopped there." if len(problems) > MAX_PROBLEMS else ""
        self.headline = (
            f"Nothing was imported. The file has {counted(len(problems), 'problem')}.{more}"
        )
        super().__init__("\n".join([self.headline, *map(str, self.problems)]))


class PlannedNight(NamedTuple):
    night: PaperNight
    # "new", "same" as the stored night of its date, or "differs" from it.
    state: str


@dataclass
class ImportPlan:
    """A sheet file set beside the club's records. Someone unknown has a negative number."""

    file: SheetFile
    completeness: str = Completeness.USUAL
    are_games_missing: bool = False
    people: Directory = field(default_factory=Directory)
    counts: dict[str, int] = field(default_factory=lambda: {"new": 0, "same": 0, "differs": 0})
    rolls: dict[date, tuple[Roll, Spacing]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    # The hands in which nobody knows who went out.
    unsure: list[str] = field(default_factory=list)
    has_assumed_marks: bool = False

    def __post_init__(self) -> None:
        self.outlook = Outlook(self.people)
        self.today = Club.objects.get().today
        alike = Counter(map(loose_key, self.file.names.values()))
        exact = {name_key(name): person for name, person in self.people.spellings.items()}
        self.columns, self.names = dict[int, int](), dict[int, str]()
        for column, name in self.file.names.items():
            # A file with columns for both Zoe and Zoë means two people.
            is_alone = alike[loose_key(name)] == 1
            person = exact.get(name_key(name)) or (
                is_alone and find_name(name, self.people.spellings)
            )
            number = self.columns[column] = person or -1 - column
            self.names[number] = self.people.name(person) if person else name

    def nights(self, *, replace: bool, progress: Progress = int) -> Iterator[PlannedNight]:
        """The file's sound nights. Ends by raising BadSheets if anything was wrong."""
        problems = list(self.file.problems)
        nights = read_nights(
            self.file.records(self.columns),
            self.file.dates,
            self.names,
            problems,
            are_totals=self.file.has_totals,
            are_games_missing=self.are_games_missing,
        )
        first_day = min(filter(None, self.file.dates.values()), default=date.min)
        while len(problems) <= MAX_PROBLEMS and (batch := list(islice(nights, BATCH))):
            same_dates = Night.objects.counted().filter(date__in=[night.date for night in batch])
            stored = {paper.date: paper for paper in stored_papers(same_dates, self.people)}
            for night in batch:
                twin = stored.get(night.date)
                state = "new" if not twin else "same" if night.adds_nothing_to(twin) else "differs"
                if state == "differs" and not replace:
                    reason = f"{long_date(night.date)} is already stored, and differs."
                    problems.append(Problem(night.row, "", reason))
                self.counts[state] += 1
                self.rolls[night.date] = night.roll, night.spacing
                if state != "same":
                    self._query(night)
                *_, night.gap_before, night.gap_after = spaced(
                    night.spacing, self.completeness, first_day
                )
                yield PlannedNight(night, state)
            progress(batch[-1].row)
        if problems:
            raise BadSheets(problems, needs_replace=bool(self.counts["differs"]) and not replace)
        if not any(self.counts.values()):
            raise Refusal("The file has a header, but no nights.")

    def _query(self, night: PaperNight) -> None:
        self.doubts += night.doubts
        if night.date > self.today:
            self.doubts.append(f"Row {night.row}: {long_date(night.date)} has not come yet.")
        self.has_assumed_marks |= night.has_assumed_marks
        for row, players in night.unsure.items():
            self.unsure.append(
                f"Row {row}: {' or '.join(self.names[p] for p in players)} went out."
            )

    def unknown_names(self) -> list[str]:
        return [name for number, name in self.names.items() if number < 0]

    def respelled(self) -> list[tuple[str, str]]:
        """Each heading that is taken for someone whose name is written otherwise."""
        pairs = ((name, self.names[self.columns[at]]) for at, name in self.file.names.items())
        return [(name, known) for name, known in pairs if name_key(name) != name_key(known)]

    def difference_owed(self, night: PaperNight) -> dict[str, int] | None:
        """What replacing the stored night would change for each player, if that is left owed."""
        (stored,) = replay_nights(Night.objects.counted().filter(date=night.date))
        if not stored.has_all_its_hands:
            return None
        change = Counter(night.winnings)
        change.subtract(stored.winnings(self.people.canonical_id))
        names = self.people.all_names | self.names
        return {names[person]: cents for person, cents in change.items() if cents}

    def guests(self) -> list[tuple[str, str]]:
        return new_guests(self.unknown_names(), self.people)

    def roster_changes(self, completeness: str) -> list[RosterChange]:
        """What the nights read so far would do to the roster as it stood before them."""
        return self.outlook.changes(list(self.rolls.values()), completeness, self.names)

    def summary(self) -> str:
        new, same, differs = self.counts.values()
        parts = [counted(new, "new night"), f"{differs:,} replaced", f"{same:,} already stored"]
        return ", ".join(parts)


def new_guests(unknown: Iterable[str], people: Directory) -> list[tuple[str, str]]:
    """Each unknown name, with a known one that it may be a slip for."""
    guests: list[tuple[str, str]] = []
    for name in unknown:
        others = {name_key(ref.name): ref.name for ref in people.everyone}
        others |= {name_key(earlier): earlier for earlier, _ in guests}
        key = name_key(name)
        near = get_close_matches(key, others, 1, 0.65) or [k for k in others if key in k]
        guests.append((name, others[near[0]] if near else ""))
    return guests


@writing()
def import_sheets(
    who: str,
    file: SheetFile,
    *,
    replace: bool,
    is_paid: bool,
    completeness: str = Completeness.USUAL,
    are_games_missing: bool = False,
    progress: Progress = int,
) -> ImportPlan:
    for name in ImportPlan(file).unknown_names():
        save_person(who, None, {"name": name})
    plan = ImportPlan(file, completeness, are_games_missing)
    found = plan.nights(replace=replace, progress=progress)
    while batch := list(islice(found, BATCH)):
        store_nights(who, [f.night for f in batch if f.state == "new"], plan.people, is_paid)
        for night in (f.night for f in batch if f.state == "differs" and replace):
            replace_night(who, night, plan.people, is_paid)
        restate_gaps([found.night for found in batch if found.state != "new"])
    if plan.counts["new"] or plan.counts["differs"]:
        log(who, f"Imported a sheet file: {plan.summary()}.")
    return plan
