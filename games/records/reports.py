"""The reports, as plain values for JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from textwrap import indent
from typing import Any

from constitution.queries.timeline import Timeline
from games.engine.scoring import Sheet
from games.engine.sweep import Canonical, Sweep, closing_moves, sweep, unmerged, winnings
from games.queries.replay import replay_nights
from members.models import Night
from members.queries.directory import Directory
from members.queries.standings import standings_on

NAMES = ("nights", "members", "rules")


def night_report(
    day: date,
    sheets: Sequence[Sheet],
    written: Mapping[int, int],
    names: Mapping[int, str],
    canonical_id: Canonical = unmerged,
    is_closed: bool = True,
) -> dict[str, Any]:
    """`written` is the night's money, where its sheet gives that."""
    swept = sweep(sheets, canonical_id) if is_closed else Sweep()
    moves = closing_moves(sheets, written, canonical_id) if is_closed else []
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
        "net_cents": {
            names[p]: cents for p, cents in winnings(sheets, moves, canonical_id).items()
        },
    }


def nights(on: date | None = None) -> Iterator[dict[str, Any]]:
    people = Directory()
    names = people.all_names
    for replayed in replay_nights(
        Night.objects.counted().filter(date=on) if on else Night.objects.counted()
    ):
        night, sheets = replayed.night, replayed.finished.sheets
        written = dict(night.written_money)
        yield night_report(night.date, sheets, written, names, people.canonical_id, night.is_closed)


def json_lines(found: Iterable[Any]) -> Iterator[str]:
    """A list as indented JSON, an item at a time, so that decades of nights need little memory."""
    opening = "["
    for item in found:
        yield f"{opening}\n{indent(json.dumps(item, indent=2), '  ')}"
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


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
        return nights(on)
    return members(on or today) if name == "members" else Timeline().on(on or today).as_dict()


def as_json(name: str, on: date | None, today: date) -> Iterable[str]:
    found = report(name, on, today)
    return json_lines(found) if name == "nights" else [json.dumps(found, indent=2), "\n"]
