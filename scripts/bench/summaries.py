"""What each stored summary saves: the time to get its answer from the level below it."""

import json
from argparse import Namespace

from scripts.bench.club import Club
from scripts.bench.timing import table


def measure() -> dict[str, float]:
    """Runs in the club's own shell."""
    from datetime import date

    from django.db.models import Q, Sum

    from games.models import NightTally
    from games.queries.replay import replay_nights
    from games.records.leaderboard import SUMS
    from games.services.summaries import rivalries
    from ledger.models import Transfer
    from members.engine.standing import fold_standings
    from members.models import Night
    from members.queries.directory import Directory
    from members.queries.standings import events, rolls
    from scripts.bench.timing import Samples

    people, always, found = Directory(), (date.min, date.max), {}
    own, tallies = Transfer.objects.filter(Q(payer=1) | Q(payee=1)), NightTally.objects
    without = {
        "DayTotal": lambda: list(own.values_list("date", "payer").annotate(Sum("cents"))),
        "YearTally": lambda: list(tallies.values_list("person").annotate(*SUMS)),
        "Rivalry": lambda: rivalries(tallies.values_list("person", "rivals")),
        "Checkpoint": lambda: fold_standings(rolls(*always, people), events(*always, people), {}),
        "NightSummary, NightTally and Feat": lambda: all(replay_nights(Night.objects.counted())),
    }
    for name, work in without.items():
        samples = Samples()
        for _ in range(3):
            samples.time(work)
        found[name] = samples.median
    return found


def run(clubs: list[Club], options: Namespace) -> None:
    code = "import json, scripts.bench.summaries as part; print(json.dumps(part.measure()))"
    columns = [json.loads(club.run("shell", "--no-imports", "-c", code)) for club in clubs]
    table(
        "What a page would add without each summary, in ms",
        ["Summary", *(f"{club.nights:,} nights" for club in clubs)],
        ([name, *(f"{column[name]:,.0f}" for column in columns)] for name in columns[0]),
    )
