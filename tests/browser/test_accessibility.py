import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.addresses import addresses
from tests.support.helpers import EXAMPLES

NOT_PAGES = ("pdf", "yearbook", "export", "report", "backup", "manifest", "board", "events")


def faults(phone):
    found = Axe().run(phone.page, options={"resultTypes": ["violations"]}).response["violations"]
    wide = ["scrolls sideways"] * (phone.overflow()[0] > 0)
    return [
        (phone.page.url, fault)
        for fault in (*wide, *((v["id"], v["nodes"][0]["html"][:120]) for v in found))
    ]


@pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "size": (1280, 800)}],
    ids=["phone", "dark-desk"],
)
def test_axe_finds_nothing_on_any_page(home, new_phone, look):
    home.run("demo", "--nights", 17)
    server = home.serve("--demo")
    phone = new_phone(server, **look)
    phone.page.goto("/sign-in/")
    found = faults(phone)
    phone.page.goto(server.first_path)
    guests = "Bartholomew Featherstonehaugh-Cholmondel"
    phone.open_night(
        "Rosa",
        "Walt",
        "Dot",
        "Hank",
        "Zoë",
        "Big Lou",
        "Nadia",
        "Cousin Earl",
        "Priya",
        guests=guests,
    )
    found += faults(phone)
    phone.tap("Start game 1").hand("Rosa", 101, 95, 3, 4, 5, 6, 7, 8, 9)
    found += faults(phone)
    phone.tap("Buy in").sees("Hand 2").type_hand("Dot", 5)
    found += faults(phone)
    phone.tap("More").tap("Correct a hand").tap("Hand 1.")
    _, key, _, game_id, _, entry_id = phone.page.url.split("/")[3:-1]
    phone.page.get_by_label("Walt", exact=True).fill("1")
    found += faults(phone.tap("See what changes").sees("no longer fit"))
    phone.page.goto("/import/")
    phone.page.set_input_files("[type=file]", EXAMPLES / "nights.csv")
    found += faults(phone.tap("Preview").sees("3 new nights"))
    phone.page.goto("/club/accounts/")
    phone.page.get_by_label("Invite").fill("Dot")
    found += faults(phone.tap("Make a one-time link").sees("works once"))
    urls = addresses(
        key=key, game_id=game_id, entry_id=entry_id, person=10, number=5, year=2026, motion=1
    )
    pages = [
        url for name, url in urls.items() if not name.endswith(NOT_PAGES) or name == "scoreboard"
    ]
    for url in (*pages, "/trace/night-17/", "/no-such-page/"):
        if phone.page.evaluate("url => fetch(url).then(answer => answer.status)", url) != 405:
            phone.page.goto(url)
            found += faults(phone)
    assert found == []
