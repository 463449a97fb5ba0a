"""Every page gives the same answer about money, and no debt is asked for twice."""

from datetime import timedelta
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubsite.common.files import spreadsheets
from games.records import reports
from games.services import nights
from games.sheets.exporting import sheet_rows
from ledger import queries
from ledger.engine.settling import Due
from ledger.services import payments
from members.models import Night
from members.queries.directory import Directory
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    debts,
    import_file,
    person,
    today,
)
from tests.support.pages import Page


def pay(payer, payee, cents):
    return payments.pay(WHO, today(), Due(person(payer), person(payee), cents))


def asked_by(table):
    name = Directory().name
    return [
        (name(a), name(b), cents)
        for a, b, cents in queries.plan(table and table.night, Directory())
    ]


def settle(table, state="paid"):
    night = table and table.night
    return payments.settle(WHO, night, today(), queries.plan(night, Directory()), state)


def test_the_ledger_and_the_statement_keep_an_open_night_apart(member):
    Table(day=today() - timedelta(7)).win("Pam").close()
    Table().win("Pam")
    assert "Joey owes $0.50 −$0.50 −$1.00" in Page(member, "/ledger/")
    statement = Page(member, f"/ledger/people/{person('Joey')}/")
    assert "balance −$0.50" in statement and "still open −$0.50 $0.00 $0.00 −$0.50" in statement


def test_money_received_has_a_column_of_its_own(member):
    settle(Table().win("Pam").close())
    assert "Won Paid Received Balance" in (page := Page(member, f"/ledger/people/{person('Pam')}/"))
    assert "+$1.50 $0.00 $1.50 $0.00" in page


@pytest.mark.parametrize("where", ["ledger", "leave screen"])
def test_an_early_leavers_payment_is_not_asked_for_again(member, where):
    at = Table([*ORIGINALS, "Zoë"]).win("Joey")
    if where == "ledger":
        form = {"payer": person("Zoë"), "payee": person("Joey"), "amount": "50¢"}
        assert "It counts for" in Page(member, "/ledger/pay/").tap("Save", **form)
    else:
        assert "Zoë is square" in Page(member, f"{at.url}leave/").follow("Zoë").tap("Paid")
    assert debts() == {}
    Page(member, f"{at.url}leave/").follow("Zoë").tap("leaves now")
    assert "Zoë" not in [line[0] for line in asked_by(at.win("Pam").close())]
    settle(at)
    assert debts() == {}
    assert_books_agree()


def test_a_payment_goes_to_the_debt_of_its_size_and_else_to_the_oldest(club):
    settle(Table(day=today() - timedelta(7)).win("Joey", is_first=True).close(), "carried")
    at = Table().win("Joey").close()
    pay("Pam", "Joey", 50), pay("Mark", "Joey", 80)
    assert asked_by(at) == [("Artie", "Joey", 50), ("Mark", "Joey", 45)]


def test_an_unrelated_payment_leaves_a_nights_list_alone(member):
    at = Table().win("Joey").close()
    before = asked_by(at)
    pay("Mike Blom", "Desert Joe", 10), pay("Joey", "Mike Blom", 10)
    assert asked_by(at) == before and "Carried over" not in Page(member, at.url)


def test_undoing_a_payment_on_the_ledger_gives_the_night_its_line_back(member):
    at = Table().win("Joey").close()
    payments.undo(WHO, pay("Pam", "Joey", 50))
    assert ("Pam", "Joey", 50) in asked_by(at)


def test_settling_the_ledger_leaves_no_night_asking(club):
    days = (today() - timedelta(back) for back in (3, 2, 1))
    others = (("Ann", "Bo", "Cy"), ("Di", "Ed", "Flo"), ("Ann", "Di", "Gus"))
    tables = [
        Table([*guests, loser, winner], day).win(winner).close()
        for day, guests, (loser, winner) in zip(
            days, others, (("Joey", "Pam"), ("Pam", "Mark"), ("Mark", "Joey")), strict=True
        )
    ]
    settle(None)
    assert debts() == {} and [asked_by(at) for at in tables] == [[]] * 3


@pytest.mark.parametrize("on_the_ledger", [False, True])
def test_undoing_a_part_payment_after_another_leaves_each_line_once(member, on_the_ledger):
    at = Table().win("Joey").close()
    part, page = pay("Pam", "Joey", 20), "/ledger/" if on_the_ledger else at.url
    Page(member, page).tap("Paid : Artie")
    payments.undo(WHO, part)
    assert sorted(asked_by(None)) == [("Mark", "Joey", 50), ("Pam", "Joey", 50)]
    Page(member, page).tap("All paid")
    assert debts() == {}


def test_every_payment_is_listed_with_its_date_and_an_undo(member):
    Table().win("Joey").close()
    for _ in range(20):
        pay("Pam", "Joey", 1)
    older = Page(member, "/ledger/").follow("Every payment").follow("Next")
    assert f"Pam paid Joey {today():%b} {today().day}" in older
    older.tap("Undo")
    assert debts()["Pam"] == -31


def test_a_payment_of_more_than_is_owed_is_queried(member):
    form = {"payer": person("Pam"), "payee": person("Joey"), "amount": "45"}
    query = Page(member, "/ledger/pay/").tap("Save", **form)
    assert "That is $45.00, and Pam owes nothing" in query and debts() == {}
    query.confirm("Save")
    assert debts() == {"Pam": 4500, "Joey": -4500}


