"""Every address that changes anything: sent twice, and then again with other contents."""

import io
import re
from concurrent.futures import Future
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import resolve

from clubsite.accounts import services as accounts
from clubsite.common.models import Club
from clubsite.models import Link
from constitution.services import own_text
from games.models import TablePass
from games.services import leaving, nights, passes
from ledger import queries
from ledger.services import payments
from members.models import Couple, Excuse, MembershipEvent, Night, Person
from members.queries.directory import Directory
from members.services import merging, people
from tests.conftest import signed_in
from tests.support import helpers
from tests.support.addresses import routes
from tests.support.helpers import EXAMPLES, ORIGINALS, WHO, Table, person, propose, today
from tests.support.pages import Page
from tests.support.paper import picture, typed

CHANGE_NOTHING = """tonight archive night board events scoreboard game more phones sheet
    score_sheet_pdf night_history blank_sheet_pdf trace what_if standings charts hall feats player
    yearbook import_progress export balances statement payments transfers grid roster person
    constitution article amendments rulings founding_text founding_text_pdf constitution_pdf
    table_card_pdf motions club account_link backup retry_backup history report manifest sample
    rules shoebox read_sheet photo thumbnail add_photos check_books rebuild sign_in sign_out"""
# What other contents from the same form come to.
STORED, REFUSED = "stored", "refused"
CASES = {}
BACKUP = (EXAMPLES / "release-1.0.0.unoclub").read_bytes()


def case(name, outcome):
    """A case gives a page, its button, what is typed, and what is typed the next time."""
    return lambda build: CASES.setdefault(name, (build, outcome))


def simple(name, outcome, url, button, typed=None, other=None, prepare=None):
    """`url` may name what `prepare` returns. A form with nothing to type gets a stray field."""

    def build(w):
        made = prepare(w) if prepare else None
        page = Page(w.client, url.format(night=w.table.url, made=made, guest=person("Zoë")))
        return page, button, named(typed or {}), named(other or {"stray": "1"})

    case(name, outcome)(build)


def named(fields):
    """An @ before a name stands for that person's number."""

    def numbered(text):
        return re.sub(r"@(\w+)", lambda name: str(person(name[1])), str(text))

    return {numbered(name): numbered(value) for name, value in fields.items()}


def file(data, name="file"):
    made = io.BytesIO(data)
    made.name = name
    return made


def days_ago(days):
    return today() - timedelta(days)


def in_game(w):
    return w.table.deal().hand("Joey", 1, 2, 3).game_url


def closed(w):
    return w.table.win("Joey").close().url


def waiting(w):
    return propose(rule_values={"buy_in_cents": 20}).get_absolute_url()


def old_vote(w):
    closed(w)
    return helpers.old_vote(rule_values={"ante_cents": 30}).get_absolute_url()


def voided(w):
    return helpers.void(helpers.recorded("song")).get_absolute_url()


def copied(w):
    return Page(w.client, "/shoebox/sheet/").tap("Save and", **SHEET)


def paid(w):
    closed(w)
    payments.settle(WHO, w.table.night, today(), queries.plan(w.table.night, Directory()), "paid")


def couple(w):
    people.add_couple(WHO, Person.objects.get(name="Pam"), person("Artie"), None, None)
    return Couple.objects.get().id


def merged(w):
    merging.merge(WHO, Person.objects.get(id=person("Zoë")), person("Pam"))
    return person("Pam")


def left_open(w):
    Night.objects.update(date=days_ago(3), active_at=None)
    return days_ago(3)


def closed_by_pam(w):
    nights.close("Pam", w.table.night)


