"""Copying sheets by keyboard, by thumb and by pasting."""

import json

from playwright.sync_api import expect

from tests.support.helpers import EXAMPLES

NAMES = ["Joey", "Artie", "Mark", "Pam", ""]
GAME = ["0,23,50,7", "31,23,76,35", "40,68,112,35", "40*,90,68,61", "58,104,68,120", "101,,68,108"]


def enter(phone, *rows):
    """Each cell's own characters, and one key."""
    for cell in ",".join(rows).split(","):
        phone.page.keyboard.type(cell)
        phone.page.keyboard.press("Enter")


def winners(home):
    nights = json.loads(home.run("report", "nights", "--json"))
    return {n["date"]: [game["winner"] for game in n["games"]] for n in nights if n["games"]}


def test_sheets_are_copied_by_keyboard_through_a_slip_and_a_reload(home, phone):
    phone.page.goto("/shoebox/sheet/")
    enter(phone, "19980314", *NAMES, *GAME[:3])
    phone.sees("Saturday, March 14, 1998").sees("Pam went out.").page.reload()
    enter(phone, *GAME[3:], "12,0,40,33", "12,30,40,60", "115,3,102,107")
    phone.sees("Who went out?").sees("Artie's total fell from 30.")
    phone.page.locator(".standing button", has_text="Artie").click()
    phone.sees("Artie wins").page.keyboard.press("+")
    phone.sees("Copied the sheet of March 14, 1998, with 2 games.")
    enter(phone, "19980321", "0,101,101,101")
    phone.page.keyboard.press("+")
    phone.sees("Copied the sheet of March 21").tap("Undo").sees("back in the grid").sees(
        "Joey wins"
    )
    assert winners(home) == {"1998-03-14": ["Mark", "Artie"]}


def test_a_pasted_block_fills_the_grid(home, phone):
    phone.page.goto("/shoebox/sheet/")
    block = (EXAMPLES / "totals.csv").read_text().replace(",", "\t")
    paste = """(input, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    phone.page.get_by_label("Name 1").evaluate(paste, block)
    phone.sees("Pam −$1.55").tap("Save and start").sees("with 2 games")
    assert "1 already stored" in home.run("import_sheets", EXAMPLES / "totals-as-entries.csv")


def test_a_thumb_has_a_keypad_and_taps_the_winners(home, phone, server, new_phone):
    thumb = new_phone(
        server, has_touch=True, is_mobile=True, storage_state=phone.page.context.storage_state()
    )
    thumb.page.goto("/shoebox/sheet/")
    enter(thumb, "19980314", *NAMES)
    for cell in ("0", "101", "101", "101"):
        thumb.keys(*cell, "Enter")
    thumb.sees("Joey wins").keys("Hide").tap("Save and start").sees("with 1 game")
    thumb.page.goto("/shoebox/winners/")
    enter(thumb, "19990102", *NAMES)
    for game, name in enumerate(("Pam", "Mark"), 1):
        thumb.page.get_by_label(f"{name} won game {game}").tap()
    thumb.sees("Mark wins").tap("Save and start").sees("with 2 games")
    expect(thumb.page.get_by_label("Name 4")).to_have_value("Pam")
    assert winners(home) == {"1998-03-14": ["Joey"], "1999-01-02": ["Pam", "Mark"]}
