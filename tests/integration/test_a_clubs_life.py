"""A seeded walk through everything that can happen to a club's nights, people and money."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from clubsite.common.refusal import Refusal
from games.models import Game
from games.queries.replay import current_game, load_night
from games.services import corrections, leaving, nights, radio, table
from ledger import queries
from ledger.engine.settling import Due
from ledger.models import Payment
from ledger.services import payments
from members.models import Night, Person
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.services import attendance, merging, people
from tests.support import recount
from tests.support.helpers import (
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    import_file,
    person,
    today,
)
from tests.support.random_play import correct_once, play_once

STEPS = 140
GUESTS = ("Arty", "Gus", "Gsu", "Zoë")


class Life:
    """Each step may be refused, as it would be on a page. None may fail in any other way."""

    def __init__(self, seed, folder):
        self.random, self.folder = Random(seed), folder

    def pick(self, options):
        if not (options := list(options)):
            raise Refusal("There is nothing to choose from.")
        return self.random.choice(options)

    def night(self, *states):
        return self.pick(Night.objects.filter(state__in=states or ["open"]).order_by("id"))

    def table_with_a_game(self):
        at = Table.on(self.night())
        self.pick(load_night(at.night).games)
        return at

    def day(self):
        return today() - timedelta(self.random.randrange(5))

    def somebody(self):
        return person(self.pick([*ORIGINALS, *GUESTS]))

    def open(self):
        if Night.objects.filter(state="open").count() > 1:
            raise Refusal("Two are enough.")
        Table(self.random.sample([*ORIGINALS, *GUESTS], 5), self.day())

    def play(self):
        play_once(Table.on(self.night()), self.random)

    def undo(self):
        self.table_with_a_game().undo()

    def correct(self):
        correct_once(self.table_with_a_game(), self.random)

    def fix_players(self):
        at, everyone = self.table_with_a_game(), Directory()
        played = self.pick(load_night(at.night).games)
        seats = self.random.sample(played.game.players, len(played.game.players))
        seats[0] = Seats(at.night, everyone).record(self.somebody())
        change = corrections.redealing(played, seats, (False, False), everyone)
        corrections.correct(WHO, at.night, played, change)

    def arrive(self):
        table.arrive(WHO, self.night(), [self.somebody()], to_play=self.random.random() < 0.9)

    def leave(self):
        leaving.leave(WHO, self.night(), today(), self.somebody())

    def leave_after_the_last_game(self):
        leaving.leave_after_last_game(WHO, self.night(), self.somebody())

    def stay(self):
        leaving.stay(WHO, self.night(), self.somebody())

    def give_the_radio(self):
        radio.work_radio(WHO, self.night(), "give", self.somebody())

    def mark_absent(self):
        attendance.set_attendance(
            WHO, self.night("open", "closed"), self.somebody(), is_present=False
        )

    def close(self):
        at = Table.on(self.night())
        while (game := current_game(at.night)) and not game.is_finished:
            play_once(at, self.random)
        at.close()

    def reopen(self):
        nights.reopen(WHO, self.night("closed", "void"))

    def move(self):
        nights.move(WHO, self.night(), self.day(), today())

    def void(self):
        nights.void(WHO, self.night())

    def merge(self):
        duplicate = self.pick(Person.objects.filter(name__in=GUESTS).order_by("id"))
        merging.merge(WHO, duplicate, person(self.pick(["Artie", "Mike Blom", *GUESTS])))

    def separate(self):
        merging.unmerge(WHO, self.pick(Person.objects.exclude(merged_into=None).order_by("id")))

    def replace_by_import(self):
        names, file = self.random.sample([*ORIGINALS, *GUESTS], 4), self.folder / "night.csv"
        day = self.night("open", "closed").date
        file.write_text(f"date,entry,{','.join(names)}\n{day},game,x,x,x,x\n,hand,out,101,101,101")
        import_file(file, replace=True, is_paid=self.random.random() < 0.5)

    def delete(self):
        person(f"Typo {self.random.randrange(3)}")
        guests = Person.objects.exclude(name__in=ORIGINALS).filter(events=None).order_by("id")
        people.delete_person(WHO, self.pick(guests))

    def settle(self):
        night = self.pick([None, *Night.objects.filter(state="closed").order_by("id")])
        state = self.pick(["paid", "carried"]) if night else "paid"
        payments.settle(WHO, night, today(), queries.plan(night, Directory())[:2], state)

    def pay(self):
        payments.pay(WHO, today(), Due(self.somebody(), self.somebody(), self.pick([5, 25, 70])))

    def undo_a_payment(self):
        standing = Payment.objects.filter(part_of=None).exclude(state="undone")
        payments.undo(WHO, self.pick(standing.order_by("id")))


WEIGHTS = {
    "play": 10,
    "open": 2,
    "undo": 3,
    "correct": 2,
    "close": 2,
    "merge": 2,
    "arrive": 2,
} | dict.fromkeys(
    [
        "fix_players",
        "leave",
        "leave_after_the_last_game",
        "stay",
        "give_the_radio",
        "mark_absent",
        "reopen",
        "move",
        "void",
        "separate",
        "replace_by_import",
        "delete",
        "settle",
        "pay",
        "undo_a_payment",
    ],
    1,
)


def pages(night):
    yield from ("/", "/nights/new/", "/ledger/", "/members/", "/records/", "/nights/")
    if night:
        url = night.get_absolute_url()
        yield from (url + page for page in ("", "more/", "sheet/", "seats/", "scoreboard/"))
        for game in Game.objects.filter(night=night).order_by("-id")[:2]:
            yield from (f"{url}games/{game.id}/{page}" for page in ("", "players/"))


@pytest.mark.slow
def test_after_every_step_the_books_a_recount_and_the_pages_agree(secretary, tmp_path, life_seed):
    life, taken = Life(life_seed, tmp_path), Counter()
    while taken.total() < STEPS:
        (step,) = life.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        try:
            getattr(life, step)()
        except Refusal:
            continue
        taken[step] += 1
        print(step)
        assert_books_agree()
        everyone = Directory()
        stored = {
            p: won - paid for p, (won, paid) in queries.totals(everyone).items() if won != paid
        }
        assert stored == recount.balances()
        assert queries.debts(everyone).total() == 0
        for closed in Night.objects.filter(state="closed"):
            lines = queries.plan(closed, everyone)
            assert len({line[:2] for line in lines}) == len(lines)
            assert not lines or closed.id in queries.unsettled_nights()
        night = life.random.choice([*Night.objects.order_by("id")] or [None])
        for url in pages(night):
            assert secretary.get(url).status_code < 500, url
    assert len(taken) > 0.75 * len(WEIGHTS)