RULE = {"rule": "buy_in_cents", "value": "20", "choice": "file"}
SECOND = {"value": "25", "choice": "another"}
NEW_PASSWORD = {"new_password1": "skip reverse", "new_password2": "skip reverse"}
simple("open_night", STORED, "/nights/new/", "Open", {"date": "2026-01-03"}, {"date": "2026-01-10"})
simple(
    "past_nights", STORED, "/nights/past/", "Save", {"dates": "2026-01-03"}, {"dates": "2026-01-10"}
)
simple("deal", REFUSED, "/", "Start game 1", other={"is_last": "on"})
simple("enter", STORED, "{night}more/", "Table talk", other={"note": "Pie"}, prepare=in_game)
simple("undo", REFUSED, "/", "Undo", prepare=in_game)
simple("resume", STORED, "/nights/{made}/", "go on", prepare=left_open)
simple("radio", REFUSED, "{night}more/", "Pam", other={"person": "@Joey"})
simple("game_details", STORED, "{made}details/", "Save", {"note": "A"}, {"note": "B"}, in_game)
simple(
    "edit_entry",
    STORED,
    "{made}",
    "See",
    {"p@Artie": 7, "choice": "play-on"},
    {"p@Artie": 8},
    lambda w: f"{in_game(w)}entries/{w.table.played.plays[0].id}/",
)
simple(
    "insert_entry",
    STORED,
    "{made}insert/?kind=note",
    "See",
    {"note": "A", "choice": "play-on"},
    {"note": "B"},
    in_game,
)
simple(
    "game_players",
    STORED,
    "{made}players/",
    "See",
    {"is_last": "on", "choice": "play-on"},
    {"is_first": "on"},
    in_game,
)
simple("arrive", STORED, "{night}arrive/", "Save", {"guests": "Lou"}, {"guests": "Dot"})
simple(
    "leave",
    STORED,
    "{night}leave/?person={made}",
    "leaves now",
    other={"person": "@Pam"},
    prepare=lambda w: person("Joey"),
)
simple(
    "stay",
    REFUSED,
    "/",
    "Pam stays",
    other={"person": "@Zoë"},
    prepare=lambda w: leaving.leave_after_last_game(WHO, w.table.night, person("Pam")),
)
simple(
    "pay_on_leaving",
    REFUSED,
    "{night}leave/?person={made}",
    "Paid",
    other={"other": "@Pam"},
    prepare=lambda w: in_game(w) and person("Mark"),
)
simple("seats", STORED, "{night}seats/", "Save", {"birthday": "@Pam"}, {"birthday": "@Joey"})
simple("attendance_cell", STORED, "{night}attendance/{guest}/", "Present", other={"mark": "absent"})
simple(
    "issue_pass",
    None,
    "{night}phones/",
    "new code",
    prepare=lambda w: passes.revoke_pass(WHO, w.table.night),
)
simple("end_pass", None, "{night}pass/end/", "End the code")
simple("close", REFUSED, "{night}more/", "Close the night")
simple("undo_ending", REFUSED, "{night}", "Undo closing", prepare=closed_by_pam)
simple("reopen", REFUSED, "{night}", "Reopen", prepare=closed)
simple("void_night", REFUSED, "{night}void/", "Void the night")
simple("move_night", STORED, "{night}move/", "Save", {"date": "2026-01-03"}, {"date": "2026-01-10"})
simple("night_note", STORED, "{night}note/", "Save", {"note": "A"}, {"note": "B"})
simple(
    "motion",
    REFUSED,
    "{made}",
    "Record",
    {f"voter_@{name}": "yea" for name in ORIGINALS},
    {"voter_@Pam": "nay"},
    waiting,
)
simple("apply_old_vote", None, "{made}apply/", "Rescore", prepare=old_vote)
simple("new_motion", STORED, "/motions/new/", "Preview", RULE, SECOND)
simple("new_motion_of_kind", STORED, "/motions/new/rules/", "Preview", RULE, SECOND)
simple(
    "new_motion_on_article",
    STORED,
    "/motions/new/reword/fallen-card/",
    "Preview",
    {"body": "A", "choice": "file"},
    {"body": "B", "choice": "replace"},
)
simple(
    "edit_motion", STORED, "{made}edit/", "Preview", RULE | {"value": 30}, {"value": 40}, waiting
)
simple("withdraw_motion", REFUSED, "{made}", "Withdraw", prepare=waiting)
simple("old_vote", REFUSED, "{made}old-vote/", "Save", {"when": "1996"}, {"when": "1997"}, waiting)
simple("void_vote", REFUSED, "{made}void/", "Void", {"reason": "A"}, {"reason": "B"}, old_vote)
simple("restore_vote", REFUSED, "{made}restore/", "stand again", prepare=voided)
simple(
    "correct_vote", STORED, "{made}correct/", "Save", {"when": "1996"}, {"when": "1997"}, old_vote
)
simple(
    "bring_motion_again",
    STORED,
    "{made}again/",
    "Preview",
    {"choice": "file"},
    {"body": "B", "choice": "another"},
    voided,
)
RULINGS = "/constitution/rulings/"
simple(
    "reading",
    STORED,
    RULINGS,
    "always played",
    {"rule": "sweep_min_games=3"},
    {"rule": "sweep_min_games=1"},
)
simple("confirm_ruling", STORED, RULINGS, "confirms this", other={"ruling": "circle"})
simple("put_on_card", STORED, "/constitution/articles/radio/", "Put it on", other={"on": "no"})
simple("stakes", STORED, "/constitution/stakes/", "Save", {"ante_cents": 30}, {"ante_cents": 35})
simple(
    "roll_call", STORED, "/members/roll-call/", "Save", {"name_new0": "Lou"}, {"name_new1": "Dot"}
)
simple(
    "sections",
    STORED,
    "/constitution/sections/",
    "Save",
    other={"title_0": "Rules"},
    prepare=lambda w: own_text.supply(WHO, helpers.OUR_TEXT),
)
simple(
    "switch_text",
    STORED,
    "/constitution/sections/",
    "Go back",
    other={"on": 1},
    prepare=lambda w: helpers.use_text(),
)
simple(
    "fix_article",
    STORED,
    "/constitution/articles/fallen-card/fix/",
    "Save",
    {"body": "A", "why": "A"},
    {"body": "B"},
)
simple(
    "edit_founding_text",
    STORED,
    "/constitution/founding-text/edit/",
    "Next",
    {"founding_text": "A"},
    {"founding_text": "B"},
)
SHEET, NEXT_SHEET = ({"sheet": typed(day, "0,0,0,won")} for day in ("1998-03-14", "1998-03-21"))
simple("copy_sheet", STORED, "/shoebox/sheet/", "Save and", SHEET, NEXT_SHEET)
simple("copy_winners", STORED, "/shoebox/winners/", "Save and", SHEET, NEXT_SHEET)
simple(
    "copy_again",
    STORED,
    "/nights/1998-03-14/copy/",
    "Save the",
    {"sheet": typed("1998-03-14", "0,0,0,won", note="One")},
    {"sheet": typed("1998-03-14", "0,0,0,won", note="Another")},
    copied,
)
simple("gap", STORED, "/members/attendance/", "Remove", other={"is_gap": "true"}, prepare=copied)
simple(
    "remove_photo",
    STORED,
    "/shoebox/sheet/",
    "Remove",
    other={"undo": 1},
    prepare=lambda w: w.client.post("/photos/", {"photos": picture()}),
)
case("undo_copy", REFUSED)(lambda w: (copied(w), "Undo", {}, {"stray": 1}))
simple("settle_night", STORED, "{night}", "Paid", other={"one": "@Mark.@Joey.50"}, prepare=closed)
simple("settle_club", STORED, "/ledger/", "Paid", other={"one": "@Mark.@Joey.50"}, prepare=closed)
simple(
    "record_payment",
    STORED,
    "/ledger/pay/",
    "Save",
    {"payer": "@Pam", "payee": "@Joey", "amount": "0.25"},
    {"payer": "@Mark"},
    closed,
)
simple("undo_payment", REFUSED, "{night}", "Undo", prepare=paid)
simple("add_person", STORED, "/members/new/", "Save", {"name": "Lou"}, {"name": "Dot"})
simple("edit_person", STORED, "/members/{guest}/edit/", "Save", {"name": "Lou"}, {"name": "Dot"})
simple("delete_person", REFUSED, "/members/{guest}/delete/", "Delete")
simple(
    "partner", STORED, "/members/{guest}/partner/", "Save", {"other": "@Pam"}, {"other": "@Joey"}
)
simple("excuse", STORED, "/members/{guest}/excuse/", "Save", {"reason": "A"}, {"reason": "B"})
simple(
    "membership_event", STORED, "/members/{guest}/event/", "Save", {"reason": "A"}, {"reason": "B"}
)
simple(
    "withdraw_excuse",
    REFUSED,
    "/members/excuses/{made}/withdraw/",
    "Strike",
    prepare=lambda w: Excuse.objects.get().id,
)
simple(
    "withdraw_event",
    REFUSED,
    "/members/events/{made}/withdraw/",
    "Strike",
    prepare=lambda w: MembershipEvent.objects.first().id,
)
simple("remove_couple", REFUSED, "/members/couples/{made}/remove/", "Strike", prepare=couple)
simple("merge", REFUSED, "/members/{guest}/merge/", "Merge", {"other": "@Pam"}, {"other": "@Joey"})
simple("unmerge", REFUSED, "/members/{made}/", "Separate", prepare=merged)
simple("accounts", STORED, "/club/accounts/", "Make a one-time", {"name": "Lou"}, {"name": "Dot"})
simple(
    "change_account",
    STORED,
    "/club/accounts/",
    "Make a secretary",
    other={"action": "switch-off"},
    prepare=lambda w: signed_in("Joey"),
)
simple("settings", STORED, "/club/settings/", "Save", {"name": "A"}, {"name": "B"})
simple(
    "password",
    REFUSED,
    "/club/password/",
    "Save",
    {"old_password": "wild draw four", **NEW_PASSWORD},
)


