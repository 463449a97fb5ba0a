import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.phone import Phone


@pytest.fixture
def new_phone(home):
    """Phones reach the server as club.test, which is no secure context."""
    home.env["UNOCLUB_PUBLIC_URL"] = "http://club.test"
    with sync_playwright() as playwright:
        browser, phones = chromium.launch(playwright), []

        def make(server, **options):
            phones.append(Phone(browser, f"http://club.test:{server.port}", **options))
            return phones[-1]

        yield make
        assert [fault for phone in phones for fault in phone.faults] == []
        browser.close()


@pytest.fixture
def server(home, new_phone):
    return home.serve()


@pytest.fixture
def phone(server, new_phone):
    """The secretary's phone, after the first run, with tonight open for the four originals."""
    return new_phone(server).first_run(server.first_path).open_night("Joey", "Artie", "Mark", "Pam")


@pytest.fixture
def other(phone, server, new_phone):
    """Mark's phone, which has joined by the code, with game 1 dealt."""
    joined = new_phone(server).join(phone.code(), "Mark")
    assert not joined.page.evaluate("isSecureContext")
    phone.tap("Start game 1").sees("Game 1 · Hand 1")
    return joined.sees("Game 1 · Hand 1")
