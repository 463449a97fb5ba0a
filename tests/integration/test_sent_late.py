"""Forms that are used after Back, or after another phone has changed what they rest on."""

import pytest
from django.test import Client

from constitution.models import Motion
from constitution.services import drafting
from games.services import leaving, nights, radio, table
from members.models import Night, Person
from members.services import people
from tests.support.helpers import ORIGINALS, WHO, Table, debts, person, propose, today
from tests.support.pages import Page

SEVEN = [*ORIGINALS, "Mike Blom", "Desert Joe", "Zoë"]


@pytest.fixture
def at(club):
    return Table()


def payment(payer, amount):
    return {"payer": person(payer), "payee": person("Joey"), "amount": amount}


def ballots(yeas, nays=()):
    return {f"voter_{person(n)}": "yea" if n in yeas else "nay" for n in (*yeas, *nays)}


@pytest.mark.parametrize(("answer", "owed"), [("Yes, it was", -20), ("both were paid", -10)])
def test_a_payment_with_only_its_amount_changed_is_asked_about(member, at, answer, owed):
    at.win("Joey").close()
    form = Page(member, "/ledger/pay/")
    form.tap("Save", **payment("Pam", "0.10"))
    question = form.tap("Save", **payment("Pam", "0.30"))
    assert debts()["Pam"] == -40
    question.tap(answer)
    assert "Recorded already" in form.tap("Save", **payment("Pam", "0.30"))
    assert debts()["Pam"] == owed


def test_a_repeat_after_later_changes_is_told_as_history(member, at):
    more = Page(member, f"{at.deal().url}more/")
    more.tap("Table talk"), more.tap("Caught without UNO")
    assert "Nothing new was stored" in more.tap("Table talk") and len(at.played.plays) == 2


def test_the_same_form_after_its_undo_is_a_new_request(member, at):
    more = Page(member, f"{at.deal().url}more/")
    more.tap("Shows four zeros", player=person("Pam")).tap("Undo")
    assert "Pam wins" in more.tap("Shows four zeros", player=person("Pam"))
    question = Page(member, f"{at.url}void/")
    question.tap("Void").tap("Undo")
    voided = question.tap("Void")
    assert "This night was voided" in voided
    voided.tap("Undo").tap("Close the night")
    form, paid = Page(member, "/ledger/pay/"), payment("Mark", "0.10")
    form.tap("Save", **paid).tap("Undo"), form.tap("Save", **paid)
    form.tap("Save", **payment("Mark", "0.20")).tap("Yes, it was")
    assert "Does $0.10 replace it?" in form.tap("Save", **paid) and debts()["Mark"] == -5


def test_a_leavers_page_from_an_earlier_game_is_refused(member, at):
    old = Page(member, f"{at.deal().url}leave/").follow("Artie")
    at.hand("Joey", 101, 101, 101).deal()
    assert "the game or the amount has changed" in old.tap("leaves now") and "Artie" in at.playing


def test_four_zeros_from_before_a_hand_is_refused(member, at):
    more = Page(member, f"{at.deal().url}more/")
    at.hand("Joey", 1, 2, 3)
    assert "The sheet changed first" in more.tap("Shows four zeros", player=person("Pam"))
    assert at.played.sheet.ending is None


def test_a_preview_files_nothing_and_a_second_filing_asks(member):
    form, filed = Page(member, "/motions/new/"), Motion.objects.filter(state="waiting")
    assert "$2.00" in form.tap("Preview", rule="buy_in_cents", value="200")
    preview = form.tap("Preview", rule="buy_in_cents", value="25")
    assert "25¢" in preview and not filed.exists()
    assert preview.tap("Change what I typed").value("value") == ["25"]
    preview.tap("File the motion")
    form.tap("Preview", rule="buy_in_cents", value="30").tap("Yes, replace it")
    assert [motion.rule_values for motion in filed.all()] == [{"buy_in_cents": 30}]


def test_a_ballot_for_a_motion_that_has_changed_keeps_its_marks(member, at):
    motion = propose(rule_values={"buy_in_cents": 5})
    ballot = Page(member, motion.get_absolute_url())
    motion.rule_values = {"buy_in_cents": 50}
    drafting.propose(WHO, motion, today())
    again = ballot.tap("Record", **ballots(ORIGINALS[:3], ["Pam"]))
    assert "The motion has changed" in again and Motion.objects.last().state == "waiting"
    assert "Passed 3–1" in again.tap("Record")


