"""The values that the scoring runs on, and how they stood through the club's early years."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import date
from typing import Annotated, Any, get_args

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from constitution.engine.rule_specs import RuleSpec, stake, yes_or_no
from members.engine.standing import Thresholds

EARLIEST_NIGHT = date(1984, 1, 1)


@dataclass(frozen=True)
class Rules:
    """The defaults are the oldest rules. Stored games rely on them, so they never change."""

    min_players: Annotated[int, RuleSpec("Fewest players", 2, 10)] = 4
    max_players: Annotated[int, RuleSpec("Most players", 2, 10)] = 10
    score_limit: Annotated[int, RuleSpec("Highest total still in", 10, 1000)] = 100
    ante_cents: Annotated[int, stake("Ante")] = 25
    first_last_ante_cents: Annotated[
        int, stake("Ante in the first and last game", "Ante, first and last game")
    ] = 25
    buy_ins_allowed: Annotated[
        bool, yes_or_no("Buying in", "may buy back in", "may not buy back in")
    ] = True
    buy_in_cents: Annotated[int, stake("Buy-in", needs="buy_ins_allowed")] = 15
    hand_cents: Annotated[int, stake("Paid to whoever goes out", "Going out, from each")] = 10
    shut_out_cents: Annotated[int, stake("Shut-out", "Shut-out, from each")] = 25
    shut_out_paid_by: Annotated[
        str,
        RuleSpec(
            "Who pays a shut-out",
            phrases={
                "starters": "every opponent who started the game",
                "last_hand": "every opponent who was dealt the last hand",
            },
        ),
    ] = "starters"
    sweep_cents: Annotated[int, stake("Sweep, for each game", "Sweep, a game from each")] = 0
    sweep_min_games: Annotated[
        int, RuleSpec("Fewest games for a sweep", 1, 50, needs="sweep_cents")
    ] = 2
    sweep_paid_for: Annotated[
        str,
        RuleSpec(
            "Which games a sweep is paid for",
            phrases={
                "games_started": "each game that the payer started",
                "all_games": "each game of the night",
            },
            needs="sweep_cents",
        ),
    ] = "games_started"
    four_zeros_wins: Annotated[
        bool,
        yes_or_no("Four zeros", "wins the game and the kitty on the spot", "wins nothing by it"),
    ] = False
    return_to_zero: Annotated[
        bool, yes_or_no("Return to zero", "go back to zero", "stay as they are")
    ] = True
    return_to_zero_from: Annotated[
        int, RuleSpec("Return to zero: lowest total", 1, needs="return_to_zero")
    ] = 90
    return_to_zero_to: Annotated[
        int, RuleSpec("Return to zero: highest total", 1, needs="return_to_zero")
    ] = 99
    nights_to_qualify: Annotated[int, RuleSpec("Nights in a row to qualify", 1, 500)] = 12
    misses_allowed: Annotated[int, RuleSpec("Nights a member may miss in a row", 0, 500)] = 4
    votes_needed: Annotated[
        str,
        RuleSpec(
            "What passes a motion",
            phrases={"majority": "more yeas than nays", "unanimous": "a yea from every voter"},
        ),
    ] = "majority"
    radio_minutes: Annotated[int | None, RuleSpec("A turn at the radio", 0, 600, "minutes")] = None
    birthday_skips_scorekeeping: Annotated[
        bool,
        yes_or_no(
            "Birthday player and the score", "is let off keeping score", "keeps score in turn"
        ),
    ] = False
    action_card_points: Annotated[int, RuleSpec("Points: Skip, Reverse, Draw Two", 1, 200)] = 20
    combined_card_points: Annotated[
        int,
        RuleSpec("Points: Skip Draw Two, Reverse Draw Two", 1, 200, needs="combined_cards_in_deck"),
    ] = 40
    skip_two_draw_two_points: Annotated[
        int, RuleSpec("Points: Skip Two Draw Two", 1, 200, needs="skip_two_in_deck")
    ] = 35
    wild_points: Annotated[int, RuleSpec("Points: any Wild", 1, 200)] = 50
    combined_cards_in_deck: Annotated[
        bool,
        yes_or_no(
            "Skip Draw Two and Reverse Draw Two cards",
            "are in the deck",
            "are kept out of the deck",
        ),
    ] = False
    skip_two_in_deck: Annotated[
        bool, yes_or_no("Skip Two Draw Two cards", "join the deck", "stay out of the deck, even")
    ] = False
    skip_two_min_players: Annotated[
        int, RuleSpec("Players for Skip Two Draw Two", 2, 10, needs="skip_two_in_deck")
    ] = 5
    table_talk_cards: Annotated[int, RuleSpec("Cards drawn for table talk", 0, 20)] = 0
    caught_uno_cards: Annotated[int, RuleSpec("Cards drawn for a caught UNO", 0, 20)] = 2
    challenge_cards: Annotated[int, RuleSpec("Cards drawn on a challenge", 0, 20)] = 0

    def but(self, values: Mapping[str, Any]) -> "Rules":
        return replace(self, **values) if values else self

    @property
    def thresholds(self) -> Thresholds:
        return Thresholds(self.nights_to_qualify, self.misses_allowed)

    def with_thresholds(self, thresholds: Thresholds) -> "Rules":
        return self.but(thresholds._asdict())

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


RULE_SPECS: dict[str, RuleSpec] = {field.name: get_args(field.type)[1] for field in fields(Rules)}
STAKES = [key for key, spec in RULE_SPECS.items() if spec.unit == "cents"]
SWITCHES = ("shut_out_paid_by", "sweep_min_games", "sweep_paid_for", "votes_needed")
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


def parse_rule(key: str, text: str) -> Any:
    if key not in RULE_SPECS:
        raise Refusal(f"There is no rule called “{key}”.")
    return RULE_SPECS[key].parse(text)


def check_sense(rules: Rules) -> None:
    if rules.min_players > rules.max_players:
        raise Refusal("The fewest players cannot be more than the most.")
    if rules.return_to_zero and rules.return_to_zero_from > rules.return_to_zero_to:
        raise Refusal("The return to zero cannot begin above where it ends.")
    if rules.return_to_zero and rules.return_to_zero_to > rules.score_limit:
        raise Refusal(
            f"A return to zero at {rules.return_to_zero_to} would be above the limit "
            f"of {rules.score_limit}."
        )


def rules_in_use(rules: Rules) -> set[str]:
    """The rules that are switched on, each of which some article must state."""
    return {
        key
        for key, spec in RULE_SPECS.items()
        if (getattr(rules, key) or key in (*Thresholds._fields, "first_last_ante_cents"))
        and (not spec.needs or getattr(rules, spec.needs))
    }


def describe_values(values: Mapping[str, Any]) -> str:
    return listed(
        f"{RULE_SPECS[key].label}: {RULE_SPECS[key].words(value)}" for key, value in values.items()
    )
