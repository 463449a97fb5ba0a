"""The Back button, with its cache on, and fingers that come down twice."""

import pytest

from tests.support.running import PASSWORD


def test_a_double_tap_answers_for_one_player_undoes_one_hand_and_opens_no_page(phone):
    phone.tap("Start game 1").hand("Joey", 1, 1, 1).hand("Joey", 101, 101, 5)
    phone.double_tap("Buy in").sees("Mark is over 100").sees("$2.15")
    phone.double_tap("Undo").sees("Artie is over 100").tap("Sit out").sees("Mark is over")
    phone.tap("Sit out").sees("Hand 3").type_hand("Joey", 101).double_tap("Save")
    phone.sees("Joey wins").sees("Start game 2")


@pytest.mark.parametrize("gap_ms", [20, 120])
def test_a_double_tap_starts_the_club_makes_a_link_and_takes_it_up(server, new_phone, gap_ms):
    phone, invited = new_phone(server), new_phone(server)
    phone.page.goto(server.first_path)
    phone.page.get_by_label("Your name").fill("Pam")
    phone.page.get_by_label("Choose a password").fill(PASSWORD)
    phone.double_tap("Start the club", gap_ms).sees("Who is still with us?")
    phone.page.goto("/club/accounts/")
    phone.page.get_by_label("Invite").fill("Artie")
    phone.double_tap("Make a one-time link", gap_ms).sees("works once").page.reload()
    invited.page.goto(phone.page.locator(".address").inner_text().partition("club.test")[2])
    invited.page.get_by_label("Choose a password").fill(PASSWORD)
    invited.double_tap("Save", gap_ms).sees("signed in as Artie").sees("Who is here?")


def test_a_payment_changed_after_back_asks_whether_it_replaces_the_first(phone):
    phone.tap("Start game 1").hand("Joey", 101, 101, 101).tap("Close the night")
    phone.tap("Ledger").tap("Record another payment")
    phone.page.get_by_label("Who paid").select_option(label="Pam")
    phone.page.get_by_label("Who was paid").select_option(label="Joey")
    phone.page.get_by_label("Amount").fill("0.25")
    phone.tap("Save").sees("Paid: Pam to Joey, $0.25").back().page.get_by_label("Amount").fill(
        "0.5"
    )
    phone.tap("Save").tap("Yes, it was $0.50").sees("Pam pays Joey $0.25")


def test_more_after_back_stores_the_next_note_and_four_zeros_again(phone):
    phone.tap("Start game 1").tap("More").tap("Table talk").sees("Game 1 · Hand 1")
    phone.back().tap("Caught without UNO").sees("Table talk").sees("Game 1 · Hand 1").tap("More")
    for _ in range(2):
        phone.page.get_by_label("Player").select_option(label="Pam")
        phone.tap("Shows four zeros").sees("Pam wins").tap("Undo").sees("Undone").back()


def test_back_to_an_earlier_game_shows_this_one_with_its_typing(phone):
    phone.tap("Start game 1").tap("More").tap("Back").hand("Joey", 101, 101, 101)
    phone.tap("Start game 2").type_hand("Pam", 4, 5).back().sees("At the table").back()
    phone.sees("Game 2 · Hand 1").holds("4", "5", "", "went out")


def test_delete_takes_a_whole_card_and_ones_own_undo_blames_no_other_phone(phone):
    phone.tap("Start game 1").hand("Joey", 1, 2, 3).chip("Pam").click()
    phone.keys("card50", "Backspace", "card20").holds("20", "", "", "went out")
    phone.tap("Undo").sees("Undone").sees("Joey: 20").lacks("another phone")
    phone.keys("Enter", "1", "Enter", "2", "Enter").shows_totals(20, 1, 2, 0)


def test_an_argument_is_settled_in_two_taps_with_the_hand_kept(phone):
    phone.tap("Start game 1").sees("Game 1 · Hand 1").type_hand("Joey", 7, 21)
    phone.tap("Rules").tap("Buy-ins").sees("A buy-in costs 15¢")
    phone.tap("Back").holds("went out", "7", "21", "")