@case("settle_clash", REFUSED)
def clash(w):
    hand = named({"out": "@Joey", "p@Artie": 9, "p@Mark": 9, "p@Pam": 9})
    url, form = Page(w.client, w.table.deal().url).request("Save the hand", **hand)
    w.table.hand("Joey", 1, 2, 3)
    return Page(w.client, url, w.client.post(url, form)), "Use mine", {}, named({"p@Pam": 8})


@case("join", STORED)
def join(w):
    return (
        Page(Client(), f"/join/{TablePass.objects.get().token}/"),
        "Mark",
        {},
        {"person": person("Pam")},
    )


@case("import", STORED)
def upload(w):
    return Page(w.client, "/import/"), "Preview", {"file": b"one"}, {"file": b"another"}


@case("import_preview", None)
def confirm_import(w):
    return (
        Page(w.client, "/import/").tap(
            "Preview", file=file((EXAMPLES / "nights.csv").read_bytes())
        ),
        "Import",
        {},
        {"unpaid": "true"},
    )


@case("restore", REFUSED)
def restore(w):
    return Page(w.client, "/club/restore/"), "Restore", {"file": BACKUP}, {"file": b"other"}


@case("welcome", REFUSED)
def welcome(w):
    link = accounts.make_link(Link.Purpose.PASSWORD, accounts.invite(WHO, "Lou"))
    return Page(Client(), link), "Save", {"password": "skip reverse"}, {"password": "draw two now"}


