"""The reports, as plain values for JSON."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from constitution.timeline import Timeline
from games.replay import counted_nights, evenings
from games.scoring import Sheet
from games.sweep import Main, Sweep, sweep, winnings
from members.directory import Directory
from members.history import standings_on

NAMES = ("nights", "members", "rules")


def night_report(
    day: date,
    sheets: Sequence[Sheet],
    names: Mapping[int, str],
    main: Main = int,
    swept: Sweep | None = None,
) -> dict[str, Any]:
    swept = sweep(sheets, main) if swept is None else swept
    return {
        "date": day.isoformat(),
        "games": [
            {
                "winner": sheet.winner and names[sheet.winner],
                "ending": str(sheet.ending),
                "kitty_cents": sheet.kitty,
                "totals": {names[player]: total for player, total in sheet.totals.items()},
            }
            for sheet in sheets
        ],
        "sweep": swept.winner and names[swept.winner],
        "net_cents": {names[p]: cents for p, cents in winnings(sheets, swept.moves, main).items()},
    }


def nights(on: date | None = None) -> Iterator[dict[str, Any]]:
    people = Directory()
    names = people.names(people.records)
    for evening in evenings(counted_nights().filter(date=on) if on else counted_nights()):
        sheets, swept = evening.finished.sheets, evening.sweep(people.main)
        yield night_report(evening.night.date, sheets, names, people.main, swept)


def members(on: date) -> dict[str, dict[str, Any]]:
    people = Directory()
    return {
        people.name(person): {
            "status": standing.status.value,
            "qualified": standing.qualified,
            "attended_in_a_row": standing.attended_in_a_row,
            "missed_in_a_row": standing.missed_in_a_row,
        }
        for person, standing in standings_on(on, people).items()
    }


def report(name: str, on: date | None, today: date) -> Any:
    if name == "nights":
        return list(nights(on))
    return members(on or today) if name == "members" else Timeline().on(on or today).as_dict()
