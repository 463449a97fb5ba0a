"""Standings for any span of dates: whole years from their tallies, the rest from its nights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, Min, Q, Sum

from clubsite.common.formatting import folded
from games.models import COUNTERS, NightSummary, NightTally, Rivalry, YearTally
from games.queries.tallies import SHARES
from members.queries.directory import Directory

SUMS = [Sum(name) for name in COUNTERS]


class Span(NamedTuple):
    first: date = date.min
    last: date = date.max

    @classmethod
    def year(cls, year: int) -> "Span":
        return cls(date(year, 1, 1), date(year, 12, 31))

    @property
    def whole_years(self) -> tuple[int, int]:
        starts_late, ends_early = (
            self.first != date(self.first.year, 1, 1),
            self.last != date(self.last.year, 12, 31),
        )
        return self.first.year + starts_late, self.last.year - ends_early

    def ragged_ends(self) -> Q | None:
        """Its dates outside its whole years."""
        first_year, last_year = self.whole_years
        if first_year > last_year:
            return Q(date__range=self)
        ends = Q()
        if first_year > self.first.year:
            ends |= Q(date__range=(self.first, date(self.first.year, 12, 31)))
        if last_year < self.last.year:
            ends |= Q(date__range=(date(self.last.year, 1, 1), self.last))
        return ends or None


def years_on_record() -> range:
    """Newest first."""
    # Apart, each is read from the end of an index; together they would scan it.
    first, last = (NightSummary.objects.aggregate(day=end("date"))["day"] for end in (Min, Max))
    return range(last.year, first.year - 1, -1) if first else range(0)


def with_rates(counts: Iterable[int], **more: Any) -> dict[str, Any]:
    row: dict[str, Any] = dict(zip(COUNTERS, counts, strict=True))
    games, hands = row["games"], row["hands"]
    row["win_rate"] = row["wins"] / games if games else 0.0
    row["expected_rate"] = row["expected"] / SHARES / games if games else 0.0
    row["average"] = round(row["points"] / hands, 1) if hands else None
    return row | more


def leaderboard(span: Span, people: Directory) -> list[dict[str, Any]]:
    """A row for each player, the biggest winner first."""
    years = YearTally.objects.filter(year__range=span.whole_years)
    rows: list[tuple[Any, ...]] = list(years.values_list("person").annotate(*SUMS))
    if ends := span.ragged_ends():
        rows += NightTally.objects.filter(ends).values_list("person").annotate(*SUMS)
    by_person = defaultdict(list)
    for person, *counts in rows:
        by_person[person].append(map(int, counts))
    table = [
        with_rates(
            map(sum, zip(*counts, strict=True)),
            id=person,
            name=people.name(person),
            sort_name=folded(people.name(person)),
        )
        for person, counts in by_person.items()
    ]
    return sorted(table, key=lambda row: (-row["net"], -row["wins"], row["sort_name"]))


def by_year(person: int) -> list[dict[str, Any]]:
    rows = YearTally.objects.filter(person=person).order_by("-year").values_list("year", *COUNTERS)
    return [with_rates(counts, year=year) for year, *counts in rows]


def head_to_head(person: int, people: Directory) -> list[dict[str, Any]]:
    """Against each opponent: games together, and how many each of the two won."""
    rows = Rivalry.objects.filter(Q(person=person) | Q(rival=person), games__gt=0)
    found = {
        (p, rival): (games, wins)
        for p, rival, games, wins in rows.values_list("person", "rival", "games", "wins")
    }
    table: list[dict[str, Any]] = [
        {"rival": people[rival], "games": games, "wins": wins, "losses": found[rival, person][1]}
        for (own, rival), (games, wins) in found.items()
        if own == person
    ]
    return sorted(table, key=lambda row: -row["games"])


class Trend(NamedTuple):
    labels: list[str]
    # For each player, the running sum at each label.
    net: dict[int, list[int]]
    nights: dict[int, list[int]]


def trend(span: Span, players: list[int], most_points: int = 18) -> Trend:
    """Running winnings and nights played: by night over a short span, by year over a long one."""
    years = years_on_record()
    is_long = bool(years) and min(years[0], span.last.year) - max(years[-1], span.first.year) > 3
    steps: dict[Any, list[tuple[int, int, int]]] = defaultdict(list)
    for step, *gain in _steps(span, players, is_long):
        steps[step].append((gain[0], gain[1], gain[2]))
    order, net, nights = sorted(steps), Counter[int](), Counter[int]()
    found = Trend(["Start"], {p: [0] for p in players}, {p: [0] for p in players})
    stride = -(-len(order) // most_points)
    for left, step in zip(reversed(range(len(order))), order, strict=True):
        for person, cents, played in steps[step]:
            net[person] += cents
            nights[person] += played
        if left % stride == 0:
            found.labels.append(str(step) if is_long else _day_label(step, order[0], order[-1]))
            for person in players:
                found.net[person].append(net[person])
                found.nights[person].append(nights[person])
    return found


def _day_label(day: date, first: date, last: date) -> str:
    return f"{day:%b} {day.day}" if first.year == last.year else f"{day:%b} ’{day:%y}"


def _steps(span: Span, players: list[int], is_long: bool) -> Iterator[tuple[Any, ...]]:
    columns = ("person", "net", "nights")
    nights = NightTally.objects.filter(person__in=players)
    if not is_long:
        yield from nights.filter(date__range=span).values_list("date", *columns)
        return
    years = YearTally.objects.filter(person__in=players, year__range=span.whole_years)
    yield from years.values_list("year", *columns)
    if ends := span.ragged_ends():
        for day, *rest in nights.filter(ends).values_list("date", *columns):
            yield day.year, *rest
