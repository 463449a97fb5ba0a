from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubsite.common.refusal import Refusal
from constitution.models import Ballot
from games.records import reports
from games.services import nights
from ledger.models import Transfer
from members.models import Checkpoint, Person
from members.queries.directory import Directory
from members.queries.people import couples_on
from members.services import attendance, merging, people
from tests.support.helpers import (
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    debts,
    person,
    propose,
    standing,
    text_of,
    today,
)
from tests.support.pages import Page


def week(back):
    return today() - timedelta(weeks=back)


def attend(weeks_back, *also):
    nights.add_past_nights(
        WHO, [week(back) for back in weeks_back], today(), [person(n) for n in (*ORIGINALS, *also)]
    )


def record(name):
    return Person.objects.get(id=person(name))


def test_a_streak_is_entered_with_one_form(member):
    dates = "\n".join(f"{week(back):%b %d, %Y}" for back in range(1, 10))
    member.post(
        "/nights/past/",
        {"dates": dates, "present": [person(n) for n in ORIGINALS], "guests": "Zoë"},
    )
    assert "Zoë Guest 9 of 12 nights in a row" in text_of(member.get("/members/"))


def test_tonight_brings_up_what_matters(member):
    attend(range(5, 12), "Zoë", "Mike Blom")
    attend(range(1, 5), "Zoë")
    Table(["Joey", "Artie", "Pam", "Zoë"])
    page = text_of(member.get("/"))
    assert "Zoë qualifies tonight" in page
    assert "Mike Blom has missed 4 in a row, and lapses tonight unless excused" in page
    assert "No vote can be held without Mark" in page


def test_excusing_afterwards_from_the_grid_undoes_a_lapse(member):
    attend([6], "Mike Blom")
    attend(range(1, 6))
    assert standing("Mike Blom").status == "lapsed"
    cell = f"/nights/{week(3)}/attendance/{person('Mike Blom')}/"
    assert cell.encode() in member.get(f"/members/attendance/?year={week(3).year}").content
    assert "needs a reason" in text_of(member.post(cell, {"mark": "excused"}))
    member.post(cell, {"mark": "excused", "reason": "Flu"})
    assert standing("Mike Blom").status == "secondary"
    member.post(cell, {"mark": "absent"})
    assert standing("Mike Blom").status == "lapsed"


def test_an_excuse_given_beforehand_and_standing_leave(club):
    people.excuse(WHO, person("Mike Blom"), week(2), week(2), "Wedding")
    attend([6], "Mike Blom", "Desert Joe")
    attend(range(1, 6))
    assert reports.members(today())["Mike Blom"] == {
        "status": "secondary",
        "qualified": False,
        "attended_in_a_row": 0,
        "missed_in_a_row": 4,
    }
    assert (standing("Desert Joe").status, standing("Desert Joe").missed_in_a_row) == (
        "secondary",
        0,
    )


def test_correcting_an_old_night_corrects_every_standing_after_it(club):
    attend(range(40, 0, -1), "Zoë")
    assert Checkpoint.objects.count() == 2
    attendance.set_attendance(WHO, nights.night_on(week(35)), person("Zoë"), is_present=False)
    assert [standing("Zoë", week(back)).attended_in_a_row for back in (41, 36, 20, 0)] == [
        0,
        5,
        15,
        34,
    ]
    assert_books_agree()


def test_a_player_cannot_be_marked_absent(club):
    with pytest.raises(Refusal, match="Pam played in game 1"):
        attendance.set_attendance(WHO, Table().deal().night, person("Pam"), is_present=False)


def test_the_rosters_queries_do_not_grow(member):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert member.get("/members/").status_code == 200
        return len(queries)

    attend([1])
    few = count()
    attend(range(40, 1, -1), *(f"Guest {number}" for number in range(20)))
    assert count() == few


def test_only_someone_with_no_history_can_be_deleted(secretary):
    attend([1], "Zoë")
    for name in ("Zoë", "Mike Blom"):
        assert "cannot be deleted" in text_of(secretary.post(f"/members/{person(name)}/delete/"))
    secretary.post(f"/members/{person('Typo')}/delete/")
    assert not Person.objects.filter(name="Typo").exists()


