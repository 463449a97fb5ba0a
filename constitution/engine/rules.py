"""The values that the scoring runs on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import date
from typing import Annotated, Any, get_args

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from constitution.engine.rule_specs import RuleSpec, one_of, stake, yes_or_no
from members.engine.standing import Thresholds

EARLIEST_NIGHT = date(1984, 1, 1)


@dataclass(frozen=True)
class Rules:
    """The defaults are the oldest rules. Stored games rely on them, so they never change."""

    min_players: Annotated[
        int, RuleSpec("Fewest players", 2, 10, "players", "players", "A game starts with at least")
    ] = 4
    max_players: Annotated[
        int, RuleSpec("Most players", 2, 10, "players", "players", "A game has at most")
    ] = 10
    score_limit: Annotated[
        int,
        RuleSpec(
            "Highest total still in", 10, 1000, "points", "scoring", "A player is over on passing"
        ),
    ] = 100
    ante_cents: Annotated[int, stake("Ante", topic="kitty", says="Each player's ante is")] = 25
    first_last_ante_cents: Annotated[
        int,
        stake(
            "Ante in the first and last game",
            "Ante, first and last game",
            topic="first-and-last",
            says="In the night's first game and its last, the ante is",
        ),
    ] = 25
    buy_ins_allowed: Annotated[
        bool,
        yes_or_no(
            "Buying in",
            "buy-ins",
            ("may buy back in", "A player who is over may buy in, if two others are still in."),
            ("may not buy back in", "Nobody may buy in. A player who is over sits out."),
        ),
    ] = True
    buy_in_cents: Annotated[
        int, stake("Buy-in", topic="buy-ins", says="A buy-in costs", needs="buy_ins_allowed")
    ] = 15
    hand_cents: Annotated[
        int,
        stake(
            "Paid to whoever goes out",
            "Going out, from each",
            topic="going-out",
            says="Each player who scores in a hand pays whoever went out",
        ),
    ] = 10
    shut_out_cents: Annotated[
        int,
        stake(
            "Shut-out",
            "Shut-out, from each",
            topic="shut-out",
            says="For the last hand of a shut-out, each payment to the winner is",
        ),
    ] = 25
    shut_out_paid_by: Annotated[
        str,
        one_of(
            "Who pays a shut-out",
            "shut-out",
            {
                "starters": (
                    "every opponent who started the game",
                    "Every opponent who started the game pays for a shut-out.",
                ),
                "last_hand": (
                    "every opponent who was dealt the last hand",
                    "Every opponent who was dealt the last hand pays for a shut-out.",
                ),
            },
        ),
    ] = "starters"
    sweep_cents: Annotated[
        int,
        stake(
            "Sweep, for each game",
            "Sweep, a game from each",
            topic="sweep",
            says="For each game of a sweep, each of the others pays the winner",
            sentences={0: "Winning every game of a night earns nothing extra."},
        ),
    ] = 0
    sweep_min_games: Annotated[
        int,
        RuleSpec(
            "Fewest games for a sweep",
            1,
            50,
            "games",
            "sweep",
            "A sweep takes at least",
            needs="sweep_cents",
        ),
    ] = 2
    sweep_paid_for: Annotated[
        str,
        one_of(
            "Which games a sweep is paid for",
            "sweep",
            {
                "games_started": (
                    "each game that the payer started",
                    "A player pays a sweep only for the games that they started.",
                ),
                "all_games": (
                    "each game of the night",
                    "A player pays a sweep for each game of the night.",
                ),
            },
            needs="sweep_cents",
        ),
    ] = "games_started"
    four_zeros_wins: Annotated[
        bool,
        yes_or_no(
            "Four zeros win",
            "four-zeros",
            ("wins the game and the kitty on the spot", "Four zeros win the game on the spot."),
            ("wins nothing by it", "Four zeros win nothing."),
        ),
    ] = False
    return_to_zero: Annotated[
        bool,
        yes_or_no(
            "Return to zero",
            "return-to-zero",
            ("go back to zero", "When everyone still in has one total, it can return to zero."),
            ("stay as they are", "Totals never return to zero."),
        ),
    ] = True
    return_to_zero_from: Annotated[
        int,
        RuleSpec(
            "Return to zero: lowest total",
            1,
            1000,
            "points",
            "return-to-zero",
            "The lowest total that returns to zero is",
            needs="return_to_zero",
        ),
    ] = 90
    return_to_zero_to: Annotated[
        int,
        RuleSpec(
            "Return to zero: highest total",
            1,
            1000,
            "points",
            "return-to-zero",
            "The highest total that returns to zero is",
            needs="return_to_zero",
        ),
    ] = 99
    nights_to_qualify: Annotated[
        int,
        RuleSpec(
            "Nights in a row to qualify",
            1,
            500,
            "nights",
            "membership",
            "A guest qualifies to join with an unbroken run of",
        ),
    ] = 12
    misses_allowed: Annotated[
        int,
        RuleSpec(
            "Nights a member may miss in a row",
            0,
            500,
            "nights",
            "lapsing",
            "The most that a member may miss in a row, unexcused, is",
        ),
    ] = 4
    votes_needed: Annotated[
        str,
        one_of(
            "What passes a motion",
            "votes",
            {
                "majority": ("more yeas than nays", "A motion passes on more yeas than nays."),
                "unanimous": ("a yea from every voter", "A motion needs a yea from every voter."),
            },
        ),
    ] = "majority"
    radio_minutes: Annotated[
        int | None,
        RuleSpec(
            "A turn at the radio",
            0,
            600,
            "minutes",
            "radio",
            "A turn at the radio lasts",
            {None: "Turns at the radio have no set length."},
        ),
    ] = None
    birthday_skips_scorekeeping: Annotated[
        bool,
        yes_or_no(
            "The birthday player is let off keeping score",
            "keeping-score",
            ("is let off keeping score", "The birthday player is let off keeping score."),
            ("keeps score in turn", "The birthday player keeps score in turn."),
        ),
    ] = False
    couples_apart: Annotated[
        bool,
        yes_or_no(
            "Couples sit apart",
            "couples",
            ("may not take neighboring seats", "Couples are seated apart."),
            ("may sit where they like", "Couples sit where they like."),
        ),
    ] = True
    action_card_points: Annotated[
        int,
        RuleSpec(
            "Points: Skip, Reverse, Draw Two",
            1,
            200,
            "points",
            "card-points",
            "A Skip, a Reverse or a Draw Two counts",
        ),
    ] = 20
    combined_card_points: Annotated[
        int,
        RuleSpec(
            "Points: Skip Draw Two, Reverse Draw Two",
            1,
            200,
            "points",
            "card-points",
            "A Skip Draw Two or a Reverse Draw Two counts",
            needs="combined_cards_in_deck",
        ),
    ] = 40
    skip_two_draw_two_points: Annotated[
        int,
        RuleSpec(
            "Points: Skip Two Draw Two",
            1,
            200,
            "points",
            "card-points",
            "A Skip Two Draw Two counts",
            needs="skip_two_in_deck",
        ),
    ] = 35
    wild_points: Annotated[
        int, RuleSpec("Points: any Wild", 1, 200, "points", "card-points", "Any Wild counts")
    ] = 50
    combined_cards_in_deck: Annotated[
        bool,
        yes_or_no(
            "Skip Draw Two and Reverse Draw Two cards",
            "deck",
            ("are in the deck", "The deck holds two Skip Draw Twos and two Reverse Draw Twos."),
            ("are kept out of the deck", "The deck holds no Skip Draw Two or Reverse Draw Two."),
        ),
    ] = False
    skip_two_in_deck: Annotated[
        bool,
        yes_or_no(
            "Skip Two Draw Two cards",
            "deck",
            ("join the deck", "Two Skip Two Draw Twos join the deck if there are enough players."),
            ("stay out of the deck, even", "The deck holds no Skip Two Draw Two."),
        ),
    ] = False
    skip_two_min_players: Annotated[
        int,
        RuleSpec(
            "Players for Skip Two Draw Two",
            2,
            10,
            "players",
            "deck",
            "The Skip Two Draw Twos need at least",
            needs="skip_two_in_deck",
        ),
    ] = 5
    table_talk_cards: Annotated[
        int,
        RuleSpec(
            "Cards drawn for table talk",
            0,
            20,
            "cards",
            "table-talk",
            "The penalty for table talk is",
            {0: "The club sets no penalty for table talk."},
        ),
    ] = 0
    caught_uno_cards: Annotated[
        int,
        RuleSpec(
            "Cards drawn for a caught UNO",
            0,
            20,
            "cards",
            "calling-uno",
            "A player caught without calling UNO draws",
            {0: "The club sets no penalty for a missed call of UNO."},
        ),
    ] = 2
    challenge_cards: Annotated[
        int,
        RuleSpec(
            "Cards drawn on a challenge",
            0,
            20,
            "cards",
            "challenges",
            "Whoever loses a challenge draws",
            {0: "The club sets no penalty for a lost challenge."},
        ),
    ] = 0

    def but(self, values: Mapping[str, Any]) -> "Rules":
        return replace(self, **values) if values else self

    @property
    def thresholds(self) -> Thresholds:
        return Thresholds(self.nights_to_qualify, self.misses_allowed, self.min_players)

    def with_thresholds(self, thresholds: Thresholds) -> "Rules":
        """The fewest players is left alone, since a vote changes that from the next game."""
        return self.but(thresholds._replace(min_players=self.min_players)._asdict())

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
MONEY_SWITCHES = ("shut_out_paid_by", "sweep_min_games", "sweep_paid_for")
SWITCHES = (*MONEY_SWITCHES, "votes_needed")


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
    """The rules that are switched on."""
    return {
        key
        for key, spec in RULE_SPECS.items()
        if (getattr(rules, key) or key in (*Thresholds._fields, "first_last_ante_cents"))
        and (not spec.needs or getattr(rules, spec.needs))
    }


def describe_values(values: Mapping[str, Any]) -> str:
    return listed(
        f"{RULE_SPECS[key].label}: {RULE_SPECS[key].choice(value)}" for key, value in values.items()
    )
