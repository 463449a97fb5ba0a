"""A typed hand leaves a phone only when it is stored, found already stored, or discarded."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect


def test_a_hand_shows_on_the_other_phone_and_closing_shows_it_what_is_owed(phone, other):
    other.hand("Mark", 5, 6, 7)
    phone.shows_totals(5, 6, 0, 7).hand("Pam", 101, 101, 101)
    other.sees("Pam wins")
    phone.tap("Close the night")
    other.sees("Mark pays Pam").lacks("All paid").lacks("Sign in")
    phone.tap("All paid")
    other.sees("All settled")
    phone.tap("Undo closing").sees("open again")
    other.tap("Start game 2").sees("Game 2 · Hand 1")


def test_the_same_hand_from_two_phones_is_stored_once(phone, other):
    other.type_hand("Joey", 1, 2, 3)
    phone.hand("Joey", 1, 2, 3)
    other.shows_totals(0, 1, 2, 3).sees("Your typing is kept").holds("went out", "1", "2", "3")
    other.keys("Enter").sees("It is stored once").sees("Hand 2").shows_totals(0, 1, 2, 3)


@pytest.mark.parametrize(
    ("choice", "totals"),
    [("Keep Pam's", (1, 2, 3)), ("Use mine instead", (1, 9, 3)), ("Keep both", (2, 11, 6))],
)
def test_two_hands_stand_side_by_side_until_someone_chooses(phone, other, choice, totals):
    other.type_hand("Joey", 1, 9, 3)
    phone.hand("Joey", 1, 2, 3)
    other.double_tap("Save").sees("Pam saved this hand first").sees("They differ for Mark")
    phone.tap("More").tap("Table talk").sees("draws 2 cards")
    other.page.reload()
    other.sees("With Pam's, Mark has 2. With yours, Mark has 9.").double_tap(choice)
    other.shows_totals(0, *totals).holds("", "", "", "").lacks("not saved")
    phone.shows_totals(0, *totals)


def test_typing_outlasts_a_rival_that_ended_the_game_and_returns_after_undo(phone, other):
    other.type_hand("Joey", 10, 5)
    phone.hand("Joey", 101, 101, 101)
    other.sees("Pam saved this hand first")
    phone.tap("Undo")
    other.holds("went out", "10", "5", "").keys("Enter", "7", "Enter").shows_totals(0, 10, 5, 7)


def test_a_half_typed_hand_can_be_finished_beside_its_rival(phone, other):
    other.type_hand("Joey", 10, 5)
    phone.hand("Joey", 101, 101, 101)
    other.page.get_by_label("Pam's points").fill("7")
    other.tap("Use mine instead")
    phone.shows_totals(0, 10, 5, 7)


def test_a_hand_saved_while_the_server_is_down_is_stored_once_it_is_back(
    home, server, phone, other
):
    other.type_hand("Joey", 1, 2, 3)
    server.stop()
    other.keys("Enter").sees("This hand is kept")
    home.serve(port=server.port)
    phone.shows_totals(0, 1, 2, 3)
    other.sees("Hand 2")
    expect(other.page.locator("#offline")).to_be_hidden()


def test_a_queued_hand_waits_while_the_night_counts_as_left_open(home, phone, other):
    phone.tap("More").tap("another date").page.get_by_label("The right date").fill("2026-01-03")
    phone.tap("Save")
    other.sees("Jan 3, 2026").page.context.set_offline(True)
    other.type_hand("Joey", 1, 2, 3).keys("Enter").sees("This hand is kept")
    with closing(sqlite3.connect(home.folder / "club.sqlite3")) as database, database:
        database.execute("UPDATE members_night SET active_at = '2026-01-03 20:00:00'")
    other.page.context.set_offline(False)
    other.sees("Your hand is not saved").tap("Yes, go on with it").holds("went out", "1", "2", "3")
    other.keys("Enter").shows_totals(0, 1, 2, 3)


def test_a_hand_follows_its_night_to_another_date(phone, other):
    old_address = other.page.url
    other.page.context.set_offline(True)
    other.type_hand("Joey", 1, 2, 3).keys("Enter").sees("This hand is kept")
    phone.tap("More").tap("another date").page.get_by_label("The right date").fill("2026-01-03")
    phone.tap("Save").sees("now January 3, 2026")
    other.page.context.set_offline(False)
    other.shows_totals(0, 1, 2, 3)
    expect(other.page).to_have_url("/nights/2026-01-03/")
    other.page.goto(old_address)
    other.shows_totals(0, 1, 2, 3)


def test_a_hand_stays_on_screen_when_the_night_is_voided_or_the_pass_ends(phone, other):
    other.type_hand("Joey", 1, 2, 3)
    phone.tap("More").tap("Void this night").tap("Void the night")
    other.sees("This night was voided").sees("Joey went out, Artie 1, Mark 2, Pam 3")
    phone.tap("Undo").tap("More").tap("Code for other").tap("End this code").tap("End the code")
    phone.sees("has ended")
    other.sees("Sign in").sees("Joey went out, Artie 1, Mark 2, Pam 3")
    other.tap("Discard it").lacks("Joey went out")


def test_a_hand_whose_answer_is_lost_is_stored_once(phone):
    phone.tap("Start game 1")
    phone.page.route("**/enter/", lambda route: (phone.forward(route), route.abort()), times=1)
    phone.hand("Joey", 1, 2, 3).sees("Hand 2").shows_totals(0, 1, 2, 3)


def test_a_lost_tap_is_reported_and_sent_and_no_saved_hand_is_called_kept(phone):
    phone.tap("Start game 1").hand("Joey", 101, 2, 3).sees("Artie is over")
    phone.page.context.set_offline(True)
    phone.sees("No connection").tap("Buy in").sees("“Buy in for 15¢” will be sent")
    phone.lacks("This hand is kept").page.context.set_offline(False)
    phone.shows_totals(0, 3, 2, 3).lacks("No connection")


def test_the_radio_counts_down_on_every_phone_and_waits_for_a_tap(phone, other):
    other.page.clock.install()
    other.page.reload()
    phone.tap("More").page.locator("[name=person]", has_text="Pam").click()
    other.sees("Radio: Pam, 45 min").page.clock.fast_forward("46:00")
    other.sees("Joey has the radio next").tap("Song's over, pass the remote")
    phone.sees("Radio: Joey, 45 min")


def test_an_answer_that_arrives_after_a_live_update_still_shows(phone, other):
    held = []
    phone.page.route("**/enter/", lambda route: held.append(route), times=1)
    phone.type_hand("Joey", 9, 9, 9).keys("Enter")
    other.hand("Joey", 1, 2, 3)
    phone.shows_totals(0, 1, 2, 3)
    held[0].continue_()
    phone.sees("Mark saved this hand first").tap("Keep Mark's").sees("Tap who went out")


def test_a_query_outlasts_other_phones_changes_and_a_double_tap(phone, other):
    other.type_hand("Joey", 300, 2, 3).double_tap("Save").sees("300 is a lot for Artie")
    phone.tap("More").tap("Table talk")
    other.sees("Table talk").sees("300 is a lot for Artie").shows_totals(0, 0, 0, 0)


def test_a_hand_whose_player_has_left_can_be_saved_without_them(phone, other):
    other.type_hand("Joey", 1, 2, 3)
    phone.tap("More").tap("Someone is leaving").tap("Artie").tap("leaves now")
    other.sees("No longer in the game: Artie").tap("Save it as hand 1 of game 1")
    other.shows_totals(0, "", 2, 3)


def test_a_name_tapped_and_left_ties_no_later_hand_to_its_place(phone, other):
    other.chip("Mark").click()
    phone.hand("Joey", 1, 1, 1).hand("Joey", 1, 1, 1)
    other.sees("Hand 3").hand("Joey", 2, 2, 2).shows_totals(0, 4, 4, 4)


def test_a_form_sent_off_the_wifi_stays_with_its_typing(phone):
    phone.tap("More").tap("Note on the night").page.get_by_label("Note").fill("Pie")
    phone.page.context.set_offline(True)
    phone.tap("Save").sees("was not sent").page.context.set_offline(False)
    phone.tap("Save").sees("note on the night is saved")
