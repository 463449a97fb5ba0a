import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from clubsite.accounts import services as accounts
from clubsite.common.models import Club
from clubsite.models import Link
from members.models import Person
from tests.conftest import signed_in
from tests.support.helpers import text_of

FIRST_RUN = {"name": "Pam", "password": "wild draw four", "time_zone": "America/Chicago"}


def link_in(response):
    return re.search(r"/welcome/[\w-]+/", text_of(response.client.get(response.url)))[0]


@pytest.mark.parametrize(("records", "people"), [("founding", 6), ("blank", 0)])
def test_the_first_run_link_works_once(empty, client, records, people):
    link = accounts.make_link(Link.Purpose.SET_UP)
    assert "too short" in text_of(
        client.post(link, FIRST_RUN | {"records": records, "password": "uno"})
    )
    client.post(link, FIRST_RUN | {"records": records})
    club = Club.objects.get()
    assert (Person.objects.count(), club.time_zone) == (people, "America/Chicago")
    assert client.get("/club/accounts/").status_code == 200
    assert "has been used" in text_of(Client().get(link))


def test_a_superuser_made_before_the_club_is_asked_to_start_it(empty):
    client = signed_in("Pam", is_superuser=True)
    assert client.get("/").url == "/set-up/"
    client.post("/set-up/", {"time_zone": "UTC", "records": "founding"})
    assert "Who is here?" in text_of(client.get("/"))


def test_signing_in_forgives_case_and_is_throttled(secretary):
    right = {"username": " pam", "password": "wild draw four"}
    assert Client().post("/sign-in/", right).status_code == 302
    for _ in range(8):
        Client().post("/sign-in/", right | {"password": "guess"})
    locked = Client().post("/sign-in/", right)
    assert (locked.status_code, "Too many tries" in text_of(locked)) == (429, True)


def test_an_invitation_and_a_reset_each_work_once(secretary):
    link, artie = link_in(secretary.post("/club/accounts/", {"name": "Artie"})), Client()
    artie.post(link, {"password": "skip reverse"})
    assert [artie.get(url).status_code for url in ("/ledger/", "/club/accounts/", link)] == [
        200,
        403,
        422,
    ]
    account = f"/club/accounts/{User.objects.get(username='Artie').id}/"
    Client().post(
        link_in(secretary.post(account, {"action": "reset"})), {"password": "a new one here"}
    )
    assert artie.get("/ledger/").status_code == 302


def test_an_account_that_is_switched_off_is_out_at_once(secretary, member):
    account = f"/club/accounts/{User.objects.get(username='Joey').id}/"
    link = link_in(secretary.post(account, {"action": "reset"}))
    secretary.post(account, {"action": "switch-off"})
    assert (member.get("/").status_code, Client().get(link).status_code) == (302, 422)


@pytest.mark.parametrize("action", ["switch-off", "demote"])
def test_the_last_secretary_stays(secretary, action):
    accounts.invite("Test", "Never signed in", is_secretary=True)
    account = f"/club/accounts/{User.objects.get(username='Pam').id}/"
    assert "this is the last" in text_of(secretary.post(account, {"action": action}))


def test_the_sample_link_opens_no_real_club(secretary):
    assert (
        Client().get(accounts.make_link(Link.Purpose.SAMPLE, User.objects.get())).status_code == 404
    )


def test_other_hosts_are_not_answered(secretary):
    response = secretary.get("/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, "Not understood" in text_of(response)) == (400, True)


def account_of(name):
    return f"/club/accounts/{User.objects.get(username=name).id}/"


def test_switching_an_account_on_again_revives_no_phone_and_no_link(secretary, member):
    link = accounts.make_link(Link.Purpose.PASSWORD, User.objects.get(username="Joey"))
    for action in ("switch-off", "switch-on"):
        secretary.post(account_of("Joey"), {"action": action})
    assert (member.get("/").status_code, Client().get(link).status_code) == (302, 422)


def test_a_new_link_ends_every_session_and_older_link_and_outlasts_a_reload(secretary, member):
    older, made = (
        link_in(secretary.post(account_of("Joey"), {"action": "reset"})),
        secretary.post(account_of("Joey"), {"action": "reset"}),
    )
    assert link_in(made) == link_in(made)
    assert [member.get(url).status_code for url in ("/", older, link_in(made))] == [302, 422, 200]
    assert link_in(secretary.post(account_of("Pam"), {"action": "reset"}))


def test_a_new_password_ends_unused_links(member):
    link = accounts.make_link(Link.Purpose.PASSWORD, User.objects.get())
    new = dict.fromkeys(("new_password1", "new_password2"), "skip reverse")
    member.post("/club/password/", {"old_password": "wild draw four", **new})
    assert (member.get("/").status_code, Client().get(link).status_code) == (200, 422)


def try_password(password, name="Pam"):
    return Client().post("/sign-in/", {"username": name, "password": password}).status_code


def test_the_lockout_ends_after_ten_minutes_whatever_is_tried_meanwhile(secretary):
    assert [try_password("guess") for _ in range(8)][-1] == 429
    for minutes, status in ((9, 429), (2, 302)):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        assert try_password("wild draw four") == status


def test_a_good_sign_in_clears_ones_own_wrong_tries_and_no_others(secretary, member):
    for _ in range(2):
        assert {try_password("guess", name) for name in ["Pam"] * 5 + ["Pamm"] * 2} == {200}
        assert try_password("wild draw four") == 302
    assert {try_password("guess") for _ in range(7)} == {200}
    assert (try_password("wild draw four", "Joey"), try_password("guess")) == (302, 429)
