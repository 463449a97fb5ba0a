"""Undo takes back the last thing done, and nothing that matters goes by one tap for good."""

from datetime import timedelta
from unittest import mock

import pytest
from django.test import Client
from django.utils import timezone

from games.models import TablePass
from members.models import Excuse, Person
from tests.support.helpers import (
    ORIGINALS,
    Table,
    assert_books_agree,
    debts,
    person,
    propose,
    standing,
    today,
)
from tests.support.pages import Page


@pytest.fixture
def at(club):
    return Table()


def correct(client, game_url, entry, choice="Make the correction", **points):
    typed = {f"p{person(name)}": value for name, value in points.items()}
    return Page(client, game_url).follow(entry).tap("See", **typed).tap(choice)


def totals(at):
    return list(at.played.sheet.totals.values())


def test_a_struck_hand_shows_its_number_and_is_put_back_once(member, at):
    at.deal().hand("Joey", 1, 2, 3).hand("Pam", 4, 5, 6).undo()
    game = Page(member, at.game_url)
    assert "Hand 2. Pam went out; Joey 4, Artie 5, Mark 6 Put back" in game
    game.follow("Put back").tap("See").tap("Make the correction")
    assert "Put back" not in Page(member, at.game_url)
    assert "back on the sheet already" in game.follow("Put back")
    assert totals(at) == [4, 6, 8, 3]


def test_a_hand_that_was_corrected_or_typed_again_is_not_offered(member, at):
    at.deal().hand("Joey", 1, 2, 3).hand("Pam", 4, 5, 6).undo()
    at.hand("Pam", 4, 5, 6)
    correct(member, at.game_url, "Hand 1", Artie=9)
    assert "Put back" not in Page(member, at.game_url)


def test_undo_after_a_correction_takes_back_the_correction(member, at):
    at.deal().hand("Joey", 20, 30, 40).hand("Pam", 5, 50, 50)
    board = correct(member, at.game_url, "Hand 1", "Play on", Mark=101)
    assert "Undone: The correction to game 1" in board.tap("Undo")
    assert totals(at) == [5, 70, 80, 40]
    assert "Pam went out" in at.undo()
    assert_books_agree()


def test_finishing_a_reopened_game_announces_its_winner_and_undo_stays_in_it(member, at):
    first = at.win("Joey").game_url
    at.win("Mark")
    correct(member, first, "Hand 1", "Play on", Pam=5)
    at.hand("Pam", 101)
    board = Page(member, "/")
    assert "Game 1 is over" in board and "Pam wins" in board and "Start game 3" in board
    assert "Game 1 · after hand 1" in board.tap("Undo")
    assert "Mark wins" in Page(member, f"{at.url}sheet/")


def test_the_real_correction_takes_the_note_that_let_it_stand(member, at):
    at.deal().hand("Joey", 20, 30, 40).hand("Pam", 5, 6, 7)
    for entry in ("Hand 1", "Hand 2"):
        correct(member, at.game_url, entry, "Only note it", Artie=2)
    correct(member, at.game_url, "Hand 1", Artie=3)
    assert [play.note[:9] for play in at.played.plays if play.note] == ["In hand 2"]


def test_closing_has_an_undo_for_whoever_did_it(member, secretary, at):
    phone = Page(Client(), f"/join/{TablePass.objects.get().token}/").tap("Mark").client
    closed = Page(member, at.win("Joey").win("Joey").url).tap("Close the night")
    owed = Page(phone, "/")
    assert "Mark pays Joey $1.50" in owed and not owed.soup.select("main button")
    assert phone.post(f"{at.url}deal/", {"number": 3}) and len(at.night.games.all()) == 2
    assert "Undo closing" not in Page(secretary, at.url)
    with mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(hours=9)):
        assert "too late" in closed.tap("Undo closing")
    assert "Start game 3" in closed.tap("Undo") and "Start game 3" in Page(phone, "/")
    assert debts() == {}
    assert_books_agree()


def test_voiding_asks_again_if_play_went_on_and_can_be_undone(member, at):
    question = Page(member, f"{at.deal().url}more/").follow("Void this night")
    at.hand("Joey", 1, 2, 3)
    again = question.tap("Void the night")
    assert "Things have changed" in again and "1 game and 1 hand" in again
    assert "Game 1 · Hand 2" in again.tap("Void the night").tap("Undo")
    assert_books_agree()


@pytest.mark.parametrize("button", ["Carry over", "All paid"])
def test_settling_every_line_has_one_undo(member, at, button):
    settled = Page(member, at.win("Joey").close().url).tap(button)
    assert "Settle up in 3 payments" in settled.tap("Undo")
    assert debts()["Joey"] == 150
    assert_books_agree()


def test_striking_says_first_what_it_would_do(secretary):
    for back in range(6, 0, -1):
        Table([*ORIGINALS, *["Desert Joe"] * (back == 6)], today() - timedelta(back)).close()
    joey = Page(secretary, f"/members/{person('Joey')}/").follow("Strike")
    assert "Joey would be a guest, and no longer an original member" in joey
    joe = Page(secretary, f"/members/excuses/{Excuse.objects.get().id}/withdraw/")
    assert "Desert Joe would be lapsed" in joe and standing("Desert Joe").is_member
    joe.tap("Strike it")
    assert standing("Desert Joe").status == "lapsed"


def test_deleting_asks_first(secretary):
    question = Page(secretary, f"/members/{person('Typo')}/").follow("Delete this record")
    assert Person.objects.filter(name="Typo").exists()
    assert question.tap("Delete").messages == ["Deleted Typo, who had no history."]


def test_a_withdrawal_can_be_undone(member):
    motion = Page(member, propose(rule_values={"ante_cents": 5}).get_absolute_url())
    assert "Waiting for a vote" in motion.tap("Withdraw").tap("Undo")
