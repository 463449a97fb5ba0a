"""Seats, the radio, comings and goings, and the table's pass."""

from datetime import timedelta
from unittest import mock

import pytest
from django.test import Client
from django.utils import timezone

from clubsite.common.refusal import Refusal
from games.models import TablePass
from games.services import nights, passes, radio, table
from members.models import Person
from members.queries import seats
from members.queries.directory import Directory
from members.services import people
from tests.support.helpers import ORIGINALS, WHO, Table, person, propose, text_of, today
from tests.support.pages import Page


@pytest.fixture
def at(club):
    return Table()


def join(at, name="Mark"):
    phone = Client()
    phone.post(f"/join/{TablePass.objects.get(night=at.night).token}/", {"person": person(name)})
    return phone


def couple(one, other):
    people.add_couple(WHO, Person.objects.get(name=one), person(other), None, None)


def seats_form(names, **more):
    return {"seats": [person(name) for name in names], "action": "save", **more}


def test_a_pass_scores_under_its_own_name(member, at):
    join(at).post(f"{at.url}deal/", {"number": 1})
    assert "Started game 1: Joey, Artie, Mark, Pam. Mark (table pass)" in text_of(
        member.get(f"{at.url}history/")
    )


def test_a_pass_sees_tonight_and_nothing_of_debts_standings_or_votes(club):
    old = Table(day=today() - timedelta(7)).win("Pam").win("Pam").close()
    at = Table().win("Joey")
    at.vote(propose(rule_values={"buy_in_cents": 20}))
    phone = join(at)
    for page in ("", "more/", "sheet/", f"leave/?person={person('Pam')}", "scoreboard/"):
        response = phone.get(at.url + page)
        assert response.status_code == 200
        for secret in ("$4.50", "$4.00", "vote", "Test of", "/ledger/", "/members/", "/motions/"):
            assert secret not in response.content.decode()
    assert "Joey +$1.50" in text_of(phone.get(f"{at.url}sheet/"))
    assert phone.get(old.url).status_code == phone.get("/nights/1999-01-01/").status_code == 403
    assert phone.get(old.game_url.replace(old.url, at.url)).status_code == 404


def test_a_pass_cannot_write_to_another_nights_game(club):
    old = Table(day=today() - timedelta(7)).deal()
    at = Table()
    response = join(at).post(
        f"{old.game_url.replace(old.url, at.url)}enter/", {"kind": "note", "note": "x"}
    )
    assert (response.status_code, old.played.plays) == (422, [])


@pytest.mark.parametrize("ending", ["reopened", "revoked", "renewed", "expired"])
def test_a_pass_dies(at, ending):
    phone, token = join(at), TablePass.objects.get().token
    assert phone.get(at.url).status_code == 200
    if ending == "reopened":
        at.close()
    later = timezone.now() + timedelta(hours=18 * (ending == "expired"))
    steps = {"reopened": nights.reopen, "revoked": passes.revoke_pass, "renewed": passes.issue_pass}
    if ending in steps:
        steps[ending](WHO, at.night)
    with mock.patch("django.utils.timezone.now", return_value=later):
        assert phone.get(at.url).url.startswith("/sign-in/")
        assert "This code has ended" in text_of(phone.get(f"/join/{token}/"))


def test_on_loopback_the_page_says_how_to_open_it_to_the_room(member, at, settings):
    assert "--lan" in text_of(member.get(f"{at.url}phones/", headers={"Host": "localhost"}))
    settings.ROOM_URL = "http://club.test:8000"
    assert "http://club.test:8000/join/" in text_of(
        member.get(f"{at.url}phones/", headers={"Host": "localhost"})
    )


def test_a_couple_side_by_side_is_named_and_takes_a_note(member, at):
    couple("Artie", "Pam")
    order = ["Artie", "Joey", "Mark", "Pam"]
    assert "side by side: Pam and Artie" in text_of(
        member.post(f"{at.url}seats/", seats_form(order))
    )
    member.post(f"{at.url}seats/", seats_form(order, why="Bad back"))
    assert "Side by side: Pam and Artie. Bad back" in text_of(member.get(f"{at.url}sheet/"))


