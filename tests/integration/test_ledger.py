from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction

from clubsite.common.refusal import Refusal
from games.services import nights
from ledger import queries
from ledger.models import Payment, Transfer
from ledger.services import payments
from members.queries.directory import Directory
from tests.support.helpers import WHO, Table, assert_books_agree, debts, person, text_of, today
from tests.support.pages import Page


@pytest.fixture
def table(club):
    return Table().win("Joey").win("Joey").close()


def plan(night=None):
    return queries.plan(night, Directory())


def pay(night, dues, state="paid"):
    payments.settle(WHO, night, today(), dues, state)


def test_closing_applies_the_sweep_and_itemises(member, table):
    page = text_of(member.get(table.url))
    assert "Antes Shut-outs Kitties Sweep Won Joey −$0.50 +$1.50 +$2.00 +$1.50 +$4.50" in page
    assert "Settle up in 3 payments" in page


@pytest.mark.parametrize("for_the_club", [False, True])
def test_paying_one_line_leaves_the_rest_and_all_of_them_clear_everyone(club, for_the_club):
    table = (
        Table(["Joey", "Artie", "Mark", "Pam", "Zoë", "Lou"])
        .win("Joey")
        .win("Pam")
        .win("Zoë")
        .close()
    )
    night = None if for_the_club else table.night
    dues = plan(night)
    while dues:
        pay(night, [dues.pop(len(dues) // 2)])
        assert plan(night) == dues
    assert debts() == {}
    assert_books_agree()


def test_a_double_tap_pays_once(member, table):
    page = Page(member, table.url)
    assert page.tap("Paid").messages == page.tap("Paid").messages == ["Paid: Artie to Joey, $1.50."]
    assert debts()["Joey"] == 300


def test_correcting_a_settled_night_shows_just_the_difference(table):
    pay(table.night, plan(table.night))
    nights.reopen(WHO, table.night)
    assert debts() == {}
    table.undo()
    table.hand("Pam", 101, 101, 101).close()
    assert debts() == {"Joey": -350, "Pam": 250, "Artie": 50, "Mark": 50}
    assert sum(due.cents for due in plan(table.night)) == 350
    assert_books_agree()


def test_a_debt_paid_on_the_ledger_is_not_asked_for_again_by_its_night(table):
    first, *others = plan(table.night)
    pay(None, [first])
    assert (plan(table.night), debts()["Joey"]) == (others, 300)


def test_carried_debts_add_up_across_nights(club):
    for back in (14, 7):
        night = Table(day=today() - timedelta(back)).win("Pam").close().night
        pay(night, plan(night), "carried")
    Table().deal()
    assert debts() == {"Pam": 300, "Joey": -100, "Artie": -100, "Mark": -100}


def test_a_payment_can_be_undone_once(member, table):
    pay(table.night, plan(table.night))
    for _ in range(2):
        member.post(f"/ledger/payments/{Payment.objects.first().id}/undo/")
    assert (debts()["Joey"], len(plan(table.night))) == (150, 1)
    assert_books_agree()


def test_a_part_payment_is_recorded_once(member, table):
    form = {"payer": person("Pam"), "payee": person("Joey"), "amount": "0.29", "token": "t"}
    member.post("/ledger/pay/", form), member.post("/ledger/pay/", form)
    assert debts()["Pam"] == -121


def test_voiding_a_paid_night_leaves_nobody_owing_and_can_be_taken_back(table):
    pay(table.night, plan(table.night))
    nights.reopen(WHO, table.night)
    nights.void(WHO, table.night)
    assert set(queries.totals(Directory()).values()) == {(0, 0)}
    nights.reopen(WHO, table.night)
    table.close()
    assert (debts(), table.winnings["Joey"]) == ({}, 450)
    assert_books_agree()


def test_an_open_night_is_not_settled(club):
    with pytest.raises(Refusal, match="once it is closed"):
        night = Table().win("Joey").night
        pay(night, plan(night))


@pytest.mark.parametrize(
    "change",
    [
        lambda: Transfer.objects.update(cents=1),
        lambda: Transfer.objects.all()._raw_delete("default"),
        lambda: Transfer.objects.create(date=today(), payer_id=person("Pam"), cents=0),
        lambda: Transfer.objects.create(date=today(), cents=5),
    ],
)
def test_the_database_itself_guards_the_transfers(table, change):
    with pytest.raises(IntegrityError), transaction.atomic():
        change()


def test_a_transfer_leads_to_its_hand(member, table):
    cause = Transfer.objects.filter(kind="shut-out").last().cause
    assert member.get(f"/trace/{cause}/").url == f"{table.game_url}#{cause}"


@pytest.mark.parametrize("query", ["", "sort=date&", "person={joey}&", "kind=ante&person={joey}&"])
def test_paging_through_transfers_shows_each_once_in_both_directions(member, query):
    for back in range(5):
        Table(day=today() - timedelta(back * 2 % 5)).win("Joey").close()
    query = query.format(joey=person("Joey"))

    def walk(start, way):
        shown = member.get(f"/ledger/transfers/?{query}{start}").context["window"]
        rest = walk(f"{way}={getattr(shown, way)}", way) if getattr(shown, way) else []
        return shown.rows + rest if way == "after" else rest + shown.rows

    expected = [
        t
        for t in Transfer.objects.order_by("date", "id")
        if ("person" not in query or person("Joey") in (t.payer_id, t.payee_id))
        and ("kind" not in query or t.kind == "ante")
    ]
    assert (
        walk("", "after")
        == walk("before=end", "before")
        == expected[:: 1 if "sort" in query else -1]
    )


def test_a_statements_running_balance_is_right_on_every_page(member):
    for back in range(33):
        Table(day=today() - timedelta(back)).win("Joey").close()
    pages = [member.get(f"/ledger/people/{person('Joey')}/?page={n}") for n in (1, 2, 3)]
    rows = [row for page in pages for row in page.context["table"].paginated_rows]
    balances = [row.record.balance for row in rows]
    assert balances == [150 * nights for nights in range(33, 0, -1)]


def test_undoing_a_payment_of_a_reopened_night_leaves_the_ledger_usable(table):
    pay(table.night, plan(table.night)[:1])
    pay(table.night, plan(table.night), "carried")
    nights.reopen(WHO, table.night)
    table.deal()
    payments.undo(WHO, Payment.objects.get(state="paid"))
    pay(None, plan())
    assert debts() == {}
    assert_books_agree()
