"""An invented club that release 1.0.0 left in mid-game.

It has a merge made that night, a player who has just gone home, and on an earlier night the seat
of someone who was deleted. The JSON beside it is that release's reports.
"""

import json

import pytest

from clubsite.backup import archive, snapshot
from clubsite.rebuilding import rebuild_if_due
from games.records.reports import report
from games.services import nights
from members.models import Excuse, Night, Person
from members.services import merging
from tests.conftest import signed_in
from tests.support.helpers import EXAMPLES, WHO, Table, assert_books_agree, today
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
