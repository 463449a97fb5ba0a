"""A phone-sized Chromium, driven the way a scorekeeper would."""

import base64

from playwright.sync_api import expect

from tests.running import PASSWORD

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
        return self.tap("Start the club")

    def open_night(self, *names, guests=""):
        for name in names:
            self.taps += 1
            self.page.get_by_label(name, exact=True).check()
        self.page.get_by_label("A guest's name").fill(guests)
        return self.tap("Open the night").sees("Start game 1")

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

    def overflow(self):
        """How far the page runs past the screen, across and down."""
        script = "e => [e.scrollWidth - innerWidth, e.scrollHeight - innerHeight]"
        return self.page.locator("html").evaluate(script)
