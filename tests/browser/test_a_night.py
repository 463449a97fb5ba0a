from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.helpers import pdf_text


def test_from_the_first_run_to_the_printed_sheet(server, new_phone):
    phone = new_phone(server).first_run(server.first_path)
    phone.open_night("Joey", "Artie", "Mark", "Pam", "Mike Blom", guests="Zoë").tap("Start game 1")
    phone.sees("$3.00").hand("Joey", 23, 50, 7, 12, 1).hand("Artie", 31, 9, 0, 28, 1)
    phone.sees("Artie collected 40¢. Pam held a zero.")
    phone.type_hand("Joey", 8, 7).keys("card20", "card50").sees("Mark: 7 + 20 + 50").sees(
        "would be 136, over"
    )
    assert phone.overflow() == [0, 0]
    phone.keys("Enter", "0", "Enter", "5", "Enter", "1", "Enter")
    phone.sees("Mark is over 100").tap("Buy in for 15¢").shows_totals(31, 31, 45, 7, 45, 3)

    phone.hand("Pam", 101, 101, 101, 101, 101).sees("Pam wins $3.15").tap("Undo").sees("Hand 4")
    phone.tap("More").tap("Correct a hand").tap("Hand 1.")
    phone.page.get_by_label("Artie", exact=True).fill("32")
    phone.tap("See what changes").sees("Artie held 32 (written: 23)").tap("Make the correction")
    phone.shows_totals(31, 40, 45, 7, 45, 3).hand("Zoë", 99, 99, 99, 99, 99)

    phone.page.get_by_label("Last game").check()
    phone.tap("Start game 2").sees("$3.00")
    phone.type_hand("Pam", 300, 101, 101, 101, 101).keys("Enter").sees("300 is a lot for Joey")
    phone.keys("Enter").sees("A shut-out").tap("Close the night").sees("Settle up in")
    phone.tap("Paid").tap("All paid").sees("All settled")
    link = phone.page.get_by_text("Print score sheet").get_attribute("href")
    text = pdf_text(phone.download(link))
    for part in ("2 games · 5 hands · 1 buy-in", "Zoë wins $3.15", "bought in", "Pam never scored"):
        assert part in text
    assert "Zoë −$1.00 – +$0.20 −$0.25 +$3.15 +$2.10" in text


def test_a_vote_in_game_2_binds_from_game_3_on_the_sheet_and_on_paper(phone):
    phone.tap("Start game 1").hand("Joey", 101, 101, 101).tap("Start game 2").sees("Game 2")
    phone.tap("More").tap("Hold a vote").tap("Make a motion")
    phone.page.get_by_label("Rule", exact=True).select_option("buy_in_cents")
    phone.page.get_by_label("New value").first.fill("20")
    phone.tap("Preview the motion").sees("15¢, 20¢,").tap("File the motion").sees("What if")
    phone.tap("All yea").sees("Nothing is recorded yet")
    expect(phone.page.get_by_text("Record the vote")).to_be_in_viewport()
    phone.tap("Record the vote").sees("Passed 4–0").tap("Back to the table")
    phone.hand("Joey", 101, 5, 5).tap("Buy in for 15¢").sees("$1.15").hand("Joey", 99, 99, 99)
    phone.tap("Start game 3").hand("Joey", 101, 5, 5).tap("Buy in for 20¢").sees("$1.20")

    today = date.fromisoformat(phone.page.url.split("/")[-2])
    now, before = (
        pdf_text(phone.download(f"/constitution/constitution.pdf?on={today - timedelta(n)}"))
        for n in (0, 1)
    )
    assert (
        "A buy-in costs 20¢" in now and f"(*) By vote, {today:%B} {today.day}, {today.year}" in now
    )
    assert "A buy-in costs 15¢" in before and "By vote" not in before


def test_a_half_typed_hand_survives_a_turn_and_a_reload(phone):
    phone.tap("Start game 1").type_hand("Joey", 12, 3)
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.page.reload()
    expect(phone.page.locator(".chip b")).to_have_text(["went out", "12", "3", ""])
    assert phone.overflow() == [0, 0]
    phone.keys("4", "Enter", "Enter").sees("or 0 for a zero").keys("0", "Enter").shows_totals(
        0, 12, 34, 0
    )


def test_a_night_by_keyboard_alone_at_double_zoom_is_spoken(phone):
    phone.page.set_viewport_size({"width": 640, "height": 400})
    keyboard = phone.page.keyboard

    def tab_to(text):
        for _ in range(40):
            if phone.page.locator("button:focus", has_text=text).count():
                return keyboard.press("Enter")
            keyboard.press("Tab")
        pytest.fail(f"Tab never reached {text}")

    tab_to("Start game 1")
    phone.sees("Hand 1"), tab_to("Artie"), keyboard.type("7+20\n101\n0\n")
    expect(phone.page.locator("#spoken")).to_contain_text(
        "Totals: Joey 27, Artie 0, Pam 0. Mark is over 100"
    )
    tab_to("Sit out")
    phone.sees("Hand 2"), tab_to("Pam"), keyboard.type("99\n101\n")
    phone.sees("Pam wins"), tab_to("Close the night")
    phone.sees("Settle up")


def test_a_hand_with_scripts_off(phone, server, new_phone):
    plain = new_phone(
        server, java_script_enabled=False, storage_state=phone.page.context.storage_state()
    )
    plain.page.goto("/")
    plain.tap("Start game 1").page.get_by_label("Joey went out").check()
    for name, points in {"Artie": "7+20", "Mark": "0", "Pam": "5"}.items():
        plain.page.get_by_label(name, exact=True).fill(points)
    plain.tap("Save the hand").shows_totals(0, 27, 0, 5)
