"""Scattered sheets end no membership, and make no streak."""

from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from clubsite.common.files import spreadsheets
from games.records import hall
from games.services import nights
from games.sheets import exporting
from members.models import Night
from members.queries.directory import Directory
from tests.support.helpers import (
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    import_file,
    person,
    standing,
    today,
)
from tests.support.pages import Page
from tests.support.paper import typed

HEAD = "date,Joey,Artie,Mark,Pam,Mike Blom\n"


def sheets(days):
    """Joey wins every night, and Mike Blom comes only to the first."""
    return HEAD + "".join(f"{day},won,0,0,0,{'' if at else 0}\n" for at, day in enumerate(days))


SCATTERED = [date(year, 6, 1) for year in (1994, 1997, 2001, 2005, 2009, 2012)]
WEEKLY = [date(1994, 6, 1) + timedelta(weeks=week) for week in range(6)]


@pytest.fixture
def load(club, tmp_path):
    def write_and_import(days, **options):
        (path := tmp_path / "sheet").write_text(sheets(days))
        return import_file(path, **options)

    return write_and_import


def streaks():
    return [record.value for record in hall.streaks(Directory())]


def gaps():
    return list(Night.objects.counted().filter(follows_gap=True).values_list("date", flat=True))


def test_scattered_sheets_lapse_nobody_and_make_no_streak(load):
    Table().win("Joey").close()
    load(SCATTERED)
    assert standing("Mike Blom").status == "secondary" and streaks() == ["1 game", "1 night"]
    assert gaps() == [*SCATTERED[1:], today()]
    assert_books_agree()


@pytest.mark.parametrize(
    ("days", "completeness", "status", "run"),
    [
        (WEEKLY, "usual", "lapsed", 6),
        (WEEKLY, "scattered", "secondary", 1),
        (SCATTERED, "whole", "lapsed", 6),
    ],
)
def test_the_answer_about_completeness_decides(load, days, completeness, status, run):
    load(days, completeness=completeness)
    assert (standing("Mike Blom").status, standing("Joey").longest_run) == (status, run)


def test_later_sheets_fill_a_gap_in_and_live_nights_have_none(load):
    load([date(1994, 1, 1), date(1994, 3, 1)])
    assert gaps() == [date(1994, 3, 1)]
    load([date(1994, 2, 1)])
    assert gaps() == [] and streaks() == ["3 games", "3 nights"]
    for back in (400, 0):
        Table(day=today() - timedelta(back)).close()
    assert gaps() == [today() - timedelta(400)]


def test_the_preview_asks_and_shows_the_roster(secretary):
    def preview(days):
        upload = SimpleUploadedFile("sheet.csv", sheets(days).encode())
        return Page(secretary, "/import/").tap("Preview", file=upload)

    assert preview(SCATTERED).value("completeness") == ["usual"]
    page = preview(WEEKLY)
    assert (
        page.value("completeness") == []
        and "45 days apart Mike Blom lapses on July 6, 1994." in page
    )
    assert "missing around them Today's roster stays as it is." in page


def test_a_copied_sheet_that_would_end_a_membership_asks_first(load, member):
    load(WEEKLY[:5])
    asked = Page(member, "/shoebox/sheet/").tap("Save and", sheet=typed("1994-07-06", "won,0,0,0"))
    assert "Mike Blom lapses on July 6, 1994." in asked and Night.objects.count() == 5
    asked.tap("Save and", completeness="scattered")
    assert standing("Mike Blom").is_member and Night.objects.count() == 6


def test_the_grid_shows_and_edits_gaps(secretary):
    nights.add_past_nights(WHO, WEEKLY[:2], today(), [person(name) for name in ORIGINALS])
    page = Page(secretary, "/members/attendance/").tap("Mark a gap")
    assert "Nights are missing before Jun 8" in page and standing("Joey").attended_in_a_row == 1
    page = page.tap("Remove")
    assert standing("Joey").attended_in_a_row == 2
    page.tap("Undo")
    assert gaps() == [WEEKLY[1]]
    assert_books_agree()


def test_removing_a_gap_says_who_lapses_and_undo_leaves_it_to_the_dates(load, secretary):
    load([*WEEKLY[:3], *(day + timedelta(days=60) for day in WEEKLY[3:])])
    page = Page(secretary, "/members/attendance/").tap("Remove")
    assert "Mike Blom lapses on September 4, 1994." in page
    page.tap("Undo")
    assert len(gaps()) == 1 and standing("Mike Blom").is_member
    load([date(1994, 7, 20)])
    assert gaps() == []


def test_export_keeps_the_gaps_around_the_oldest_and_latest_nights(load, tmp_path):
    with transaction.atomic():
        load(WEEKLY[1:3], completeness="scattered")
        with (path := tmp_path / "out.csv").open("wb") as file:
            spreadsheets.write(file, exporting.sheet_rows(Night.objects.counted()), "csv")
        transaction.set_rollback(True)
    import_file(path)
    load([WEEKLY[0], WEEKLY[3]])
    assert gaps() == WEEKLY[1:4]
