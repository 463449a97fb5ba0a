from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture
def other(phone, server, new_phone):
    """Mark's phone, which has joined by the code, with game 1 dealt."""
    phone.tap("Code for other phones")
    joined = new_phone(server)
    joined.page.goto(urlsplit(phone.page.locator(".address").inner_text()).path)
    joined.tap("Mark").sees("Start game 1")
    assert not joined.page.evaluate("isSecureContext")
    phone.tap("Back").tap("Start game 1")
    return joined.sees("Game 1 · Hand 1")


def test_a_hand_shows_on_the_other_phone_and_closing_ends_its_pass(phone, other):
    other.hand("Mark", 5, 6, 7)
    phone.shows_totals(5, 6, 0, 7).hand("Pam", 101, 101, 101)
    other.sees("Pam wins")
    phone.tap("Close the night")
    other.sees("Sign in")


def test_the_same_hand_from_two_phones_is_stored_once(phone, other):
    other.type_hand("Joey", 1, 2, 3)
    phone.hand("Joey", 1, 2, 3)
    other.shows_totals(0, 1, 2, 3).sees("Your typing is kept")
    expect(other.page.locator(".chip b")).to_have_text(["went out", "1", "2", "3"])
    other.keys("Enter").sees("It is stored once").sees("Hand 2").shows_totals(0, 1, 2, 3)


def test_a_clash_shows_what_happened_and_keeps_the_typing(phone, other):
    other.type_hand("Joey", 9, 9, 9)
    phone.hand("Joey", 1, 2, 3)
    other.keys("Enter").sees("Pam: Game 1, hand 1: Joey went out; Artie 1, Mark 2, Pam 3.")
    expect(other.page.locator(".chip b")).to_have_text(["went out", "9", "9", "9"])
    other.keys("Enter")
    phone.shows_totals(0, 10, 11, 12)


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


def test_a_hand_whose_answer_is_lost_is_stored_once(phone):
    def lose_the_answer(route):
        request = route.request
        route.fetch(
            url=request.url.replace("club.test", "127.0.0.1"),
            headers=request.all_headers() | {"origin": "http://club.test"},
        )
        route.abort()

    phone.tap("Start game 1").page.route("**/enter/", lose_the_answer, times=1)
    phone.hand("Joey", 1, 2, 3).sees("Hand 2").shows_totals(0, 1, 2, 3)


def test_the_radio_counts_down_on_every_phone_and_waits_for_a_tap(phone, other):
    other.page.clock.install()
    other.page.reload()
    phone.tap("More…").page.locator("[name=person]", has_text="Pam").click()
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
    phone.sees("Not saved: the sheet changed first").tap("Clear").sees("Tap who went out")
