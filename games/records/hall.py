"""The hall of fame."""

from bisect import bisect_right
from collections import defaultdict
from datetime import date
from itertools import accumulate
from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.urls import reverse

from clubsite.common.formatting import counted, dollars, listed, signed
from games.models import Feat, NightTally, YearTally
from games.queries.tallies import EVENTS, RECORDS
from games.records.leaderboard import Span
from members.models import Night
from members.queries.directory import Directory
from members.queries.standings import standings_on

When = TypeVar("When")


class Holder(NamedTuple):
    name: str
    date: date
    game_number: int | None = None

    @property
    def url(self) -> str:
        game = f"game-{self.game_number}" if self.game_number else None
        return reverse("games:night", args=[self.date], fragment=game)


class Record(NamedTuple):
    kind: str
    title: str
    value: str
    holders: list[Holder]
    has_more: bool = False

    @property
    def held_by(self) -> str:
        """Within one year."""
        holders = [f"{each.name}, {each.date:%B} {each.date.day}" for each in self.holders]
        return "; ".join(holders + ["and earlier too"] * self.has_more)


def value_words(kind: str, value: int) -> str:
    if kind == "kitty":
        return dollars(value)
    if kind in ("best-night", "worst-night"):
        return signed(value if kind == "best-night" else -value)
    return counted(value, {"longest-game": "hand", "worst-hand": "point"}.get(kind, "buy-in"))


def holder(feat: Feat, people: Directory) -> Holder:
    return Holder(
        people.name(feat.person_id) if feat.person_id else "The table", feat.date, feat.game_number
    )


def _feats(kind: str, span: Span) -> QuerySet[Feat]:
    return Feat.objects.filter(kind=kind, **({} if span == Span() else {"date__range": span}))


def holding(kind: str) -> QuerySet[Feat]:
    """Every event of a kind, or everyone who shares a record."""
    best = _feats(kind, Span()).order_by("-value").values_list("value", flat=True).first()
    return Feat.objects.filter(kind=kind, value=best or 0).order_by("-date", "-id")


def records(span: Span, people: Directory) -> list[Record]:
    """Each names everyone who shares it, with the last time that they did."""
    found = []
    for kind, title in RECORDS.items():
        best = _feats(kind, span).order_by("-value").values("value")[:1]
        if ties := list(_feats(kind, span).filter(value=Subquery(best)).order_by("date", "id")):
            latest = {feat.person_id: holder(feat, people) for feat in ties}
            holders = sorted(latest.values(), key=lambda each: each.date, reverse=True)
            value = value_words(kind, ties[0].value)
            found.append(Record(kind, title, value, holders, len(ties) > len(holders)))
    return found


def event_counts(span: Span) -> list[tuple[str, str, int]]:
    return [
        (kind, title, _feats(kind, span).filter(value=0).count()) for kind, title in EVENTS.items()
    ]


def streaks(people: Directory) -> list[Record]:
    return [
        record for record in (_winning_streak(people), _attendance_streak(people)) if record.holders
    ]


def _careers() -> dict[int, list[tuple[int | date, str]]]:
    """Each person's results in order, by the year, with a space wherever nights are missing."""
    gaps = list(Night.objects.counted().filter(follows_gap=True).values_list("date", flat=True))
    broken = {day.year for day in gaps}
    years = YearTally.objects.exclude(year__in=broken).values_list("person", "year", "results")
    parts: dict[int, list[tuple[date, int | date, str]]] = defaultdict(list)
    for person, year, results in years:
        parts[person].append((date(year, 1, 1), year, results))
    for year in broken:
        nights = NightTally.objects.filter(date__range=Span.year(year))
        for person, day, results in nights.values_list("person", "date", "results"):
            parts[person].append((day, day, results))
    breaks = [(day, day, " ") for day in gaps]
    return {
        person: [part[1:] for part in sorted([*breaks, *own], key=lambda part: part[0])]
        for person, own in parts.items()
    }


def _winning_streak(people: Directory) -> Record:
    parts = _careers()
    careers = {person: "".join(results for _, results in own) for person, own in parts.items()}
    everyone, longest = " ".join(careers.values()), 0
    while "W" * (longest + 1) in everyone:
        longest += 1
    holders = [
        Holder(people.name(person), _date_of_game(person, parts[person], start + longest - 1))
        for person, career in sorted(careers.items())
        if longest and (start := career.find("W" * longest)) >= 0
    ]
    return Record("winning-streak", "Longest winning streak", counted(longest, "game"), holders)


def _date_of_game(person: int, parts: list[tuple[int | date, str]], index: int) -> date:
    """The date of a person's game, counted from the first of their career."""
    when, index = _holding(parts, index)
    if isinstance(when, date):
        return when
    nights = NightTally.objects.filter(person=person, date__range=Span.year(when))
    return _holding(list(nights.order_by("date").values_list("date", "results")), index)[0]


def _holding(parts: list[tuple[When, str]], index: int) -> tuple[When, int]:
    starts = [0, *accumulate(len(results) for _, results in parts)]
    at = bisect_right(starts, index) - 1
    return parts[at][0], index - starts[at]


def _attendance_streak(people: Directory) -> Record:
    standings = standings_on(date.max, people)
    longest = max((standing.longest_run for standing in standings.values()), default=0)
    holders = [
        Holder(people.name(person), standing.longest_run_ended)
        for person, standing in standings.items()
        if standing.longest_run == longest and standing.longest_run_ended
    ]
    return Record(
        "attendance-streak", "Longest attendance streak", counted(longest, "night"), holders
    )


def fallen(night: Night, people: Directory, game_number: int | None = None) -> list[str]:
    """The records that this night, or one game of it, took from earlier nights."""
    earlier = Feat.objects.filter(kind=OuterRef("kind"), date__lt=night.date)
    own = Feat.objects.filter(night=night, kind__in=RECORDS)
    if game_number:
        # A night keeps only its best, so the same record in an earlier game is a tie.
        set_before = own.filter(kind=OuterRef("kind"), game_number__lt=game_number)
        own = own.filter(~Exists(set_before), game_number=game_number)
    broken = own.filter(Exists(earlier), ~Exists(earlier.filter(value__gte=OuterRef("value"))))
    holders: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for feat in broken.order_by("id"):
        holders[feat.kind, feat.value][people.name(feat.person_id) if feat.person_id else ""] = None
    return [
        f"{RECORDS[kind]}: {', '.join(filter(None, [value_words(kind, value), listed(names)]))}."
        for (kind, value), names in holders.items()
    ]
