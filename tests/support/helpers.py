"""A table to play at in a line or two, with one fixed cast."""

import html
import io
import re
from datetime import date
from pathlib import Path

from django.utils.html import strip_tags
from pypdf import PdfReader

from clubsite.common.dates import read_rough_date
from clubsite.common.models import Club
from constitution.models import Motion
from constitution.queries.editions import Constitution, find_section
from constitution.services import drafting, old_votes, own_text, voiding, voting
from games.engine.scoring import Play, PlayKind
from games.queries.replay import current_game, last_step, load_game, load_night
from games.services import audit, dealing, nights, play, undoing
from games.sheets.importing import import_sheets
from games.sheets.sheet_file import open_sheets
from ledger import queries
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.queries.standings import standings_on
from members.services.people import find_or_add

EXAMPLES = Path(__file__).parent.parent / "examples"
ORIGINALS = ("Joey", "Artie", "Mark", "Pam")
WHO = "Test"
OUR_TEXT = (EXAMPLES / "texts" / "ours.txt").read_text()


def today():
    return Club.objects.get().today


def person(name):
    return find_or_add(WHO, name)


def standing(name, day=date.max):
    number = person(name)
    return standings_on(day, Directory())[number]


def by_name(cents):
    people = Directory()
    return {people.name(number): amount for number, amount in cents.items() if amount}


def debts():
    return by_name(queries.debts(Directory()))


def assert_books_agree():
    assert list(audit.disagreements()) == []


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.content.decode().replace("<", " <"))).split())


def pdf_pages(data):
    return [re.sub(r"\s+", " ", page.extract_text()) for page in PdfReader(io.BytesIO(data)).pages]


def pdf_text(data):
    return " ".join(pdf_pages(data))


def import_file(path, *, order=None, replace=False, is_paid=True, **how):
    with open_sheets(path, order) as file:
        return import_sheets(WHO, file, replace=replace, is_paid=is_paid, **how)


def propose(kind=Motion.Kind.RULES, **fields):
    return drafting.propose(WHO, Motion(kind=kind, question=f"Test of {kind}", **fields), today())


def old_vote(when="", kind=Motion.Kind.RULES, *, passed=True, tally=(None, None), **fields):
    motion = Motion(kind=kind, **{"question": f"Old {kind} of {when}"} | fields)
    drafting.propose(WHO, motion, today(), is_old_vote=True)
    found = old_votes.Record(read_rough_date(when) if when else None, *tally)
    return old_votes.record(WHO, motion, found, passed, today())


def void(motion):
    voiding.void(WHO, motion, "A mistake", today())
    return motion


def recorded(key):
    return Motion.objects.get(founding_key=key)


def use_text(text=OUR_TEXT, current_to=None):
    own_text.supply(WHO, text)
    layout = own_text.layout_of(own_text.supplied_words())
    if current_to is not None:
        layout = layout._replace(current_to=read_rough_date(current_to) if current_to else None)
    own_text.use(WHO, layout, today())


def section(slug, day=None):
    return find_section(Constitution.load().edition(day or today()), slug)


def lines(slug, day=None):
    return [" ".join(line[:3]) for line in section(slug, day).lines]


class Table:
    def __init__(self, names=ORIGINALS, day=None):
        self.night = nights.open_night(WHO, day or today(), today(), [person(n) for n in names])

    @classmethod
    def on(cls, night):
        table = cls.__new__(cls)
        table.night = night
        return table

    @property
    def url(self):
        return self.night.get_absolute_url()

    @property
    def played(self):
        return load_game(current_game(self.night))

    @property
    def game_url(self):
        return f"{self.url}games/{self.played.game.id}/"

    @property
    def winnings(self):
        return by_name(load_night(self.night).winnings(Directory().canonical_id))

    @property
    def playing(self):
        people = Directory()
        return [people.name(person) for person in Seats(self.night, people).playing]

    def deal(self, **choices):
        number = len(load_night(self.night).games) + 1
        dealing.start_game(WHO, self.night, today(), number, **choices)
        return self

    def enter(self, kind, name=None, scores=None, note=""):
        return self.play(Play(kind, name and person(name), scores or {}, note))

    def play(self, entry):
        play.enter(WHO, self.night, today(), self.played.game.id, entry, Directory())
        return self

    def hand(self, went_out, *points, note=""):
        """Points are for the others still in, in seat order."""
        people = Directory()
        holders = [p for p in self.played.sheet.still_in if people.name(p) != went_out]
        return self.enter(PlayKind.HAND, went_out, dict(zip(holders, points, strict=True)), note)

    def win(self, name, **choices):
        """A whole game, won by a shut-out."""
        return self.deal(**choices).hand(name, *[101] * (len(self.played.game.players) - 1))

    def undo(self):
        return undoing.undo(WHO, self.night, undoing.target(last_step(self.night), self.played))

    def close(self):
        nights.close(WHO, self.night)
        return self

    def vote(self, motion, yeas=ORIGINALS, nays=()):
        ballots = {person(name): name in yeas for name in (*yeas, *nays)}
        voting.hold_vote(WHO, motion, self.night, ballots)
        return motion
