"""Importing a sheet file: all of it or nothing, after a preview that stores nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from clubsite.common.refusal import Refusal
from clubsite.common.words import counted, long_date, name_key
from clubsite.common.writes import log, writing
from games.replay import BATCH, counted_nights
from games.sheets.paper import PaperNight, stored_papers
from games.sheets.reading import Problem, read_nights
from games.sheets.sheet_file import MAX_PROBLEMS, SheetFile
from games.sheets.storing import replace_night, store_nights
from members import history
from members.directory import Directory
from members.models import Person
from members.people import find_or_add
from members.standing import Roll, Status, standings

Progress = Callable[[int], object]


class BadSheets(Refusal):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = sorted(problems)
        more = " Reading stopped there." if len(problems) > MAX_PROBLEMS else ""
        self.headline = (
            f"Nothing was imported. The file has {counted(len(problems), 'problem')}.{more}"
        )
        super().__init__("\n".join([self.headline, *map(str, self.problems)]))


class Found(NamedTuple):
    night: PaperNight
    # "new", "same" as the stored night of its date, or "differs" from it.
    state: str


@dataclass
class Reading:
    """A sheet file set beside the club's records. Someone unknown has a negative number."""

    file: SheetFile
    people: Directory = field(default_factory=Directory)
    counts: dict[str, int] = field(default_factory=lambda: {"new": 0, "same": 0, "differs": 0})
    rolls: dict[date, Roll] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.standings_before = history.standings_on(date.max, self.people)
        known = dict(Person.objects.values_list("name_key", "id"))
        self.columns, self.names = dict[int, int](), dict[int, str]()
        for column, name in self.file.names.items():
            person = known.get(name_key(name))
            number = self.columns[column] = self.people.main(person) if person else -1 - column
            self.names[number] = self.people.name(person) if person else name

    def nights(self, *, replace: bool, progress: Progress = int) -> Iterator[Found]:
        """The file's sound nights. Ends by raising BadSheets if anything was wrong."""
        problems = list(self.file.problems)
        nights = read_nights(self.file.records(self.columns), self.file.dates, self.names, problems)
        while len(problems) <= MAX_PROBLEMS and (batch := list(islice(nights, BATCH))):
            same_dates = counted_nights().filter(date__in=[night.date for night in batch])
            stored = {paper.date: paper for paper in stored_papers(same_dates, self.people)}
            for night in batch:
                twin = stored.get(night.date)
                state = "new" if not twin else "same" if night.adds_nothing_to(twin) else "differs"
                if state == "differs" and not replace:
                    reason = (
                        f"{long_date(night.date)} is already stored, and differs. "
                        "Use --replace to put the file's night in its place."
                    )
                    problems.append(Problem(night.row, "", reason))
                self.counts[state] += 1
                if state != "same":
                    self.rolls[night.date] = night.roll
                yield Found(night, state)
            progress(batch[-1].row)
        if problems:
            raise BadSheets(problems)
        if not any(self.counts.values()):
            raise Refusal("The file has a header, but no nights.")

    def guests(self) -> list[tuple[str, str]]:
        """Each unknown name, with a known one that it may be a slip for."""
        guests: list[tuple[str, str]] = []
        for name in (name for number, name in self.names.items() if number < 0):
            others = {name_key(card.name): card.name for card in self.people.everyone}
            others |= {name_key(earlier): earlier for earlier, _ in guests}
            key = name_key(name)
            near = get_close_matches(key, others, 1, 0.7) or [k for k in others if key in k]
            guests.append((name, others[near[0]] if near else ""))
        return guests

    def lapses(self) -> list[tuple[str, date | None]]:
        """The members whom the nights read so far would lapse, and when."""
        stored = {roll.date: roll for roll in history.rolls(date.min, date.max, self.people)}
        days = sorted(stored | self.rolls)
        if not days:
            return []
        merged = [
            (roll := self.rolls.get(day) or stored[day])._replace(
                excused={**excused, **roll.excused}
            )
            for day, excused in zip(days, history.excused_on(days, self.people), strict=True)
        ]
        after = standings(merged, history.events(date.min, date.max, self.people))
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
) -> Reading:
    for name in file.names.values():
        find_or_add(who, name)
    reading = Reading(file)
    found = reading.nights(replace=replace, progress=progress)
    while batch := list(islice(found, BATCH)):
        store_nights(who, [f.night for f in batch if f.state == "new"], reading.people, is_paid)
        for night in (f.night for f in batch if f.state == "differs" and replace):
            replace_night(who, night, reading.people, is_paid)
    if reading.rolls:
        history.changed_from(min(reading.rolls))
        log(who, f"Imported a sheet file: {reading.summary()}.")
    return reading