def test_a_replaced_nights_difference_is_in_the_preview(secretary):
    import_file(EXAMPLES / "nights.csv")
    data = (EXAMPLES / "nights.csv").read_bytes().replace(b"hand,10,20,30,out", b"hand,0,20,30,out")
    preview = Page(secretary, "/import/").tap("Preview", file=SimpleUploadedFile("a", data))
    assert "The difference will be owed: Joey +$0.10 · Pam −$0.10" in preview
    assert "paid at the time" not in preview and "--replace" not in preview


def test_filling_in_a_night_that_had_no_hands_counts_as_paid(club):
    nights.add_past_nights(WHO, [today().replace(2026, 1, 3)], today(), [person("Pam")])
    import_file(EXAMPLES / "nights.csv", replace=True)
    assert debts() == {}


def test_an_export_in_mid_night_holds_no_sweep(club, tmp_path):
    at = Table().win("Joey").win("Joey").deal()
    with (tmp_path / "nights.csv").open("wb") as file:
        spreadsheets.write(file, sheet_rows(Night.objects.counted()), "csv")
    nights.void(WHO, at.night)
    import_file(tmp_path / "nights.csv")
    assert [(night["sweep"], night["net_cents"]["Joey"]) for night in reports.nights()] == [
        (None, 300)
    ]


def test_a_debt_that_a_netted_payment_moves_is_not_called_paid(member):
    Table(["Mike Blom", "Mark", "Artie", "Pam"], today() - timedelta(7)).win("Pam").close()
    at = Table(["Artie", "Joey", "Mark", "Desert Joe"]).win("Desert Joe").close()
    pay("Mike Blom", "Desert Joe", 50)
    page = Page(member, at.url).tap("All paid")
    assert "Carried over to the ledger" in page and "Moved to the ledger" in page
    settle(None)
    assert "All settled" in Page(member, at.url)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_order_is_paid_in_no_page_says_settled_while_money_is_owed(member, seed):
    random, cast = Random(seed), [*ORIGINALS, "Ann", "Bo", "Cy"]
    tables = []
    for back in range(3):
        at = Table(names := random.sample(cast, 4), today() - timedelta(back))
        tables.append(at.win(random.choice(names)).win(random.choice(names)).close())
    while open_lines := [(at, line) for at in tables for line in asked_by(at)]:
        if asked_by(None) and random.random() < 0.5:
            payer, payee, cents = random.choice(asked_by(None))
            pay(payer, payee, cents)
            asked = {name for at in tables for each in asked_by(at) for name in each[:2]}
            assert payer in debts() or payer not in asked
        else:
            at, (payer, payee, cents) = random.choice(open_lines)
            payments.settle(
                WHO, at.night, today(), [Due(person(payer), person(payee), cents)], "paid"
            )
    assert all("All settled" in Page(member, at.url) for at in tables) == (debts() == {})
    if debts():
        settle(None)
    assert all("All settled" in Page(member, at.url) for at in tables)
    assert_books_agree()


def test_paying_ahead_counts_wholly_for_the_open_night(club):
    at = Table().win("Joey")
    pay("Artie", "Mark", 175)
    settle(at.win("Joey").close())
    assert debts() == {}


def test_a_statement_shows_what_was_paid_and_received_on_one_day(member):
    Table().win("Joey").close()
    pay("Artie", "Mark", 50), pay("Mark", "Joey", 100)
    assert "−$0.50 $1.00 $0.50 $0.00" in Page(member, f"/ledger/people/{person('Mark')}/")


def test_voiding_says_what_becomes_of_payments(member):
    at = Table().win("Joey")
    assert "ayment" not in Page(member, f"{at.url}void/")
    pay("Artie", "Joey", 50)
    assert "would be owed back" in Page(member, f"{at.url}void/")
    payments.pay(WHO, today(), Due(person("Pam"), person("Joey"), 50), at.night)
    assert "Hand those coins back" in Page(member, f"{at.url}void/")


@pytest.mark.parametrize("seed", range(8))
def test_paying_the_ledgers_lines_squares_it_and_leaves_an_open_night_alone(club, seed):
    random, cast = Random(seed), [*ORIGINALS, "Ann", "Bo"]
    for back in (2, 1, 0):
        at = Table(names := random.sample(cast, 4 + (not back)), today() - timedelta(back))
        at.win(random.choice(names))
        if back:
            at.close()
    tonight = queries.in_play(Directory())
    settle(None)
    assert debts() == {} and queries.in_play(Directory()) == tonight


def test_a_typed_payment_goes_to_the_ledgers_debt_before_an_open_nights_like_it(club):
    Table(["Ann", "Bo", "Cy", "Flo"], today() - timedelta(14)).win("Flo").close()
    Table(["Cy", "Dot", "Ed", "Flo"], today() - timedelta(7)).win("Ed").close()
    Table(["Ann", "Bo", "Dot", "Ed"]).win("Ed")
    pay("Ann", "Ed", 50)
    assert "Ann" not in debts()


def test_a_nights_own_line_comes_before_a_carried_debt_to_someone_else(club):
    settle(Table(day=today() - timedelta(7)).win("Joey").close(), "carried")
    at = Table().win("Pam").close()
    pay("Mark", "Pam", 50)
    assert sorted(asked_by(at)) == [("Artie", "Pam", 50), ("Joey", "Pam", 50)]
