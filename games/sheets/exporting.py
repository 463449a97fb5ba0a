"""The club's nights as the rows of a sheet file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import pairwise
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse

from clubsite.common.files import spreadsheets
from clubsite.common.web.tables import as_dollars
from constitution.engine.founding import BLANK_CLUB_RULES, founding_rules
from constitution.engine.rule_specs import as_text
from constitution.engine.rules import Rules
from constitution.queries.timeline import Timeline
from games.engine.scoring import PlayKind
from games.models import Entry, Game
from games.sheets.paper import PaperNight, stored_papers
from members.engine.gaps import gaps_before, is_gap_implied
from members.models import Night
from members.queries.directory import Directory
from members.queries.gaps import spacings

ExportRow = tuple[str, Mapping[int, Any], str]


def download(nights: QuerySet[Night], kind: str) -> FileResponse:
    check_room(nights, kind)
    return spreadsheets.download(sheet_rows(nights), "uno-sheets", kind)


def sheet_rows(nights: QuerySet[Night]) -> Iterator[list[Any]]:
    people, timeline = Directory(), Timeline()
    columns = [ref.id for ref in people.everyone]
    yield ["date", "entry", *map(people.name, columns), "note"]
    gaps = _gap_entries()
    for night in stored_papers(nights, people):
        for entry in gaps[night.date]:
            yield [night.date, entry, *("" for _ in columns), ""]
        for entry, cells, note in _entries(night, timeline.at_start_of(night.date)):
            yield [night.date, entry, *(cells.get(person, "") for person in columns), note]


def _gap_entries() -> defaultdict[date, list[str]]:
    """A gap that the dates imply needs no row, and so can still be filled in after an import."""
    nights = spacings()
    gaps, found = gaps_before(nights), defaultdict(list)
    if nights and nights[0].gap_before:
        found[nights[0].date].append("gap")
    for before, night in pairwise(nights):
        is_implied = is_gap_implied(before._replace(is_from_paper=True), night)
        if night.date in gaps and (night.gap_before or before.gap_after or not is_implied):
            found[night.date].append("gap")
        elif night.date not in gaps and is_implied:
            found[night.date].append("no gap")
    if nights and nights[-1].gap_after:
        found[nights[-1].date].append("gap after")
    return found


def check_room(nights: QuerySet[Night], kind: str) -> None:
    games = Game.objects.filter(is_struck=False, night__in=nights)
    entries = Entry.objects.filter(is_struck=False, game__in=games).exclude(kind=PlayKind.SITS_OUT)
    spreadsheets.check_room(kind, games.count() + entries.count())


def template_rows(today: date) -> list[list[Any]]:
    names = list(Directory().pick_list(on=date.min).values())
    names += [f"Player {number}" for number in range(len(names) + 1, 5)]
    example: list[list[Any]] = [
        [today, "first game", "x", "x", "x", "x", "An invented night. Type yours over it."],
        ["", "hand", "out", 60, "7+20", 101, ""],
        ["", "buy-in", "", "", "", "x", "Whoever is over and does not buy in sits out"],
        ["", "hand", 5, 50, 80, "out", ""],
        ["", "hand", "out", "", "", 45, ""],
        [
            "",
            "note",
            "",
            "",
            "",
            "",
            "Also: game, last game, four zeros, leaves, abandoned, winner, money, present, excused",
        ],
    ]
    padding = [""] * (len(names) - 4)
    return [["date", "entry", *names, "note"], *([*row[:-1], *padding, row[-1]] for row in example)]


def _marks(people: Iterable[int | None]) -> dict[int, str]:
    return {person: "x" for person in people if person}


def _entries(night: PaperNight, club_rules: Rules) -> Iterator[ExportRow]:
    # A new club reads the file against the rules that it came with, and this one against its own.
    usual = (club_rules, founding_rules(night.date), BLANK_CLUB_RULES)

    def rules_row(rules: Rules) -> Iterator[ExportRow]:
        values = {k: v for other in usual for k, v in rules.differences_from(other).items()}
        if values:
            yield "rules", {}, " ".join(f"{key}={as_text(value)}" for key, value in values.items())

    if night.note:
        yield "note", {}, night.note
    if not night.games or night.present - {p for sheet in night.sheets for p in sheet.deal.players}:
        yield "present", _marks(night.present), ""
    for reason in dict.fromkeys(night.excused.values()):
        yield "excused", _marks(p for p, why in night.excused.items() if why == reason), reason
    if not night.games and any(rules.thresholds != night.thresholds for rules in usual):
        yield "rules", {}, " ".join(f"{k}={v}" for k, v in night.thresholds._asdict().items())
    for game in night.games:
        deal = game.sheet.deal
        yield from rules_row(deal.rules)
        yield deal.label, _marks(deal.players), game.note
        for line in game.sheet.lines:
            play = line.play
            if play.is_hand:
                went_out = dict.fromkeys(line.went_out, "out" if play.player else "out?")
                yield "hand", {**play.scores, **went_out}, play.note
            else:
                yield play.kind.removesuffix("?"), _marks([play.player]), play.note
    if night.money:
        yield (
            "money",
            {person: as_dollars(cents) for person, cents in night.money.items()},
            "",
        )
