"""The four switches, with what each reading comes to under the club's own stakes."""

from typing import Any

from clubsite.common.formatting import coins, counted
from constitution.engine.rules import RULE_SPECS, Rules

USUAL_SWEEPS = (1, 2, 3)


def readings(key: str, now: Any) -> list[Any]:
    return list(RULE_SPECS[key].phrases) or sorted({*USUAL_SWEEPS, now})


def example(key: str, value: Any, rules: Rules) -> str:
    if key == "shut_out_paid_by":
        payers, cents = 4 if value == "starters" else 2, rules.shut_out_cents
        return (
            f"Five start, and two have sat out by the last hand. The winner collects "
            f"{coins(cents)} from {payers} players: {coins(payers * cents)}."
        )
    if key == "sweep_min_games":
        fewer = f" Winning a night of {counted(value - 1, 'game')} brings nothing." * (value > 1)
        won = coins(3 * value * rules.sweep_cents)
        return (
            f"Winning a night of {counted(value, 'game')} against three others brings {won}.{fewer}"
        )
    if key == "sweep_paid_for":
        games = 2 if value == "games_started" else 6
        return f"Someone who played the last 2 of 6 games pays {coins(games * rules.sweep_cents)}."
    raised = rules.ante_cents + 5
    outcome = (
        f"becomes {coins(raised)}" if value == "majority" else f"stays {coins(rules.ante_cents)}"
    )
    return f"Three vote for an ante of {coins(raised)}, and two against. It {outcome}."
