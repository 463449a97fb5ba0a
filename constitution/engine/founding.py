"""What the product ships with: the UNO Club's dated rules, and the files under `data/`."""

import tomllib
from datetime import date
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from constitution.engine.rules import Rules


class Origin(StrEnum):
    """What a club was started from."""

    RECORDS = "records"
    # A blank club of release 1.0.0: the UNO Club's dates, without its people and votes.
    DATES = "dates"
    BLANK = "blank"


FOUNDING_CHANGES: tuple[tuple[date, dict[str, Any]], ...] = (
    (date(1987, 1, 1), {"challenge_cards": 6}),
    (date(1991, 1, 1), {"combined_cards_in_deck": True}),
    (date(1991, 3, 9), {"four_zeros_wins": True}),
    (date(1992, 1, 1), {"first_last_ante_cents": 50, "radio_minutes": 30}),
    (date(1993, 1, 1), {"birthday_skips_scorekeeping": True, "table_talk_cards": 2}),
    (date(1993, 5, 15), {"sweep_cents": 25}),
    (date(1995, 1, 1), {"skip_two_in_deck": True}),
    (date(1999, 10, 2), {"radio_minutes": 45}),
    (date(1999, 11, 13), {"skip_two_draw_two_points": 40}),
)


def founding_rules(day: date) -> Rules:
    values = {k: v for since, change in FOUNDING_CHANGES if since <= day for k, v in change.items()}
    return Rules(**values)


@cache
def shipped(name: str) -> list[dict[str, Any]]:
    with (Path(__file__).parent.parent / "data" / f"{name}.toml").open("rb") as file:
        records: list[dict[str, Any]] = tomllib.load(file)[name]
    return records


BLANK_CLUB_RULES = founding_rules(date.max)
RECORDED_VOTES = {record["key"]: record for record in shipped("votes")}
RULINGS = {point["key"]: point for topic in shipped("rulings") for point in topic["points"]}
