"""A sample club. Every person, night and note in it is invented."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import islice
from random import Random

from clubsite.common.models import Club
from clubsite.common.writes import writing
from clubsite.setup.founding import found_club
from constitution.engine.rules import EARLIEST_NIGHT, Rules
from constitution.models import Motion
from constitution.queries.timeline import Timeline
from constitution.services import drafting
from games.engine.scoring import Deal, Play, PlayKind, Sheet, apply, score
from games.queries.replay import BATCH
from games.sheets.paper import PaperGame, PaperNight
from games.sheets.storing import store_nights
from members.engine.standing import EventKind
from members.models import Person
from members.queries.directory import Directory
from members.services import people

WHO = "The sample"
WEEK = timedelta(weeks=1)
# Each name, with how often that person comes and what they are to the club.
CAST = {
    "Rosa": (0.97, EventKind.ORIGINAL),
    "Walt": (0.97, EventKind.ORIGINAL),
    "Dot": (0.97, EventKind.ORIGINAL),
    "Hank": (0.97, EventKind.ORIGINAL),
    "Zoë": (0.7, EventKind.SECONDARY),
    "Big Lou": (0.6, EventKind.SECONDARY),
    "Nadia": (0.4, None),
    "Cousin Earl": (0.1, None),
    "Priya": (0.1, None),
}
REMARKS = (
    "Stuck with both Wilds",
    "The cat walked across the discard pile",
    "Forgot to say UNO, twice",
    "A Draw Four, challenged and lost",
    "Three Reverses in a row",
    "Interrupted by the pie",
)


@writing()
def fill_sample(
    nights: int, seed: int, today: date, progress: Callable[[int], object] = int
) -> None:
    found_club(WHO, is_blank=True)
    Club.objects.update(name="The Sample UNO Club", is_sample=True)
    cast = {people.find_or_add(WHO, name): part for name, part in CAST.items()}
    for person, (_, kind) in cast.items():
        if kind:
            people.record_event(WHO, person, kind, None, "Invented.")
    rosa, walt, *_ = cast
    people.add_couple(WHO, Person.objects.get(id=rosa), walt, None, None)
    for name, short in (("Big Lou", "Lou"), ("Cousin Earl", "Earl")):
        people.save_person(WHO, people.find_or_add(WHO, name), {"name": name, "short_name": short})
    random, directory, rules = Random(seed), Directory(), Timeline().on(today)
    papers = (_night(day, rules, cast, random) for day in _dates(nights, today))
    # The last night is left unpaid, so that the ledger has something to settle.
    paid = islice(papers, max(nights - 1, 0))
    while batch := list(islice(paid, BATCH)):
        store_nights(WHO, batch, directory, is_paid=True)
        progress(len(batch))
    store_nights(WHO, unpaid := list(papers), directory, is_paid=False)
    progress(len(unpaid))
    motion = Motion(
        kind=Motion.Kind.RULES, question="Buy-in: 20¢", rule_values={"buy_in_cents": 20}
    )
    drafting.propose(WHO, motion, today)


def _dates(count: int, today: date) -> Iterator[date]:
    """A night a week up to last week. More than fit since 1984 run on into the future."""
    weeks_back = min(count, (today - EARLIEST_NIGHT) // WEEK)
    weeks = (week for week in range(-weeks_back, count) if week)
    return (today + week * WEEK for week in islice(weeks, count))


def _night(
    day: date, rules: Rules, cast: dict[int, tuple[float, EventKind | None]], random: Random
) -> PaperNight:
    present = list[int]()
    while len(present) < rules.min_players:
        present = [person for person, (often, _) in cast.items() if random.random() < often]
    night = PaperNight(day, rules.thresholds, present=set(present))
    for person, (_, kind) in cast.items():
        if kind and person not in present and random.random() < 0.7:
            night.excused[person] = "Away"
    games = random.choice((3, 5, 6, 6, 7, 8))
    for number in range(games):
        sheet = score(Deal(rules, tuple(present), number == 0, number == games - 1))
        while not sheet.ending:
            _play_on(sheet, rules, random)
        night.games.append(PaperGame(sheet))
    return night


def _play_on(sheet: Sheet, rules: Rules, random: Random) -> None:
    player = random.choice(sheet.still_in)
    if rules.four_zeros_wins and random.random() < 0.002:
        apply(sheet, Play(PlayKind.FOUR_ZEROS, player))
        return
    scores = {other: _cards_held(random) for other in sheet.still_in if other != player}
    apply(
        sheet,
        Play(
            PlayKind.HAND, player, scores, random.choice(REMARKS) if random.random() < 0.01 else ""
        ),
    )
    for over in list(sheet.may_buy_in):
        if random.random() < 0.45:
            apply(sheet, Play(PlayKind.BUY_IN, over))


def _cards_held(random: Random) -> int:
    cards = random.choices((*range(10), 20, 50), (1, *[2] * 9, 6, 1.5), k=random.randint(1, 4))
    return sum(cards)
