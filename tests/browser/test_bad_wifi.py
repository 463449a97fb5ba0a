"""Three phones on a network that drops, delays and doubles requests, with reloads and Back."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

from playwright.sync_api import Error, expect

ROUNDS = 12
FATES = ("fine", "fine", "dropped", "unanswered", "doubled", "late")
# With these few points nobody goes over, so every hand has the same four players.
HANDS = [(a, b, c) for a in range(3) for b in range(4) for c in range(4)]


class BadWifi:
    def __init__(self, phone, random):
        self.phone, self.random, self.late, self.is_on = phone, random, [], True
        phone.page.route(re.compile("/(enter|clash|board)/"), self.carry)

    def carry(self, route):
        fate = self.random.choice(FATES) if self.is_on else "fine"
        # A page that has moved on no longer wants its answer.
        with suppress(Error):
            if fate in ("unanswered", "doubled"):
                self.phone.forward(route)
            if fate == "late":
                self.late.append(route)
            elif fate in ("dropped", "unanswered"):
                route.abort()
            else:
                route.continue_()

    def let_late_ones_through(self):
        while self.late:
            with suppress(Error):
                route = self.late.pop()
                route.fulfill(response=self.phone.forward(route))


def is_ready(phone):
    page = phone.page
    return page.locator("#hint", has_text="Tap who went out").is_visible()


def come_to_rest(phones):
    """Wait until every hand has been answered, and every phone has drawn the newest board."""
    for phone in phones:
        expect(phone.page.locator(".sending:visible")).to_have_count(0)
        phone.lacks("is saved as soon as")
    newest = re.search(r'data-revision="(\d+)"', phones[0].download("/").decode())[1]
    for phone in phones:
        expect(phone.page.locator("#board")).to_have_attribute("data-revision", newest)
        expect(phone.page.locator("#keypad:visible, #held:visible")).to_have_count(1)


def shown_by(phone):
    """The points that a phone has on screen and not on the sheet."""
    cells = phone.page.locator(".chip b:visible, .compared td:last-child").all_inner_texts()
    return tuple(map(int, re.findall(r"\d+", " ".join(cells))))


def test_every_typed_hand_ends_stored_once_or_on_screen(phone, server, new_phone, life_seed):
    random, code = Random(life_seed), phone.code()
    phones = [phone, *(new_phone(server).join(code, name) for name in ("Mark", "Artie"))]
    phone.tap("Start game 1")
    for each in phones:
        each.sees("Game 1 · Hand 1")
    networks = [BadWifi(each, Random(random.random())) for each in phones]
    waiting, typed = random.sample(HANDS, len(HANDS)), []
    for _ in range(ROUNDS):
        for each, network in random.sample(list(zip(phones, networks, strict=True)), 3):
            if is_ready(each):
                typed.append(waiting.pop())
                each.type_hand("Joey", *typed[-1]).keys("Enter")
            else:
                # The card can be redrawn under the finger, and then the tap is simply missed.
                with suppress(Error):
                    each.page.locator("#held [value=next]").click(timeout=700)
            move = random.random()
            if move < 0.15:
                each.page.reload()
            elif move < 0.3:
                each.page.goto("/constitution/")
                each.back().sees("Game 1")
            elif move < 0.8:
                network.let_late_ones_through()

    for network in networks:
        network.is_on = False
        network.let_late_ones_through()
    come_to_rest(phones)
    on_screen = [shown_by(each) for each in phones if not is_ready(each)]
    phone.page.goto(f"{phone.page.url}games/1/")
    stored = re.findall(
        r"Hand \d+\. Joey went out; Artie (\d), Mark (\d), Pam (\d)", phone.page.inner_text("main")
    )
    assert Counter([*(tuple(map(int, hand)) for hand in stored), *on_screen]) == Counter(typed)
    assert len(stored) > ROUNDS / 2
