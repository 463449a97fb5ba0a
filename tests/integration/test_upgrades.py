"""An invented club that release 1.0.0 left in mid-game.

It has a merge made that night, a player who has just gone home, and on an earlier night the seat
of someone who was deleted. The JSON beside it is that release's reports.
"""

import json
from datetime import date

import pytest

from clubsite.backup import archive, snapshot
from clubsite.rebuilding import rebuild_if_due
from constitution.models import Motion
from games.models import Game
from games.records.reports import report
from games.services import nights
from members.models import Excuse, Night, Person
from members.services import merging
from tests.conftest import signed_in
from tests.support.helpers import (
    EXAMPLES,
    WHO,
    Table,
    assert_books_agree,
    debts,
    person,
    today,
    void,
)
from tests.support.pages import Page

OLD = EXAMPLES / "upgrades" / "mid-night-1.0.0"


@pytest.fixture
def table(empty):
    with archive.read_backup(OLD.with_name(f"{OLD.name}.unoclub")) as source:
        snapshot.load(source)
    rebuild_if_due()
    return Table.on(Night.objects.get(state="open"))


def test_the_reports_are_as_they_were(table):
    found = {
        "nights": list(report("nights", None, today())),
        "members": report("members", None, today()),
    }
    assert found == json.loads(OLD.with_name(f"{OLD.name}.json").read_text())
    assert Excuse.objects.get(reason="Flu").night.date.day == 5
    assert_books_agree()


def test_the_night_goes_on_from_its_seats_and_can_be_separated(table):
    nights.resume(WHO, table.night)
    assert table.playing == ["Pam", "Artie", "Joey", "Mark"]
    assert "Zoë left the game, and is back" in table.undo()
    assert table.playing == ["Pam", "Artie", "Joey", "Mark", "Zoë"]
    merging.unmerge(WHO, Person.objects.get(name="Arty"))
    assert_books_agree()


def test_a_seat_that_outlived_its_person_stops_nothing(table):
    nights.void(WHO, table.night)
    assert "Who is here?" in Page(signed_in("Joey"), "/")


VOTES = EXAMPLES / "upgrades" / "votes-1.0.0"


@pytest.fixture
def old_votes(empty):
    """With Markdown in its wording, old votes of each kind, a void, a fix and a founding text."""
    with archive.read_backup(VOTES.with_name(f"{VOTES.name}.unoclub")) as source:
        snapshot.load(source)
    rebuild_if_due()
    return signed_in("Pam", is_superuser=True)


def test_every_past_edition_reads_as_it_did(old_votes):
    expected = {}
    for day, then in json.loads(VOTES.with_name(f"{VOTES.name}.json").read_text()).items():
        expected = {slug: words for slug, words in (expected | then["changed"]).items() if words}
        shown = Page(old_votes, f"/constitution/?on={day}").soup.select("article")
        # A table's cells had white space between them, where they may now have none.
        assert {each["id"]: "".join(each.text.split()) for each in shown} == {
            slug: "".join(words.split()) for slug, words in expected.items()
        }, day
        assert then["rules"].items() <= report("rules", date.fromisoformat(day), today()).items()


def test_an_old_vote_that_was_applied_is_taken_back_whole(old_votes):
    before = debts()
    void(Motion.objects.get(question="Buy-in: 20¢"))
    moved = {name: cents - debts().get(name, 0) for name, cents in before.items()}
    assert {name: cents for name, cents in moved.items() if cents} == {
        "Mark": -10,
        "Pam": 10,
        "Artie": -5,
        "Joey": 5,
    }
    assert list(Game.objects.order_by("-night__date").values_list("is_copied", flat=True)[:2]) == [
        False,
        True,
    ]
    assert_books_agree()


def test_its_votes_and_its_text_go_on(old_votes):
    assert "Secondary member from 1996." in Page(old_votes, f"/members/{person('Zoë')}/")
    waiting = Motion.objects.get(state="waiting")
    assert waiting.body == "A player who is over may buy back in for 20¢."
    assert "Bring it up to date" not in Page(old_votes, waiting.get_absolute_url())
    voided = Page(old_votes, Motion.objects.get(question="Ante: 30¢").get_absolute_url())
    assert "Passed 3–2" in voided.follow("Undo the void").tap("stand again")
    offer = Page(old_votes, "/constitution/").follow("Make our text the constitution")
    page = offer.tap("Save", current_to="1999")
    assert "for .15 cents. (*) March 2001. A buy-in costs 20¢, in place of 15¢." in page


@pytest.mark.parametrize(
    ("question", "key", "kept", "taken_back"),
    [
        ("Lengthen a turn at the radio to 45 minutes", "radio_minutes", 45, 30),
        ("Sweep: 50¢", "sweep_cents", 50, 25),
    ],
)
def test_a_void_that_took_nothing_back_is_finished_on_request(
    old_votes, question, key, kept, taken_back
):
    def value():
        return getattr(Game.objects.filter(is_copied=True).latest("night__date").deal.rules, key)

    page = Page(old_votes, Motion.objects.get(state="void", question=question).get_absolute_url())
    assert value() == kept
    assert "earlier release" not in page.follow("Take that back now").tap("Void the vote")
    assert value() == report("rules", None, today())[key] == taken_back
    assert_books_agree()