def first_link():
    User.objects.all().delete()
    return accounts.make_link(Link.Purpose.SET_UP)


@case("set_up", REFUSED)
def set_up(w):
    return (
        Page(Client(), first_link()),
        "Start",
        {"name": "Lou", "password": "skip reverse"},
        {"name": "Dot"},
    )


@case("restore_first", REFUSED)
def restore_first(w):
    return (
        Page(Client(), f"{first_link()}restore/"),
        "Restore",
        {"file": BACKUP},
        {"file": b"other"},
    )


@case("start", None)
def start(w):
    return Page(w.client, "/"), "Start", {}, {"records": "blank"}


def records(folder, jobs):
    """All that is stored, but for the receipts themselves and who is signed in."""
    models = (m for m in apps.get_models() if m.__name__ not in ("Receipt", "Session", "Club"))
    rows = [list(model.objects.order_by("pk").values()) for model in models]
    return (
        rows,
        Club.objects.values().get() | {"revision": 0},
        sorted(folder.glob("uploads/*")),
        len(jobs),
    )


def test_the_table_lists_every_address():
    assert sorted(name for name, *_ in routes()) == sorted([*CASES, *CHANGE_NOTHING.split()])


@pytest.mark.parametrize("name", CASES)
def test_the_same_contents_get_the_first_answer_and_others_their_own(
    request, empty, tmp_path, monkeypatch, name
):
    jobs = []
    monkeypatch.setattr("clubsite.backup.snapshot.snapshot", lambda path: path.touch())
    monkeypatch.setattr(
        "games.sheets.jobs._importer.submit", lambda *job: jobs.append(job) or Future()
    )
    if name == "start":
        world = SimpleNamespace(client=signed_in("Pam", is_superuser=True))
    else:
        world = SimpleNamespace(client=request.getfixturevalue("secretary"), table=Table())
    build, outcome = CASES[name]
    page, button, typed, other = build(world)
    client, signed_in_as = (
        page.client,
        {key: morsel.value for key, morsel in page.client.cookies.items()},
    )

    def send(**fields):
        url, form = page.request(button, **fields)
        assert resolve(url.partition("?")[0]).url_name == name
        form = {key: file(v) if isinstance(v, bytes) else v for key, v in form.items()}
        return Page(client, url, client.post(url, form, follow=True))

    # PostgreSQL empties no table for a restore while this test's own rows wait to be checked.
    connection.check_constraints()
    before = records(tmp_path, jobs)
    first, after = send(**typed), records(tmp_path, jobs)
    assert after != before and len(first.messages) == 1, first
    # The second tap left before the first one's answer could change any cookie.
    client.cookies.clear(), client.cookies.load(signed_in_as)
    second = send(**typed)
    assert (second.url, second.messages) == (first.url, first.messages)
    assert records(tmp_path, jobs) == after

    third = send(**typed | other)
    assert third.status < 500
    if outcome:
        said_saved = bool(third.soup.select(".message.notice[role=status]"))
        assert (records(tmp_path, jobs) != after, said_saved) == (outcome == STORED,) * 2, third
