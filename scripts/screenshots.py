"""Make the README's picture from an invented night in the sample club."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.phone import Phone
from tests.support.running import ROOT, Home

GAP = 36


def three_moments(phone: Phone) -> list[bytes]:
    phone.open_night("Rosa", "Walt", "Dot", "Hank", "Zoë").tap("Start game 1")
    phone.hand("Rosa", 23, 50, 7, 12).hand("Walt", 31, 9, 0, 28).hand("Hank", 4, 45, 25, 6)
    shots = [phone.type_hand("Rosa", 8, 7).keys("card20", "card50").page.screenshot()]
    phone.keys("Enter", "0", "Enter", "1", "5", "Enter").sees("Dot is over 100")
    shots.append(phone.page.screenshot())
    phone.tap("Buy in").sees("Hand 5").hand("Hank", 70, 30, 40, 50).tap("Start game 2")
    phone.hand("Walt", 20, 101, 60, 90).tap("Sit out").sees("Hand 2").hand("Rosa", 101, 50, 20)
    return [*shots, phone.tap("Close the night").sees("Settle up").page.screenshot()]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Home(Path(folder) / "club", sqlite=True) as home:
        server = home.serve("--demo")
        with sync_playwright() as playwright:
            url = f"http://localhost:{server.port}"
            phone = Phone(chromium.launch(playwright), url, (380, 720), device_scale_factor=1.5)
            phone.page.goto(server.first_path)
            shots = [Image.open(io.BytesIO(shot)) for shot in three_moments(phone)]
    width, height = shots[0].size
    picture = Image.new("RGB", (3 * width + 4 * GAP, height + 2 * GAP), "#d9d3c4")
    for number, shot in enumerate(shots):
        picture.paste(shot, (GAP + number * (width + GAP), GAP))
    picture.save(ROOT / "docs" / "phones.png", optimize=True)


main()