def test_a_ballot_for_a_table_that_has_changed(member):
    people.record_event(WHO, person("Zoë"), "secondary", None, "")
    at, motion = Table(SEVEN), propose(rule_values={"buy_in_cents": 5})
    ballot = Page(member, motion.get_absolute_url())
    leaving.leave(WHO, at.night, today(), person("Zoë"))
    assert "The table has changed" in ballot.tap("Record", **ballots(SEVEN[3:], SEVEN[:3]))
    assert Motion.objects.last().state == "waiting"


def test_all_yea_only_marks_and_leaves_the_nays(member, at):
    ballot = Page(member, propose(rule_values={"buy_in_cents": 5}).get_absolute_url())
    marked = ballot.tap("All yea", **ballots([], ["Pam"]))
    assert Motion.objects.last().state == "waiting"
    assert "Passed 3–1" in marked.tap("Record")


def test_seats_lose_nobody_who_came_or_stayed(member, at):
    seats = Page(member, f"{at.url}seats/").tap("↑")
    table.arrive(WHO, at.night, [person("Zoë")])
    leaving.leave(WHO, at.night, today(), person("Mark"))
    again = seats.tap("Save")
    assert "The table has changed" in again
    again.tap("Save")
    assert at.playing == ["Artie", "Pam", "Joey", "Zoë"]


def test_an_old_more_page_leaves_the_radio_alone(member, at):
    more = Page(member, f"{at.url}more/")
    radio.work_radio(WHO, at.night, "give", person("Mark"))
    answer = more.tap("Pam")
    assert "The radio had changed" in answer and "Radio: Mark" in answer


def test_a_deal_from_before_someone_came_is_refused(member, at):
    board = Page(member, "/")
    table.arrive(WHO, at.night, [person("Zoë")])
    assert "5 players" in (again := board.tap("Start game 1")) and "have changed" in again


def test_two_edits_of_one_record_keep_both(secretary):
    form = Page(secretary, f"/members/{person('Mark')}/edit/")
    people.save_person(WHO, person("Mark"), {"name": "Mark", "notes": "Brings pie"})
    again = form.tap("Save", short_name="M")
    assert "“Notes” was changed while this page was open, to: Brings pie" in again
    again.tap("Save")
    assert Person.objects.filter(short_name="M", notes="Brings pie").exists()


def test_going_back_to_an_earlier_value_is_a_change(secretary):
    form = Page(secretary, "/club/settings/")
    assert ["Club B" in form.tap("Save", name=f"Club {n}") for n in "BCB"] == [True, False, True]


def test_a_correction_of_an_entry_corrected_meanwhile_keeps_its_typing(member, at):
    at.deal().hand("Joey", 1, 2, 3)
    mine, theirs = (Page(member, at.game_url).follow("Hand 1") for _ in "12")
    artie = f"p{person('Artie')}"
    theirs.tap("See", **{artie: 7}).tap("Make the correction")
    again = mine.tap("See", **{artie: 8})
    assert "Game 1 has changed" in again and again.value(artie) == ["8"]
    assert "Artie held 8 (written: 7)" in again.tap("See")


def test_an_old_page_does_not_close_the_night_that_took_its_date(member, at):
    more = Page(member, f"{at.url}more/")
    nights.void(WHO, at.night)
    real = Table()
    assert "was voided" in more.tap("Close the night")
    assert Night.objects.get(id=real.night.id).is_open


def test_a_note_that_cannot_be_stored_is_handed_back(member, at):
    more = Page(member, f"{at.win('Joey').url}more/")
    at.close()
    assert "The note was: The cat again" in more.tap("Add", note="The cat again")


def test_only_pages_that_hold_typing_are_stored_for_back(member, at):
    stored = {
        url: member.get(url)["Cache-Control"] for url in ("/", f"{at.url}more/", "/ledger/pay/")
    }
    assert list(stored.values()) == ["no-store", "no-store", "private, no-cache"]


def test_signing_in_twice_is_no_error(club, secretary):
    form = Page(Client(enforce_csrf_checks=True), "/sign-in/")
    for _ in "12":
        assert "Who is here?" in form.tap("Sign in", username="Pam", password="wild draw four")
