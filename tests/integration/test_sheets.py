import codecs
import csv
import io
import json
import re
import zipfile
from datetime import date, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from openpyxl import Workbook, load_workbook

from clubsite.common.dates import AmbiguousDates, read_dates
from clubsite.common.files import spreadsheets
from clubsite.common.refusal import Refusal
from clubsite.setup.founding import found_club
from games.engine.scoring import PlayKind
from games.records import reports
from games.services import nights, table
from games.sheets import exporting, limits
from games.sheets.importing import BadSheets
from ledger.models import Transfer
from members.models import Night, Person
from members.services import people
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    debts,
    import_file,
    person,
    propose,
    text_of,
    today,
)

CLEAN = (EXAMPLES / "nights.csv").read_text()
EXPECTED = json.loads((EXAMPLES / "nights.json").read_text())
HEAD = "date,entry,Joey,Artie,Mark,Pam,note\n"


@pytest.fixture
def load(club, tmp_path):
    def write_and_import(data, **options):
        path = tmp_path / "sheet"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return import_file(path, **options)

    return write_and_import


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def typed_cells():
    for row in csv.reader(io.StringIO(CLEAN)):
        yield [
            datetime.fromisoformat(c) if c[4:5] == "-" else float(c) if c.isdigit() else c or None
            for c in row
        ]


def dated(layout):
    return re.sub(
        r"(?m)^\d{4}-\d\d-\d\d", lambda day: f'"{date.fromisoformat(day[0]):{layout}}"', CLEAN
    )


