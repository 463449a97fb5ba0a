"""Amounts, dates and names are read as people mean them, wherever they are typed."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clubsite.common.amounts import read_cents
from clubsite.common.dates import AmbiguousDates, read_dates, read_rough_date
from clubsite.common.refusal import Refusal
from constitution.models import Motion
from games.engine.scoring import PlayKind
from games.records import reports
from tests.conftest import signed_in
from tests.support.helpers import Table, debts, import_file, person, propose
from tests.support.pages import Page

QUARTERS = ["25¢", "25c", "25 cents", ".25", "0,25", "$.25", " $ 0.25 ", ".25 cents", "0.25¢"]


@pytest.mark.parametrize("bare_is_cents", [False, True])
@pytest.mark.parametrize(
    ("text", "cents"),
    [
        *((text, 25) for text in QUARTERS),
        *[("$2.55", 255), ("2,55", 255), ("2.5", 250), ("$2", 200), ("2 dollars", 200)],
        *[("$1,000", 100_000), ("1,000.50", 100_050), ("150¢", 150)],
    ],
)
def test_amounts(text, cents, bare_is_cents):
    assert read_cents(text, bare_is_cents=bare_is_cents) == cents


def test_a_bare_number_is_cents_in_a_stake_and_dollars_in_a_payment():
    assert [read_cents("20", bare_is_cents=is_stake) for is_stake in (True, False)] == [20, 2000]


@pytest.mark.parametrize("text", ["", "$", ".", "-5", "1.000", "2.555", "1.50 cents", "$5¢", "ten"])
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(Refusal, match="Write it as"):
        read_cents(text, bare_is_cents=True)


def test_every_money_field_says_back_what_it_read(member, tmp_path):
    assert "Buy-in: 20¢" in Page(member, "/motions/new/").tap(
        "Preview", rule="buy_in_cents", value=".20 cents"
    )
    Table().win("Joey").close()
    form = {"payer": person("Pam"), "payee": person("Joey"), "amount": "25¢"}
    assert "Pam to Joey, $0.25" in Page(member, "/ledger/pay/").tap("Save", **form)
    rows = '2026-01-03,rules,,,,,"ante_cents = 0,30, hand_cents=.05 cents"'
    rows += "\n,game,x,x,x,x\n,hand,out,101,101,101"
    (tmp_path / "a.csv").write_text(f"date,entry,Joey,Artie,Mark,Pam,note\n{rows}")
    import_file(tmp_path / "a.csv")
    assert next(reports.nights())["games"][0]["kitty_cents"] == 120


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("March 5, 1994", "March 5, 1994"),
        ("9/16/95", "September 16, 1995"),
        ("Nov. 1999", "November 1999"),
        ("11/1999", "November 1999"),
        ("Sat March 1994", "March 1994"),
        ("1996", "1996"),
        ("'96", "1996"),
        ("11/99", "November 1999"),
        ("Nov ’99", "November 1999"),
        ("the 5th of May 1996", "May 5, 1996"),
    ],
)
def test_an_old_votes_date(member, text, said):
    url = propose(Motion.Kind.POLICY, title="Pie", body="Pie.").get_absolute_url()
    assert Page(member, f"{url}old-vote/").tap("Save", when=text).messages == [
        f"The old vote is on record: {said}."
    ]


def test_a_mistyped_year_is_said_back(member):
    url = propose(Motion.Kind.POLICY, title="Pie", body="Pie.").get_absolute_url()
    assert "2062 has not come yet" in Page(member, f"{url}old-vote/").tap("Save", when="2062")
    night = Page(member, "/nights/new/").tap("Open", date="2006-01-07", present=person("Pam"))
    assert night.messages == ["The night of January 7, 2006 is open."]
    assert night.soup.h1.text == "January 7, 2006"


def test_a_date_that_reads_two_ways_or_lacks_its_day_is_not_guessed():
    with pytest.raises(AmbiguousDates, match="March 4, 1995 or April 3, 1995"):
        read_rough_date("3/4/95")
    assert read_dates(["Sat March 1994"], None) == {"Sat March 1994": None}


@pytest.mark.parametrize("slip", ["13/9/95", "9/13/95"])
def test_one_stray_date_does_not_decide_the_order_of_the_rest(slip):
    with pytest.raises(AmbiguousDates):
        read_dates([*(f"{month}/1/95" for month in range(2, 9)), slip], None)


def test_a_small_file_is_day_first_only_when_asked():
    assert read_dates(["1/3/26", "1/17/26"], None)["1/3/26"] == date(2026, 1, 3)
    with pytest.raises(AmbiguousDates):
        read_dates(["1/3/26", "13/9/26"], None)


@pytest.mark.parametrize(
    ("page", "typed", "query"),
    [
        ("edit/", {"birth_year": 2996}, "Pam was born in 2996?"),
        ("event/", {"day": "2062-01-01", "kind": "died"}, "January 1, 2062 is years from now"),
        (
            "excuse/",
            {"last_day": "2062-01-01", "reason": "Flu"},
            "January 1, 2062 is years from now",
        ),
    ],
)
def test_a_far_off_year_is_queried(secretary, page, typed, query):
    asked = Page(secretary, f"/members/{person('Pam')}/{page}").tap("Save", **typed)
    assert query in asked and not asked.messages and asked.confirm("Save").messages


def test_the_preview_queries_slips_and_a_long_import_during_play(secretary):
    nights = "".join(
        f"{year}-03-13,game,x,x,x,x\n,hand,out,1010,101,101\n" for year in range(1990, 2092)
    )
    file = SimpleUploadedFile("a", f"date,entry,Joey,Artie,Mark,Pam\n{nights}".encode())
    Table()
    preview = Page(secretary, "/import/").tap("Preview", file=file)
    assert "Row 3: 1,010 is a lot for Artie" in preview and "A night is being played" in preview
    assert len(preview.soup.select("[type=checkbox][required]")) == 2


def test_a_name_is_found_whatever_a_phone_did_to_it(secretary):
    assert person("O'Brien") == person("O’Brien") and person("José") == person("jose")
    assert "José" in Page(secretary, "/members/?q=jose")
    assert "José is on record already" in Page(secretary, "/members/new/").tap("Save", name="Jose")
    signed_in("D'Arcy")
    form = {"username": "d’arcy", "password": "wild draw four"}
    assert Client().post("/sign-in/", form).status_code == 302


def test_two_columns_spelled_alike_are_two_people(club, tmp_path):
    person("Zoë")
    (tmp_path / "a.csv").write_text(
        "date,entry,Zoe,Zoë,Mark,Pam\n2026-01-03,game,x,x,x,x\n,hand,out,101,101,101"
    )
    import_file(tmp_path / "a.csv", is_paid=False)
    assert (debts()["Zoe"], debts()["Zoë"]) == (150, -50)


@pytest.mark.parametrize("url", ["/members/", "/ledger/", "/records/"])
def test_names_sort_whatever_their_case_and_accents(member, url):
    Table(["Zoë", "bob", "Émile", "Pam"]).win("Pam").close()
    text = Page(member, f"{url}?sort=name").soup.select_one("tbody").text
    assert sorted(["Zoë", "bob", "Émile", "Pam"], key=text.index) == ["bob", "Émile", "Pam", "Zoë"]


def test_a_note_is_found_without_its_accents(member):
    Table().deal().enter(PlayKind.NOTE, note="José’s éclairs")
    assert member.get("/nights/?q=jose's").context["page"].paginator.count == 1
