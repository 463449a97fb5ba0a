"""The three steps after the password, a blank club, and the rulings."""

import re
from datetime import date

import pytest

from clubsite.setup.founding import found_club
from constitution.models import Motion
from constitution.queries.timeline import Timeline
from games.records import reports
from games.services import nights
from members.models import MembershipEvent, Person
from tests.conftest import signed_in
from tests.support.helpers import WHO, Table, lines, person, propose, standing, today, use_text
from tests.support.pages import Page

THREE = ("Ann", "Bob", "Cy")


@pytest.fixture
def blank(empty):
    found_club(WHO, is_blank=True)
    return signed_in("Ann", is_superuser=True)


def add_three(client):
    names = {f"name_new{at}": name for at, name in enumerate(THREE)}
    return Page(client, "/members/roll-call/").tap("Save, and go on", **names)


def test_the_steps_follow_the_password_and_can_be_skipped(empty):
    client = signed_in("Pam", is_superuser=True)
    page = Page(client, "/").tap("Start the club")
    for heading in ("Who is still with us?", "Our stakes and rules", "Our own text"):
        assert heading in page
        page = page.follow("Skip")
    assert "Who is here?" in page
    assert "step 1 of 3" in Page(client, "/club/").follow("Moving in")


def test_the_roster_takes_rough_dates_and_the_dead_leave_the_pick_lists(secretary):
    artie, mike = person("Artie"), person("Mike Blom")
    typed = {f"ended_by_{artie}": "died", f"until_{artie}": "2019", f"since_{mike}": "May 1991"}
    Page(secretary, "/members/roll-call/").tap("Save", name_new0="Lou", since_new0="2004", **typed)
    assert "Died in 2019" in Page(secretary, f"/members/{artie}/")
    assert "Secondary member from May 1991." in Page(secretary, f"/members/{mike}/")
    assert "Artie" not in Page(secretary, "/") and "Artie" in Page(secretary, "/nights/past/")
    assert [standing("Artie", day).status for day in (date(2018, 1, 1), today())] == [
        "original",
        "former",
    ]
    again, events = Page(secretary, "/members/roll-call/"), MembershipEvent.objects.count()
    assert "stands as it was" in again.tap("Save") and MembershipEvent.objects.count() == events
    again.tap("Save", **{f"ended_by_{artie}": "", f"until_{artie}": ""})
    assert standing("Artie").status == "original" and standing("Lou").status == "secondary"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name_new0": "pam", "joined_as_new0": "secondary"}, "pam is on the roster already"),
        ({"name_new0": "Lou", "since_new0": "2004", "ended_by_new0": "died"}, "after they joined"),
        ({"name_new0": "Lou", "since_new0": "someday"}, "is not a date"),
    ],
)
def test_a_slip_on_the_roster_saves_nothing(secretary, typed, message):
    page = Page(secretary, "/members/roll-call/").tap("Save", name_new1="Dot", **typed)
    assert message in page and page.value("name_new1") == ["Dot"]
    assert Person.objects.count() == 6


def test_stakes_need_no_motion_until_a_night_is_scored(secretary):
    use_text()
    form = Page(secretary, "/constitution/stakes/")
    assert "was set by a vote (October 2, 1999)" in form.tap("Save", radio_minutes=60, since="1995")
    form.tap("Save", buy_in_cents="25¢", since="2010", couples_apart=[])
    assert [Timeline().on(date(year, 6, 1)).buy_in_cents for year in (2009, 2010)] == [15, 25]
    assert lines("buy-ins") == [
        "2010 A buy-in costs 25¢, in place of 15¢. Entered by the secretary."
    ]
    assert not Timeline().on(today()).couples_apart and Motion.objects.count() == 9
    late = Page(secretary, "/constitution/stakes/")
    Table().deal()
    assert "changes by a vote" in late.tap("Save", buy_in_cents="30")
    assert Timeline().on(today()).buy_in_cents == 25


def test_stakes_that_changed_at_two_times_keep_both_dates(secretary):
    for typed in (
        {"buy_in_cents": 20, "since": "about 2004"},
        {"since": "2005"},
        {"ante_cents": 50, "since": "2020"},
    ):
        Page(secretary, "/constitution/stakes/").tap("Save", **typed)
    rules = [Timeline().on(date(year, 6, 1)) for year in (2004, 2010, 2020)]
    assert [(each.buy_in_cents, each.ante_cents) for each in rules] == [
        (15, 25),
        (20, 25),
        (20, 50),
    ]


def test_a_blank_club_has_none_of_the_uno_clubs_history(blank):
    assert (Person.objects.count(), Motion.objects.count()) == (0, 0)
    assert reports.report("rules", date(1984, 1, 1), today()) == reports.report(
        "rules", None, today()
    )
    assert Timeline().on(date(1984, 1, 1)).sweep_cents == 25
    for url in ("/constitution/?on=1985-01-01", "/constitution/amendments/"):
        words = Page(blank, url).soup.select(".card")[-1].text
        assert not re.search(r"19\d\d|tray|Joey|Christmas", words), url
    assert re.findall(r"19\d\d", Page(blank, "/constitution/rulings/").text) == ["1984"]


def test_three_players_set_their_own_minimum(blank):
    add_three(blank).tap("Save", min_players=3)
    Table(THREE).win("Ann").close()
    assert standing("Ann").attended_in_a_row == 1


def test_three_players_vote_to_play_and_the_night_counts(blank):
    add_three(blank)
    nights.add_past_nights(WHO, [date(2026, 1, 3)], today(), [person(name) for name in THREE])
    at = Table(THREE)
    at.vote(propose(rule_values={"min_players": 3}), THREE)
    at.win("Ann").close()
    assert standing("Ann").attended_in_a_row == 1


def test_a_ruling_is_confirmed_and_a_switch_chosen_by_its_example(secretary):
    page = Page(secretary, "/constitution/rulings/")
    assert "25¢ from 4 players: $1.00" in page and "25¢ from 2 players: 50¢" in page
    confirmed = page.tap("The club confirms this")
    assert confirmed.text.count("Confirmed by the club") == 1
    assert "Confirmed by the club" not in confirmed.tap("Undo")
    chosen = page.tap("always played", rule="shut_out_paid_by=last_hand")
    assert "shut_out_paid_by=last_hand" in chosen.value("rule")
    assert Timeline().on(date(1985, 1, 1)).shut_out_paid_by == "last_hand"
