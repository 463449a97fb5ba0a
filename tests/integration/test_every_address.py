"""Properties that hold at every address: roles, hostile input, and forms saved unchanged."""

import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from django.test import Client

from clubsite.common.models import Change
from clubsite.common.pdf import printing
from constitution.models import Motion
from games.engine.scoring import PlayKind
from games.models import TablePass
from games.services import nights, play
from members.services import people
from tests.support.addresses import LEAST_ROLE, ROLES, addresses, routes
from tests.support.helpers import ORIGINALS, WHO, Table, person, propose, today
from tests.support.pages import fields_of

MARKUP = "<i>x\"'&{{7}}"
HOSTILE = [
    "",
    "9" * 30,
    "-1",
    "Zoë ²٣ 😀",
    "a\x00b",
    MARKUP,
    "x" * 30_000,
    "0001-01-01",
    "9999-12-31",
]
QUERY_NAMES = "sort page export year on since until q person player kind "
QUERY_NAMES += "event status after before seen again subject order"


@pytest.fixture
def urls(club, monkeypatch):
    monkeypatch.setattr(printing, "_print", str.encode)
    monkeypatch.setattr("clubsite.backup.snapshot.snapshot", lambda path: path.touch())
    names = [*ORIGINALS, MARKUP]
    Table(names, today() - timedelta(1)).win(MARKUP).close()
    at = Table(names).win(MARKUP)
    at.vote(propose(Motion.Kind.POLICY, title=MARKUP, body=MARKUP))
    at.deal().hand("Joey", 1, 2, 3, 4, note=MARKUP).enter(PlayKind.NOTE, note=MARKUP)
    nights.set_note(WHO, at.night, MARKUP)
    play.describe_game(WHO, at.night, at.played.game.id, person("Pam"), person(MARKUP), MARKUP)
    details = {
        "name": MARKUP,
        "short_name": "<i>",
        "notes": f"{MARKUP}\nMore",
        "birth_month": 2,
        "birth_day": 29,
    }
    people.save_person(WHO, person(MARKUP), details)
    motion = propose(rule_values={"buy_in_cents": 20})
    Motion.objects.filter(id=motion.id).update(question=MARKUP)
    return addresses(
        key=at.night,
        game_id=at.played.game.id,
        entry_id=at.played.plays[0].id,
        person=person(MARKUP),
        number=person(MARKUP),
        year=today().year,
        motion=motion.id,
    )


def trial(client, method, url, data=None):
    """A request that leaves the database and the client's sign-in as they were."""
    with transaction.atomic():
        cookies = {name: morsel.value for name, morsel in client.cookies.items()}
        response = getattr(client, method)(url, data)
        client.cookies.load(cookies)
        client.cookies.pop("messages", None)
        transaction.set_rollback(True)
    return response


def forms_on(response, url):
    """Each form's address and the fields that a browser would send, and its buttons."""
    if not response.get("Content-Type", "").startswith("text/html"):
        return
    for form in BeautifulSoup(response.content, "html.parser").select("form[method=post]"):
        fields = fields_of(form)
        buttons = {
            button["name"]: [button["value"]] for button in form.select("button[name]")[::-1]
        }
        action = form.get("action", url)
        yield action if action.startswith("/") else url + action, fields, buttons


def test_the_table_of_roles_lists_every_address():
    assert sorted(name for name, *_ in routes()) == sorted(LEAST_ROLE)


@pytest.mark.parametrize("role", ROLES)
def test_every_role_against_every_address(urls, member, secretary, role):
    client = {"member": member, "secretary": secretary}.get(role, Client())
    if role == "pass":
        client.post(f"/join/{TablePass.objects.last().token}/", {"person": person("Mark")})
    rank = list(ROLES).index
    for name, url in urls.items():
        for method in ("get", "post"):
            response = trial(client, method, url)
            is_kept_out = response.status_code == 403 or "/sign-in/?next=" in response.get(
                "Location", ""
            )
            assert is_kept_out == (rank(role) < rank(LEAST_ROLE[name])), (name, method)


def test_text_stays_text_under_a_strict_policy(urls, secretary):
    for name, url in urls.items():
        response = trial(secretary, "get", url)
        assert "default-src 'self'" in response["Content-Security-Policy"]
        if response["Content-Type"].startswith(("text/html", "application/pdf")):
            page = response.content.decode()
            assert "<i>" not in page, name
            assert not re.search(r"\sstyle=|<script>|\son\w+=", page), name


@pytest.mark.slow
@pytest.mark.parametrize("value", HOSTILE, ids=lambda value: ascii(value[:8]))
def test_no_query_string_is_a_server_error(urls, secretary, value):
    for name, url in urls.items():
        response = trial(secretary, "get", url, dict.fromkeys(QUERY_NAMES.split(), value))
        assert response.status_code < 500, name
        assert response.streaming or b"<i>" not in response.content or name == "report", name
    for part in filter(None, [value.replace("\x00", "%00")]):
        for url in (
            "/nights/{}/",
            "/nights/voided-{}/",
            "/members/{}/",
            "/join/{}/",
            "/constitution/articles/{}/",
        ):
            assert secretary.get(url.format(part)).status_code in (404, 422)


@pytest.mark.slow
@pytest.mark.parametrize("value", HOSTILE, ids=lambda value: ascii(value[:8]))
def test_no_form_is_a_server_error(urls, secretary, value):
    pages = [*urls.values(), *(f"/motions/new/{kind}/" for kind in ("excuse", "admit", "add"))]
    pages.append(f"/nights/{today() - timedelta(1)}/")
    tried = set()
    for url in pages:
        for action, fields, buttons in forms_on(trial(secretary, "get", url), url):
            whole = fields | buttons
            whole.pop("csrfmiddlewaretoken")
            assert whole["token"], action
            for changed in [dict.fromkeys(whole, value), *({name: value} for name in whole)]:
                if (key := (action, *changed)) not in tried:
                    tried.add(key)
                    response = trial(secretary, "post", action, whole | changed)
                    assert response.status_code < 500, key
                    assert b"<i>" not in response.content, key
    assert len(tried) > 150


@pytest.mark.parametrize(
    "name",
    [
        "edit_person",
        "edit_entry",
        "game_players",
        "game_details",
        "night_note",
        "move_night",
        "seats",
        "settings",
        "edit_motion",
        "edit_founding_text",
    ],
)
def test_saving_a_form_unchanged_changes_nothing(urls, secretary, name):
    action, fields, _ = next(forms_on(secretary.get(urls[name]), urls[name]))
    changes = Change.objects.count()
    save = {"seats": {"action": "save"}, "edit_motion": {"choice": "file"}}
    response = secretary.post(action, fields | save.get(name, {}))
    assert (response.status_code, Change.objects.count()) == (302, changes)
