"""Importing a sheet file: all of it or nothing, after a preview that stores nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from clubsite.common.formatting import counted, find_name, long_date, loose_key, name_key
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from games.engine.sweep import sweep, winnings
from games.queries.replay import BATCH, replay_nights
from games.sheets.limits import MAX_PROBLEMS
from games.sheets.paper import PaperNight, stored_papers
from games.sheets.parsing import Problem, read_nights
from games.sheets.sheet_file import SheetFile
from games.sheets.storing import replace_night, store_nights
from members.engine.standing import Roll, Status, fold_standings
from members.models import Night
from members.queries import standings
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
    people: Directory = field(default_factory=Directory)
    counts: dict[str, int] = field(default_factory=lambda: {"new": 0, "same": 0, "differs": 0})
    rolls: dict[date, Roll] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.standings_before = standings.standings_on(date.max, self.people)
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
        nights = read_nights(self.file.records(self.columns), self.file.dates, self.names, problems)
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
                if state != "same":
                    self.rolls[night.date] = night.roll
                    self.doubts += night.doubts
                    if night.date > self.today:
                        self.doubts.append(
                            f"Row {night.row}: {long_date(night.date)} has not come yet."
                        )
                yield PlannedNight(night, state)
            progress(batch[-1].row)
        if problems:
            raise BadSheets(problems, needs_replace=bool(self.counts["differs"]) and not replace)
        if not any(self.counts.values()):
            raise Refusal("The file has a header, but no nights.")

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
        change = Counter(winnings(night.sheets, sweep(night.sheets).moves))
        change.subtract(stored.winnings(self.people.canonical_id))
        names = self.people.all_names | self.names
        return {names[person]: cents for person, cents in change.items() if cents}

    def guests(self) -> list[tuple[str, str]]:
        """Each unknown name, with a known one that it may be a slip for."""
        guests: list[tuple[str, str]] = []
        for name in self.unknown_names():
            others = {name_key(ref.name): ref.name for ref in self.people.everyone}
            others |= {name_key(earlier): earlier for earlier, _ in guests}
            key = name_key(name)
            near = get_close_matches(key, others, 1, 0.7) or [k for k in others if key in k]
            guests.append((name, others[near[0]] if near else ""))
        return guests

    def lapses(self) -> list[tuple[str, date | None]]:
        """The members whom the nights read so far would lapse, and when."""
        stored = {roll.date: roll for roll in standings.rolls(date.min, date.max, self.people)}
        days = sorted(stored | self.rolls)
        if not days:
            return []
        merged = [
            (roll := self.rolls.get(day) or stored[day])._replace(
                excused={**excused, **roll.excused}
            )
            for day, excused in zip(days, standings.excused_on(days, self.people), strict=True)
        ]
        after = fold_standings(merged, standings.events(date.min, date.max, self.people))
        return [
            (self.people.name(person), after[person].periods[-1].end)
            for person, standing in self.standings_before.items()
            if standing.is_member and after[person].status == Status.LAPSED
        ]

    def summary(self) -> str:
        new, same, differs = self.counts.values()
        parts = [counted(new, "new night"), f"{differs:,} replaced", f"{same:,} already stored"]
        return ", ".join(parts)


@writing()
def import_sheets(
    who: str, file: SheetFile, *, replace: bool, is_paid: bool, progress: Progress = int
) -> ImportPlan:
    for name in ImportPlan(file).unknown_names():
        save_person(who, None, {"name": name})
    plan = ImportPlan(file)
    found = plan.nights(replace=replace, progress=progress)
    while batch := list(islice(found, BATCH)):
        store_nights(who, [f.night for f in batch if f.state == "new"], plan.people, is_paid)
        for night in (f.night for f in batch if f.state == "differs" and replace):
            replace_night(who, night, plan.people, is_paid)
    if plan.rolls:
        log(who, f"Imported a sheet file: {plan.summary()}.")
    return plan
