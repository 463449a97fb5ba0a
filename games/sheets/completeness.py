"""Whether new sheets are all the nights of their time, and what that does to today's roster."""

from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum

from members.display.roster_changes import RosterChange, roster_changes
from members.engine.gaps import LONGEST_BREAK, Spacing, gaps_before
from members.engine.standing import Roll, fold_standings
from members.queries import standings
from members.queries.directory import Directory
from members.queries.gaps import spacings


class Completeness(StrEnum):
    USUAL = "usual"
    WHOLE = "whole"
    SCATTERED = "scattered"


ANSWERS = {
    Completeness.USUAL: f"Yes, unless two are over {LONGEST_BREAK.days} days apart",
    Completeness.WHOLE: "Yes, however far apart they are",
    Completeness.SCATTERED: "No, nights are missing around them",
}


def spaced(night: Spacing, completeness: str, first_day: date) -> Spacing:
    """What a sheet itself says of a gap comes first."""
    if completeness == Completeness.SCATTERED:
        return night._replace(gap_before=night.gap_before is not False, gap_after=True)
    if completeness == Completeness.WHOLE and night.date > first_day:
        return night._replace(gap_before=bool(night.gap_before))
    return night


class Outlook:
    """The club's nights, with some put in or over them."""

    def __init__(self, people: Directory) -> None:
        self.people = people
        self.before = standings.standings_on(date.max, people)

    def changes(
        self, new: Sequence[tuple[Roll, Spacing]], completeness: str, names: Mapping[int, str]
    ) -> list[RosterChange]:
        if not new:
            return []
        first_day = min(roll.date for roll, _ in new)
        rolls = {roll.date: roll for roll in standings.rolls(date.min, date.max, self.people)}
        around = {night.date: night for night in spacings()}
        for roll, night in new:
            rolls[roll.date] = roll
            around[roll.date] = restated(
                around.get(roll.date), spaced(night, completeness, first_day)
            )
        days = sorted(rolls)
        gaps = gaps_before([around[day] for day in days])
        merged = [
            rolls[day]._replace(excused={**excused, **rolls[day].excused}, follows_gap=day in gaps)
            for day, excused in zip(days, standings.excused_on(days, self.people), strict=True)
        ]
        after = fold_standings(merged, standings.events(date.min, date.max, self.people))
        return roster_changes(self.before, after, {**self.people.all_names, **names})


def restated(stored: Spacing | None, said: Spacing) -> Spacing:
    """A stored night keeps whatever its new sheet does not speak of."""
    if stored is None:
        return said
    gap_before = stored.gap_before if said.gap_before is None else said.gap_before
    return stored._replace(gap_before=gap_before, gap_after=stored.gap_after or said.gap_after)
