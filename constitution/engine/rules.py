"""The values that the scoring runs on, and how they stood through the club's early years."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

EARLIEST_NIGHT = date(1984, 1, 1)


@dataclass(frozen=True)
class Rules:
    """The defaults are the oldest rules. Stored games rely on them, so they never change."""

    min_players: int = 4
    max_players: int = 10
    score_limit: int = 100
    ante_cents: int = 25
    first_last_ante_cents: int = 25
    buy_ins_allowed: bool = True
    buy_in_cents: int = 15
    hand_cents: int = 10
    shut_out_cents: int = 25
    shut_out_paid_by: str = "starters"
    sweep_cents: int = 0
    sweep_min_games: int = 2
    sweep_paid_for: str = "games_started"
    four_zeros_wins: bool = False
    return_to_zero: bool = True
    return_to_zero_from: int = 90
    return_to_zero_to: int = 99
    nights_to_qualify: int = 12
    misses_allowed: int = 4
    votes_needed: str = "majority"
    radio_minutes: int | None = None
    birthday_skips_scorekeeping: bool = False
    action_card_points: int = 20
    combined_card_points: int = 40
    skip_two_draw_two_points: int = 35
    wild_points: int = 50
    combined_cards_in_deck: bool = False
    skip_two_in_deck: bool = False
    skip_two_min_players: int = 5
    table_talk_cards: int = 0
    caught_uno_cards: int = 2
    challenge_cards: int = 0

    def but(self, values: Mapping[str, Any]) -> "Rules":
        return replace(self, **values) if values else self

    def differences_from(self, other: "Rules") -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if getattr(other, key) != value}

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def deck(self, players: int) -> tuple[int, int]:
        """The cards and the points in the deck for a game that starts with this many."""
        cards, points = 108, 360 + 24 * self.action_card_points + 8 * self.wild_points
        if self.combined_cards_in_deck:
            cards, points = cards + 4, points + 4 * self.combined_card_points
        if self.skip_two_in_deck and players >= self.skip_two_min_players:
            cards, points = cards + 2, points + 2 * self.skip_two_draw_two_points
        return cards, points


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
