"""Each rule value as people meet it: its name, its sensible range and its words in an article."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from clubsite.common.amounts import read_cents
from clubsite.common.formatting import coins, listed
from clubsite.common.refusal import Refusal
from constitution.engine.rules import Rules


@dataclass(frozen=True)
class Term:
    label: str
    low: int = 0
    high: int = 1000
    unit: str = ""
    # For a rule that is a choice: the words that each value puts into an article.
    phrases: Mapping[Any, str] = field(default_factory=dict)
    # The yes-or-no rule that must be on for this one to matter.
    needs: str = ""

    def words(self, value: Any) -> str:
        if self.phrases:
            return self.phrases[value]
        if self.unit == "cents":
            return coins(value)
        if self.unit == "minutes":
            return f"{value} minutes" if value else "no set time"
        return str(value)


def _stake(label: str, needs: str = "") -> Term:
    return Term(label, 0, 10_000, "cents", needs=needs)


def _yes_or_no(label: str, yes: str, no: str) -> Term:
    return Term(label, phrases={True: yes, False: no})


TERMS: dict[str, Term] = {
    "buy_in_cents": _stake("Buy-in", "buy_ins_allowed"),
    "ante_cents": _stake("Ante"),
    "first_last_ante_cents": _stake("Ante in the first and last game"),
    "hand_cents": _stake("Paid to whoever goes out"),
    "shut_out_cents": _stake("Shut-out"),
    "sweep_cents": _stake("Sweep, for each game"),
    "score_limit": Term("Highest total still in", 10, 1000),
    "min_players": Term("Fewest players", 2, 10),
    "max_players": Term("Most players", 2, 10),
    "buy_ins_allowed": _yes_or_no("Buying in", "may buy back in", "may not buy back in"),
    "return_to_zero": _yes_or_no("Return to zero", "go back to zero", "stay as they are"),
    "return_to_zero_from": Term("Return to zero: lowest total", 1, needs="return_to_zero"),
    "return_to_zero_to": Term("Return to zero: highest total", 1, needs="return_to_zero"),
    "four_zeros_wins": _yes_or_no(
        "Four zeros", "wins the game and the kitty on the spot", "wins nothing by it"
    ),
    "shut_out_paid_by": Term(
        "Who pays a shut-out",
        phrases={
            "starters": "every opponent who started the game",
            "last_hand": "every opponent who was dealt the last hand",
        },
    ),
    "sweep_min_games": Term("Fewest games for a sweep", 1, 50, needs="sweep_cents"),
    "sweep_paid_for": Term(
        "Which games a sweep is paid for",
        phrases={
            "games_started": "each game that the payer started",
            "all_games": "each game of the night",
        },
        needs="sweep_cents",
    ),
    "votes_needed": Term(
        "What passes a motion",
        phrases={"majority": "more yeas than nays", "unanimous": "a yea from every voter"},
    ),
    "nights_to_qualify": Term("Nights in a row to qualify", 1, 500),
    "misses_allowed": Term("Nights a member may miss in a row", 0, 500),
    "radio_minutes": Term("A turn at the radio", 0, 600, "minutes"),
    "birthday_skips_scorekeeping": _yes_or_no(
        "Birthday player and the score", "is let off keeping score", "keeps score in turn"
    ),
    "action_card_points": Term("Points: Skip, Reverse, Draw Two", 1, 200),
    "combined_card_points": Term(
        "Points: Skip Draw Two, Reverse Draw Two", 1, 200, needs="combined_cards_in_deck"
    ),
    "skip_two_draw_two_points": Term("Points: Skip Two Draw Two", 1, 200, needs="skip_two_in_deck"),
    "wild_points": Term("Points: any Wild", 1, 200),
    "combined_cards_in_deck": _yes_or_no(
        "Skip Draw Two and Reverse Draw Two cards", "are in the deck", "are kept out of the deck"
    ),
    "skip_two_in_deck": _yes_or_no(
        "Skip Two Draw Two cards", "join the deck", "stay out of the deck, even"
    ),
    "skip_two_min_players": Term("Players for Skip Two Draw Two", 2, 10, needs="skip_two_in_deck"),
    "table_talk_cards": Term("Cards drawn for table talk", 0, 20),
    "caught_uno_cards": Term("Cards drawn for a caught UNO", 0, 20),
    "challenge_cards": Term("Cards drawn on a challenge", 0, 20),
}
SWITCHES = ("shut_out_paid_by", "sweep_min_games", "sweep_paid_for", "votes_needed")
ATTENDANCE = ("nights_to_qualify", "misses_allowed")
STAKES = frozenset(key for key, term in TERMS.items() if term.unit == "cents")

_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def as_text(value: Any) -> str:
    """The form of a value that `parse` reads."""
    return "null" if value is None else str(value).lower()


def parse(key: str, text: str) -> Any:
    if key not in TERMS:
        raise Refusal(f"There is no rule called “{key}”.")
    term, text = TERMS[key], text.strip().lower()
    if term.phrases:
        value = _YES_NO.get(text, text)
        if value not in term.phrases:
            raise Refusal(f"{term.label} is {' or '.join(map(as_text, term.phrases))}.")
        return value
    if term.unit == "minutes" and text in ("null", "none", "0"):
        return None
    if term.unit == "cents":
        if (cents := read_cents(text, bare_is_cents=True)) > term.high:
            raise Refusal(f"{term.label} can be {coins(term.high)} at most.")
        return cents
    number = re.fullmatch(r"([0-9]{1,6})", text)
    if not number or not term.low <= int(number[1]) <= term.high:
        unit = f" of {term.unit}" if term.unit else ""
        raise Refusal(f"{term.label} is a whole number{unit} from {term.low} to {term.high:,}.")
    return int(number[1])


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


def in_use(rules: Rules) -> set[str]:
    """The rules that are switched on, each of which some article must state."""
    return {
        key
        for key, term in TERMS.items()
        if (getattr(rules, key) or key in (*ATTENDANCE, "first_last_ante_cents"))
        and (not term.needs or getattr(rules, term.needs))
    }


def thresholds(rules: Rules) -> dict[str, int]:
    """The values that a night is stamped with."""
    return {key: getattr(rules, key) for key in ATTENDANCE}


def describe(values: Mapping[str, Any]) -> str:
    return listed(f"{TERMS[key].label}: {TERMS[key].words(value)}" for key, value in values.items())