def test_shuffling_parts_couples_or_says_it_cannot(member, at):
    couple("Artie", "Mark")
    shuffle = seats_form(ORIGINALS, action="shuffle")
    assert member.post(f"{at.url}seats/", shuffle).context["couples"] == ""
    couple("Artie", "Pam")
    assert "No order of these players" in text_of(member.post(f"{at.url}seats/", shuffle))


def test_the_score_moves_left_past_the_birthday_player(member, at):
    people.save_person(
        WHO,
        person("Mark"),
        {"name": "Mark", "birth_month": today().month, "birth_day": today().day},
    )
    assert "Mark has a birthday about now" in text_of(member.get("/"))
    member.post(f"{at.url}seats/", seats_form(ORIGINALS, birthday=person("Mark")))
    at.win("Joey", dealer=person("Mark"))
    assert at.played.game.keeper_id == person("Artie")
    at.deal()
    assert "Pam keeps score" in text_of(member.get("/"))
    member.post(f"{at.game_url}details/", {"keeper": person("Joey")})
    assert "Joey keeps score" in text_of(member.get("/"))


def test_the_radio_waits_for_a_tap_and_two_taps_pass_it_once(at):
    def work(action, name):
        radio.work_radio(WHO, at.night, action, person(name))

    def turn():
        return radio.turn(table.table_of(at.night), seats.Seats(at.night, Directory()))[1:5]

    with mock.patch("django.utils.timezone.now", return_value=timezone.now()) as now:
        work("give", "Pam")
        now.return_value += timedelta(minutes=40)
        work("pause", "Pam")
        now.return_value += timedelta(minutes=40)
        assert turn() == ("Pam", "Joey", 300, True)
        work("resume", "Pam")
        now.return_value += timedelta(minutes=9)
        assert turn() == ("Pam", "Joey", 0, False)
        work("pass", "Pam")
        with pytest.raises(Refusal, match="over already"):
            work("pass", "Pam")
        assert turn() == ("Joey", "Artie", 2700, False)


def test_a_latecomer_joins_the_next_game(member, at):
    at.deal()
    member.post(f"{at.url}arrive/", {"guests": "Zoë"})
    assert len(at.played.game.players) == 4
    assert at.hand("Joey", 101, 101, 101).deal().played.game.players[-1] == person("Zoë")


def test_someone_leaving_is_told_what_they_owe_and_offered_the_last_game(member, at):
    at.win("Joey")
    url, form = f"{at.url}leave/", {"person": person("Pam")}
    page = text_of(member.get(url, form))
    assert "Pam owes $0.50" in page and "A sweep is still possible" in page
    assert Page(member, f"{url}?person={person('Pam')}").tap("last game now").value("is_last") == [
        "on"
    ]
    at.deal(is_last=True)
    assert "Pam has left. No vote can be held without Pam" in text_of(
        member.post(url, form, follow=True)
    )
    assert person("Pam") not in at.played.sheet.still_in


def test_one_tap_notes_show_their_penalty(member, at):
    at.deal()
    page = text_of(member.get(f"{at.url}more/"))
    assert (
        "Table talk draws 2 cards Caught without UNO draws 2 cards Lost a challenge draws 6 cards"
        in page
    )


def test_a_refusal_quotes_no_vote_to_a_pass(at):
    old_board = Page(join(at), at.deal().url)
    at.hand("Joey", 1, 2, 3).vote(propose(rule_values={"ante_cents": 5}), [], ORIGINALS)
    hand = {"out": person("Pam")} | {f"p{person(name)}": 1 for name in ORIGINALS[:3]}
    for answer in (old_board.tap("Save the hand", **hand), old_board.tap("Undo")):
        assert answer.status >= 400 and "Defeated" not in answer
