"""What the rarer actions come to, when they are done through their pages."""

from datetime import timedelta

from django.test import Client
from django.urls import reverse

from tests.support.helpers import ORIGINALS, Table, assert_books_agree, debts, person, today
from tests.support.pages import Page


def test_merging_joins_two_records_and_separating_parts_them(secretary):
    Table(["Joey", "Arty", "Mark", "Pam"], today() - timedelta(7)).win("Arty").close()
    Table().win("Artie").close()
    artie = person("Artie")
    Page(secretary, f"/members/{person('Arty')}/merge/").tap("Merge", other=artie)
    ledger = Page(secretary, "/ledger/")
    assert "Artie is owed $3.00" in ledger and "Arty" not in ledger
    Page(secretary, f"/members/{artie}/").tap("Separate")
    ledger = Page(secretary, "/ledger/")
    assert "Artie is owed $1.50" in ledger and "Arty is owed $1.50" in ledger
    assert_books_agree()


def test_moving_a_night_scores_it_under_the_rules_of_its_new_date(member):
    at = Table().win("Joey").win("Joey")
    moved = Page(member, f"{at.url}move/").tap("Save", date="1990-06-02")
    assert moved.url == Page(member, at.url).url == "/nights/1990-06-02/"
    Page(member, f"{moved.url}more/").tap("Close the night")
    # With today's sweep it would be $4.50.
    assert debts()["Joey"] == 300
    assert_books_agree()


def test_a_reopened_night_is_played_on_and_only_the_difference_is_owed(secretary):
    at = Table().win("Joey").close()
    Page(secretary, at.url).tap("All paid").tap("Reopen")
    at.night.refresh_from_db()
    at.win("Pam")
    closed = Page(secretary, f"{at.url}more/").tap("Close the night")
    assert "Joey pays Pam $0.50" in closed
    assert debts() == {"Pam": 150, "Joey": -50, "Artie": -50, "Mark": -50}


def test_a_voided_night_leaves_the_ledger_the_records_and_the_attendance(member):
    at = Table().win("Joey")
    assert "It counts for nothing" in Page(member, f"{at.url}void/").tap("Void the night")
    assert "Joey" not in Page(member, "/records/")
    assert f"No nights in {today().year}" in Page(member, reverse("members:grid"))
    assert "Who is here?" in Page(member, "/") and debts() == {}
    assert_books_agree()


def test_settling_the_club_nets_two_nights(member):
    tables = [
        Table(day=today() - timedelta(back)).win(name).close()
        for back, name in ((7, "Joey"), (0, "Pam"))
    ]
    ledger = Page(member, "/ledger/")
    assert "Settle up in 2 payments" in ledger
    assert "Everyone is square" in ledger.tap("All paid") and debts() == {}
    assert all("All settled" in Page(member, at.url) for at in tables)


def test_partners_are_named_on_both_pages_and_when_seated_together(secretary):
    at = Table()
    Page(secretary, f"/members/{person('Pam')}/partner/").tap("Save", other=person("Mark"))
    assert "Mark" in Page(secretary, f"/members/{person('Pam')}/")
    assert "Pam" in Page(secretary, f"/members/{person('Mark')}/")
    assert "Side by side: Mark and Pam" in Page(secretary, at.url)


def test_the_next_game_is_dealt_in_the_saved_seats_without_the_watcher(member):
    at = Table([*ORIGINALS, "Zoë"])
    seats = Page(member, f"{at.url}seats/").tap("Watch : Joey")
    seats.tap("Save", action=f"up-{person('Zoë')}").tap("Save").tap("Start game 1")
    assert list(at.played.game.players) == [person(n) for n in ("Artie", "Mark", "Zoë", "Pam")]


def test_only_the_new_password_signs_in_and_this_phone_stays_in(member):
    new = {"new_password1": "skip reverse", "new_password2": "skip reverse"}
    Page(member, "/club/password/").tap("Save", old_password="wild draw four", **new)
    assert Page(member, "/ledger/").url == "/ledger/"
    for password, status in (("wild draw four", 200), ("skip reverse", 302)):
        form = {"username": "Joey", "password": password}
        assert Client().post("/sign-in/", form).status_code == status
