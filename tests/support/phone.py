"""A phone-sized Chromium, driven the way a scorekeeper would."""

import base64
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.running import PASSWORD

expect.set_options(timeout=15_000)


class Phone:
    def __init__(self, browser, base_url, size=(360, 640), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_context(base_url=base_url, viewport=viewport, **options).new_page()
        self.faults, self.taps = [], 0
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console",
            lambda line: "Content Security" in line.text and self.faults.append(line.text),
        )

    def tap(self, name):
        self.taps += 1
        self.page.locator("button, a, summary").filter(has_text=name, visible=True).first.click()
        return self

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self

    def first_run(self, path):
        self.page.goto(path)
        self.page.get_by_label("Your name").fill("Pam")
        self.page.get_by_label("Choose a password").fill(PASSWORD)
        self.tap("Start the club").sees("Who is still with us?")
        self.page.goto("/")
        return self

    def open_night(self, *names, guests=""):
        for name in names:
            self.taps += 1
            self.page.get_by_label(name, exact=True).check()
        self.page.get_by_label("A guest's name").fill(guests)
        return self.tap("Open the night").sees("Start game 1")

    def code(self):
        self.tap("Code for other phones")
        path = urlsplit(self.page.locator(".address").inner_text()).path
        self.tap("Back").sees("Start game")
        return path

    def join(self, code, name):
        self.page.goto(code)
        return self.tap(name).sees("Start game")

    def double_tap(self, name, gap_ms=250):
        """A finger that comes down twice on one spot, whatever is there by then."""
        target = self.page.locator("button, a").filter(has_text=name, visible=True).first
        target.click(trial=True)
        box = target.bounding_box()
        for _ in range(2):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time.sleep(gap_ms / 1000)
        return self

    def back(self):
        # A page that comes out of the back/forward cache fires no load event to wait for.
        self.page.evaluate("history.back()")
        time.sleep(0.3)
        return self

    def holds(self, *cells):
        expect(self.page.locator(".chip b")).to_have_text(list(cells))
        return self

    def lacks(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)
        return self

    def keys(self, *keys):
        for key in keys:
            self.taps += 1
            self.page.locator(f'[data-key="{key}"]').click()
        return self

    def chip(self, name):
        return self.page.locator(".chip", has_text=name)

    def type_hand(self, went_out, *points):
        """Everything but the last Next."""
        self.taps += 1
        self.chip(went_out).click()
        return self.keys(*[key for score in points for key in (*str(score), "Enter")][:-1])

    def hand(self, went_out, *points):
        self.type_hand(went_out, *points).keys("Enter")
        expect(self.page.locator(".chip.went-out")).to_have_count(0)
        return self

    def shows_totals(self, *totals):
        expect(self.page.locator(".sheet .current b")).to_have_text(
            [str(total) for total in totals]
        )
        return self

    def download(self, url):
        script = """async url => {
            const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
            return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
        }"""
        return base64.b64decode(self.page.evaluate(script, url))

    def forward(self, route):
        """Take a held request to the server. Playwright itself cannot look up club.test."""
        request = route.request
        headers = request.all_headers() | {"origin": "http://club.test"}
        return route.fetch(url=request.url.replace("club.test", "127.0.0.1"), headers=headers)

    def overflow(self):
        """How far the page runs past the screen, across and down."""
        script = "e => [e.scrollWidth - innerWidth, e.scrollHeight - innerHeight]"
        return self.page.locator("html").evaluate(script)