def test_names_match_whatever_their_case_spacing_and_accent_form(secretary):
    assert person(" desert  JOE ") == person("DesertJoe") == person("Desert Joe")
    assert person("Zoe\u0308") == person("ZOË") == person("zoe")
    assert "already on record" in text_of(secretary.post("/members/new/", {"name": "pam"}))


def test_someone_hidden_leaves_the_pick_lists(secretary):
    secretary.post(
        f"/members/{person('Mark')}/edit/", {"name": "Mark", "is_hidden": "on"}, follow=True
    )
    assert "Mark" not in text_of(secretary.get("/"))
    assert "Mark" in text_of(secretary.get("/members/?status=all"))


def test_a_birthday_needs_no_year_but_must_exist(secretary):
    url, form = f"/members/{person('Pam')}/edit/", {"name": "Pam", "birth_month": 2}
    assert "not a date" in text_of(secretary.post(url, form | {"birth_day": 30}))
    assert "Birthday: February 29." in text_of(
        secretary.post(url, form | {"birth_day": 29}, follow=True)
    )


def test_the_secretary_sets_membership_directly_with_a_reason(secretary):
    url, form = f"/members/{person('Mark')}/event/", {"kind": "ended", "day": week(1)}
    assert "Say why" in text_of(secretary.post(url, form))
    secretary.post(url, form | {"reason": "Moved away in 2004"})
    assert [standing("Mark", day).status for day in (week(2), week(1))] == ["original", "former"]


def test_a_merge_joins_money_and_streaks_and_can_be_taken_back(club):
    Table([*ORIGINALS, "Mike"], week(2)).win("Mike").close()
    Table([*ORIGINALS, "Mike Blom"], week(1)).win("Pam").close()
    before, transfers, mike = debts(), list(Transfer.objects.values()), record("Mike")
    merging.merge(WHO, mike, person("Mike Blom"))
    assert (debts()["Mike Blom"], standing("Mike Blom").attended_in_a_row) == (150, 2)
    assert "Mike" not in reports.members(today())
    merging.unmerge(WHO, mike)
    assert (debts(), list(Transfer.objects.values())) == (before, transfers)


def test_two_who_shared_a_game_or_a_vote_are_two_people(club):
    Table([*ORIGINALS, "Mike Blom"]).vote(
        propose(rule_values={"ante_cents": 5}), [*ORIGINALS, "Mike Blom"]
    )
    with pytest.raises(Refusal, match="Both voted"):
        merging.merge(WHO, record("Mike Blom"), person("Pam"))
    Table([*ORIGINALS, "Zoë"], week(1)).deal()
    with pytest.raises(Refusal, match="Both played"):
        merging.merge(WHO, record("Zoë"), person("Pam"))
    assert Ballot.objects.count() == 5


def test_a_couples_earlier_period_leaves_the_present_one_and_a_last_day_ends_it(club):
    def are_a_couple():
        return [bool(couples_on(week(back), Directory())) for back in (45, 30, 5, 0)]

    people.add_couple(WHO, record("Pam"), person("Artie"), week(10), None)
    people.add_couple(WHO, record("Pam"), person("Artie"), week(50), week(40))
    assert are_a_couple() == [True, False, True, True]
    people.add_couple(WHO, record("Artie"), person("Pam"), week(10), week(1))
    assert are_a_couple() == [True, False, True, False]


def test_a_guest_who_has_died_is_not_counted_towards_membership(member):
    people.record_event(WHO, person("Zoë"), "died", week(1), "")
    for url in ("/members/", f"/members/{person('Zoë')}/"):
        assert "Died on" in (page := text_of(member.get(url))) and "of 12 nights" not in page


def test_undoing_a_lapse_starts_from_the_missed_nights(member):
    attend([8], "Mike Blom"), attend(range(2, 8)), attend([1], "Mike Blom")
    page = Page(member, f"/members/{person('Mike Blom')}/").follow("Excuse an absence")
    assert "missed 6 nights in a row. Excusing any 2" in page
    nights = [box["value"] for box in page.soup.select("[name=nights]")]
    assert "takes 1 more" in page.tap("Save", nights=nights[0], reason="Flu")
    again = Page(member, page.url).tap("Save", nights=nights[-1], reason="Flu")
    assert "is a member again" in again and standing("Mike Blom").status == "secondary"
