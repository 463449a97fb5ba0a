"""Copying sheets by keyboard, by thumb and by pasting."""

import json

from playwright.sync_api import expect

from tests.support.helpers import EXAMPLES

NAMES = ["Joey", "Artie", "Mark", "Pam", ""]
GAME = ["0,23,50,7", "31,23,76,35", "40,68,112,35", "40*,90,68,61", "58,104,68,120", "101,,68,108"]
PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def enter(phone, *rows):
    """Each cell's own characters, and one key."""
    # The script draws the rows and places the cursor in one go.
    phone.page.locator("#rows .row").first.wait_for()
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
    phone.page.get_by_label("Date").evaluate(PASTE, block)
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


def test_pasted_names_find_their_columns_and_two_nights_are_refused(phone):
    phone.page.goto("/shoebox/sheet/")
    enter(phone, "19980314", *NAMES, "0,110,120,130")
    cell, said = phone.page.get_by_label("Row 2, Joey"), []
    phone.page.on("dialog", lambda dialog: (said.append(dialog.message), dialog.dismiss()))
    cell.evaluate(PASTE, "date,Joey,Pam\n1998-07-18,0,101\n1998-07-25,0,101")
    cell.evaluate(PASTE, "Pam\tMark\tArtie\tJoey\n0\t101\t101\t101")
    phone.sees("Joey wins").sees("Pam wins")
    assert "more than one night" in said[0]


def test_a_game_whose_last_hand_is_missing_gets_its_winner_before_the_next(phone):
    phone.page.goto("/shoebox/sheet/")
    enter(phone, "19980314", *NAMES, "0,10,20,30", "0,50,40,50", "5,0,7,8", "105,0,107,108")
    phone.page.locator(".reading button", has_text="Joey").click()
    phone.sees("Joey wins").sees("Artie wins")


def test_typing_outlasts_a_reload_in_mid_row_a_second_tab_and_an_undo(phone):
    page = phone.page
    page.goto("/shoebox/sheet/")
    enter(phone, "19980314", *NAMES, "0,10,20,30", "0,110")
    page.keyboard.type("12")
    page.reload()
    expect(page.get_by_label("Row 2, Mark")).to_be_focused()
    (second := page.context.new_page()).goto(page.url)
    page.bring_to_front()
    enter(phone, "0,130")
    phone.sees("Joey wins")
    second.get_by_label("Row 1, Pam").click()
    expect(second.get_by_label("Row 2, Pam")).to_have_value("130")
    second.close()
    phone.tap("Save and start").sees("Copied the sheet of March 14")
    enter(phone, "19980321", "101,0,101,101")
    phone.sees("Artie wins").tap("Undo").sees("Joey wins").tap("Save and start")
    phone.sees("Copied the sheet of March 14").sees("Artie wins")