SAVED_AS = {
    "clean": lambda: CLEAN,
    "bom and crlf": lambda: codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
    "unicode text": lambda: CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": lambda: "sep=;\n" + CLEAN.replace(",", ";"),
    "shouting, with spaces": lambda: CLEAN.upper().replace(",", " , "),
    "title and empty rows": lambda: "UNO, the old box\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "ditto dates": lambda: re.sub(r"(?m)^[-\d]+,(hand|buy-in)", r",\1", CLEAN),
    "spelled dates": lambda: dated("%A, %B %d, %Y"),
    "other spellings": lambda: CLEAN.replace("buy-in", "Buy in").replace(",77,", ",7+20+50,"),
    "a column of remarks": lambda: CLEAN.replace(",note", ",Remarks"),
    "dashes for those who are out": lambda: re.sub(r"(?m)^(.*,hand,.*?),,", r"\1,–,", CLEAN),
    "LibreOffice": lambda: (EXAMPLES / "nights.ods").read_bytes(),
    "old Excel": lambda: (EXAMPLES / "nights.xls").read_bytes(),
    "workbook": lambda: workbook(typed_cells()),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_worked_nights_however_they_were_saved(load, form):
    load(SAVED_AS[form]())
    assert list(reports.nights()) == EXPECTED
    assert (Person.objects.count(), debts()) == (6, {})
    assert_books_agree()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_accents_survive_each_of_excels_encodings(load, encoding):
    load(CLEAN.replace("Mike Blom", "Zoë O’Neil").encode(encoding))
    assert "Zoë O’Neil" in reports.members(today())


def test_dates_that_read_two_ways_are_asked_about(load):
    with pytest.raises(AmbiguousDates, match="June 2, 1990 or February 6, 1990"):
        load(dated("%m/%d/%Y"))
    load(dated("%d.%m.%y"), order="dmy")
    assert list(reports.nights()) == EXPECTED


def test_clear_dates_decide_the_order_and_a_partial_date_is_none():
    assert read_dates(["1/2/99", "25/12/88", "13/1/89"], None)["1/2/99"] == date(1999, 2, 1)
    assert read_dates(["3/3/99", "46025", "June 1990", "June 2", "2026-13-01", "260103"], None) == {
        "3/3/99": date(1999, 3, 3),
        "46025": date(2026, 1, 3),
        "June 1990": None,
        "June 2": None,
        "2026-13-01": None,
        "260103": None,
    }


def test_all_errors_come_at_once_and_nothing_is_stored(load):
    rows = [
        "2026-01-01,game,x,x,x,x,\n,hand,out,101,101,101,",
        "1990-01-01,game,x,x,x,x,\n,four zeros,x,,,,",
        "2026-01-02,game,x,x,x,x,\n,hand,out,ten,-1,5,\n,game,x,x,x,,",
        "2026-01-03,game,x,x,x,x,\n,hand,out,,1,5,\n,game,x,x,x,x,\n,hnad,,,,,",
        "2026-01-04,game,x,x,x,x,\n,hand,out,1,1,1,",
        "1983-01-01,present,x,,,,\nsoon,present,x,,,,\n2026-01-01,present,x,,,,",
    ]
    with pytest.raises(BadSheets) as raised:
        load(HEAD.replace("Pam", "Zoë") + "\n".join(rows))
    assert [problem[:2] for problem in raised.value.problems] == [
        *[(5, "Joey"), (7, "Artie"), (7, "Mark"), (8, ""), (10, "Artie"), (12, "")],
        *[(13, "Joey, Artie, Mark, Zoë"), (15, ""), (16, ""), (17, "")],
    ]
    assert (Night.objects.count(), Person.objects.count()) == (0, 6)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "No header"),
        (bytes(range(256)), "No header"),
        (HEAD, "no nights"),
        (b"PK\x03\x04 and so on", "damaged"),
        (b"\xd0\xcf\x11\xe0", "has a password"),
        (HEAD.replace("Mark", "pam"), "two columns"),
        (HEAD + '2026-01-01,present,x,,,,"Oops\n2026-01-02,present,x,,,,\n', "never closes"),
        (HEAD + "2026-01-01,present,x,,,,Late, again\n", "column 8, which has no heading"),
        (HEAD + "2026-01-01,rules,,,,,buy_in_cents=-1\n", "not an amount"),
        (HEAD + "2026-01-01,rules,,,,,buy_in_cents=20\n", "No game follows"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(load, data, message):
    with pytest.raises(Refusal, match=message):
        load(data)


def test_a_file_past_the_limits_is_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", " " * 1_000_001)
    for data, message in (
        (b" " * 1_000_001, "over the limit"),
        (packed.getvalue(), "unpacks to more"),
    ):
        with pytest.raises(Refusal, match=message):
            load(data)


def test_importing_twice_changes_nothing(load):
    load(CLEAN, is_paid=False)
    before = list(Transfer.objects.values()), debts()
    assert load(CLEAN).counts == {"new": 0, "same": 3, "differs": 0}
    assert (list(Transfer.objects.values()), debts()) == before
    assert debts()["Joey"] == 255 - 95 + 630


def test_a_night_that_differs_needs_replace_and_then_owes_the_difference(load):
    load(CLEAN)
    changed = CLEAN.replace("hand,10,20,30,out", "hand,0,20,30,out")
    with pytest.raises(BadSheets, match="January 3, 2026 is already stored, and differs"):
        load(changed)
    load(changed, replace=True)
    assert debts() == {"Joey": 10, "Pam": -10}
    assert_books_agree()


@pytest.mark.parametrize("kind", spreadsheets.FORMATS)
def test_an_export_gives_a_new_club_the_same_nights(empty, tmp_path, kind):
    def everything():
        return list(reports.nights()), list(exporting.sheet_rows(Night.objects.counted()))

    path, names = tmp_path / "export", [*ORIGINALS, "=Zoë, “Z”", "Desert Joe"]
    with transaction.atomic():
        found_club(WHO, is_blank=False)
        import_file(EXAMPLES / "nights.csv")
        at = Table(names, today() - timedelta(2)).win("Pam", is_first=True)
        at.vote(
            propose(rule_values={"ante_cents": 40, "sweep_cents": 50, "misses_allowed": 2}),
            [*ORIGINALS, "Desert Joe"],
        )
        at.deal().hand("Pam", 101, 5, 5, 5, 101, note="+1 for style\nand a second line")
        at.enter(PlayKind.SITS_OUT, "Joey").enter(PlayKind.BUY_IN, "Desert Joe", note="'=quoted")
        at.enter(PlayKind.FOUR_ZEROS, "Pam", note="@home").enter(PlayKind.NOTE, note="-007")
        nights.set_note(WHO, at.night, "#N/A")
        table.arrive(WHO, at.night, [person("Mike Blom")], to_play=False)
        at.close()
        people.excuse(WHO, person("Mark"), today() - timedelta(1), today() - timedelta(1), "Flu")
        nights.add_past_nights(WHO, [today() - timedelta(1)], today(), [person("Pam")])
        with path.open("wb") as file:
            spreadsheets.write(file, exporting.sheet_rows(Night.objects.counted()), kind)
        before = everything(), reports.members(today())
        assert import_file(path).counts == {"new": 0, "same": 5, "differs": 0}
        transaction.set_rollback(True)
    found_club(WHO, is_blank=False)
    import_file(path)
    assert (everything(), reports.members(today())) == before
    assert_books_agree()


@pytest.mark.parametrize(
    "url",
    [
        "/members/",
        "/ledger/",
        "/ledger/transfers/",
        "/records/",
        "/nights/",
        "/members/attendance/",
        "/records/players/1/",
    ],
)
def test_in_every_export_a_formula_stays_text(member, url):
    Table([*ORIGINALS, "=1+Zoë"]).win("=1+Zoë").close()
    url = url.replace("/1/", f"/{person('Pam')}/")
    as_csv, as_xlsx = (
        member.get(f"{url}?of=rivals&export={kind}").getvalue() for kind in spreadsheets.FORMATS
    )
    assert as_csv.startswith(codecs.BOM_UTF8)
    assert "'=1+Zoë" in {cell for row in csv.reader(io.StringIO(as_csv.decode())) for cell in row}
    found = [
        cell
        for row in load_workbook(io.BytesIO(as_xlsx)).active
        for cell in row
        if cell.value == "=1+Zoë"
    ]
    assert {cell.data_type for cell in found} == {"s"}


@pytest.mark.parametrize("kind", spreadsheets.FORMATS)
def test_the_template_imports(member, load, kind):
    assert load(member.get(f"/export/template.{kind}").getvalue()).counts["new"] == 1


def test_the_preview_stores_nothing_and_warns(secretary):
    absences = "".join(f"2026-02-0{day},present,x,x,,x,x,\n" for day in range(1, 6))
    data = (CLEAN + absences).replace("Mike Blom,", "Mike Bloom,").encode()
    page = text_of(
        secretary.post("/import/", {"file": SimpleUploadedFile("a.csv", data)}, follow=True)
    )
    assert "Saturday, June 2, 1990 Winners: Joey, Joey Joey +$2.55" in page
    assert "Mike Bloom will be a new guest. Did you mean Mike Blom?" in page
    assert "Mark lapses on February 5, 2026" in page
    assert (Night.objects.count(), Person.objects.count()) == (0, 6)


@pytest.mark.parametrize("url", ["/export/sheets.xlsx", "/ledger/transfers/?export=xlsx"])
def test_more_rows_than_excel_holds_are_refused(member, load, monkeypatch, url):
    load(CLEAN)
    monkeypatch.setattr(spreadsheets, "XLSX_ROWS", 20)
    assert "Export a CSV file instead" in text_of(member.get(url))
