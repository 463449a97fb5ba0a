import pytest
from django.db import connection

from clubsite.common.models import Club
from clubsite.rebuilding import rebuild_if_due
from games.services import audit
from ledger import guards
from ledger.models import Transfer
from tests.support.helpers import EXAMPLES, assert_books_agree, import_file, text_of
from tests.support.pages import Page


@pytest.mark.parametrize(
    ("tampering", "complaint"),
    [
        ("UPDATE ledger_transfer SET cents = 16 WHERE kind = 'buy-in'", "2026-01-03: transfer"),
        (
            "DELETE FROM ledger_transfer WHERE kind = 'sweep'",
            "2026-01-10: the ledger lacks the sweep",
        ),
        (
            "UPDATE ledger_transfer SET date = '2040-01-01' WHERE kind = 'refund'",
            "2040-01-01: transfer",
        ),
        ("UPDATE ledger_payment SET cents = cents + 1", "the ledger lacks the payment"),
        ("UPDATE ledger_daytotal SET received = 0", "1990-06-02: the stored total of Joey"),
        (
            "UPDATE games_entry SET is_struck = TRUE WHERE kind = 'buy-in'",
            "2026-01-03, game 1: entry",
        ),
        ("UPDATE games_game SET is_first = FALSE", "the ledger lacks the ante"),
        ("UPDATE games_game SET is_finished = FALSE", "1990-06-02, game 1"),
        ("DELETE FROM members_attendance", "Joey played but is not marked present"),
        ("UPDATE games_nightsummary SET hands = 1", "stored night summary"),
        ("UPDATE games_nighttally SET points = 1", "stored night tally"),
        ("UPDATE games_yeartally SET wins = 9", "1990: the year's stored standings"),
        ("UPDATE games_rivalry SET wins = 9", "head-to-head of Joey and Artie"),
        ("DELETE FROM games_feat WHERE kind = 'sweep'", "2026-01-10: the stored feat"),
        (
            "INSERT INTO members_checkpoint (date, standings) VALUES ('2000-01-01', '{}')",
            "standing of members",
        ),
    ],
)
def test_tampering_is_named(member, tampering, complaint):
    with connection.cursor() as cursor:
        for statement in guards.dropping(connection.vendor):
            cursor.execute(statement)
        import_file(EXAMPLES / "nights.csv")
        assert_books_agree()
        cursor.execute(tampering)
    assert any(complaint in line for line in audit.disagreements())
    assert "The books do not agree" in text_of(member.post("/club/check/"))


SUMMARIES = """ledger_daytotal games_nightsummary games_nighttally games_yeartally
    games_rivalry games_feat members_checkpoint"""


def lose_the_summaries():
    import_file(EXAMPLES / "nights.csv", is_paid=False)
    with connection.cursor() as cursor:
        for table in SUMMARIES.split():
            cursor.execute(f"DELETE FROM {table}")
        cursor.execute("UPDATE games_game SET is_finished = FALSE")


def test_the_button_rebuilds_every_summary_and_touches_no_money(secretary):
    lose_the_summaries()
    transfers = list(Transfer.objects.values())
    checked = Page(secretary, "/club/check/").tap("Check")
    assert "The books do not agree" in checked and checked.tap("Rebuild").messages
    assert_books_agree()
    assert list(Transfer.objects.values()) == transfers


def test_summaries_of_another_shape_are_rebuilt_once(club, django_assert_max_num_queries):
    lose_the_summaries()
    Club.objects.update(summaries_as_of="an earlier release")
    rebuild_if_due()
    assert_books_agree()
    with django_assert_max_num_queries(4):
        rebuild_if_due()
