"""The copying grid's server side, its photos, and the strip of years."""

import io
import json

import pillow_heif
import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import ExifTags, Image

from clubsite.common.files import pictures
from games.models import Photo, TablePass
from games.records import reports
from members.models import Night, Person
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    Table,
    assert_books_agree,
    debts,
    import_file,
    person,
)
from tests.support.pages import Page
from tests.support.paper import picture, typed

DAY = "March 14, 1998"
ROWS = ("0,23,50,7", "31,23,76,35", "40,68,112/68,35", "40,90,68,61", "58,09,68,80")


def read(client, sheet):
    return client.post("/shoebox/read/", {"sheet": sheet}).json()


def save(client, sheet, url="/shoebox/sheet/", **fields):
    return Page(client, url).tap("Save", sheet=sheet, **fields)


def in_grid(page):
    return json.loads(page.soup.select_one("#start").text)


def test_each_row_is_answered_and_nothing_is_stored(member):
    answer = read(member, typed(DAY, *ROWS, names=["joey", "Artie", "Mark", "Pamm"]))
    rows, (game,) = answer["rows"], answer["games"]
    assert answer["day"] == "Saturday, March 14, 1998" and rows["0"]["says"] == "Joey went out."
    assert rows["2"]["says"] == "Pamm went out. Mark bought in, 15¢." and rows["3"]["ask"] == [0, 2]
    assert rows["4"] == {
        "says": "Artie's total fell from 90.",
        "state": "slip",
        "cells": {"1": "slip"},
    }
    assert game["has_slip"] and game["may_have_won"] == [0, 1, 2, 3]
    assert answer["notices"] == ["Pamm will be a new guest. Did you mean Pam?"]
    assert (Night.objects.count(), Person.objects.count()) == (0, 6)


def test_a_row_is_read_under_the_rules_of_its_day(member):
    says = [
        read(member, typed(day, "four zeros,0,0,0"))["rows"]["0"]["says"]
        for day in ("1991-03-08", "1991-03-09")
    ]
    assert "cannot win with four zeros" in says[0] and "Joey wins $1.00" in says[1]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (typed(DAY, *ROWS), "Row 5, Artie: Artie's total fell"),
        (typed(DAY, *ROWS[:2]), "never ends"),
        (typed(DAY), "nothing on the sheet"),
        (typed("2099-01-01", "won,0,0,0"), "has not come yet"),
        (typed(DAY, "won,0,0,0", names=["Pam", "pam", "Lou", "Dot"]), "Pam heads two columns"),
        (typed(DAY, "won,0,0,0,0"), "Column 5 has no name"),
        (typed(DAY, "won,0,0,0", money=["3", "-1"]), "$2.00 more is won than lost"),
        ('{"names": 7}', "Reload it"),
    ],
)
def test_a_sheet_that_cannot_be_saved_says_why_and_is_kept(member, sheet, words):
    page = save(member, sheet)
    assert words in page and json.loads(page.value("sheet")[0]) == json.loads(sheet)
    assert (Night.objects.count(), Person.objects.count()) == (0, 6)


def test_a_copy_is_paid_unless_said_otherwise_and_can_be_undone(member):
    page = save(member, typed(DAY, "won,0,0,0", names=[*ORIGINALS, "Lou"]), unpaid="on")
    assert debts()["Joey"] == 150 and Night.objects.get().attendance.count() == 5
    page.tap("Undo")
    assert debts() == {} and not Night.objects.counted().exists()
    save(member, typed(DAY, "won,0,0,0"))
    assert debts() == {} and len(list(reports.nights())) == 1
    assert_books_agree()


@pytest.mark.parametrize("name", ["totals.csv", "nights.csv"])
def test_a_copied_night_reopens_and_saves_unchanged(secretary, name):
    import_file(EXAMPLES / name)
    before = list(reports.nights())
    for night in Night.objects.counted():
        page = Page(secretary, night.get_absolute_url()).follow("Open it in the copying grid")
        assert "Copied the sheet" in page.tap("Save the night", sheet=json.dumps(in_grid(page)))
    assert list(reports.nights()) == before and debts() == {}
    assert_books_agree()


@pytest.mark.parametrize(("fields", "owed"), [({}, 20), ({"was_miscopied": "on"}, None)])
def test_saying_who_went_out_later_pays_that_hands_dimes(secretary, fields, owed):
    import_file(EXAMPLES / "totals.csv")
    page = Page(secretary, "/nights/1998-03-14/copy/")
    sheet = json.dumps(in_grid(page)).replace("12?", "12*")
    page = page.tap("Save the night", sheet=sheet, **fields)
    if owed:
        assert "the difference will be owed" in page and debts() == {}
        page.confirm("Save the night")
    assert next(reports.nights())["net_cents"]["Joey"] == -90 and debts().get("Joey") == owed


def test_a_reopened_night_can_be_given_its_right_date(secretary):
    save(secretary, typed(DAY, "won,0,0,0"))
    secretary.post("/photos/", {"photos": picture(), "of": Night.objects.get().id})
    save(secretary, typed("March 14, 1989", "won,0,0,0"), "/nights/1998-03-14/copy/")
    (night,) = Night.objects.counted()
    assert (night.date.year, night.photos.count(), debts()) == (1989, 1, {})
    assert next(reports.nights())["games"][0]["kitty_cents"] == 100
    assert_books_agree()


def test_a_night_on_record_is_replaced_only_by_a_secretary_who_says_so(member, secretary):
    day = str(Table().win("Pam").close().night.date)
    assert "only the secretary" in save(member, typed(day, "won,0,0,0"))
    asked = save(secretary, typed(day, "won,0,0,0"))
    assert "was scored live" in asked and next(reports.nights())["games"][0]["winner"] == "Pam"
    asked.confirm("Save")
    assert next(reports.nights())["games"][0]["winner"] == "Joey"


def test_a_game_that_never_ends_is_not_swallowed_by_the_next(member):
    rows = ("0,10,20,30", "0,50,40,50", "5,0,7,8", "105,0,107,108")
    assert read(member, typed(DAY, *rows))["rows"]["2"]["won_before"] == [0, 1, 2, 3]
    assert "Left out" in read(member, typed(DAY, *rows, "stands,,,"))["rows"]["3"]["says"]


def test_a_slip_mended_after_the_game_was_let_stand_starts_no_game(member):
    answer = read(member, typed(DAY, "0,10,20,30", "0,110,120,130", ",stands,,"))
    assert len(answer["games"]) == 1 and "Joey +$" in answer["total"]


def test_a_night_of_money_alone_says_so(member):
    save(member, typed(DAY, money=["1", "-1"]))
    assert "The sheet gives this night's money" in Page(member, "/nights/1998-03-14/")


def test_money_that_looks_like_cents_is_queried(member):
    sheet = typed(DAY, "won,0,0,0", money=["350", "-100", "-125", "-125"])
    assert "$350.00 is a lot" in save(member, sheet) and not Night.objects.exists()


def test_filling_in_totals_starts_clear_and_queries_other_winners(secretary):
    save(secretary, typed(DAY, "won,0,0,0", "0,won,0,0"))
    page = Page(secretary, "/nights/1998-03-14/copy/?totals")
    assert in_grid(page)["rows"] == [] and in_grid(page)["names"] == list(ORIGINALS)
    asked = page.tap("Save the night", sheet=typed(DAY, "0,101,101,101"))
    assert "winners on record are Joey and Artie" in asked
    assert len(next(reports.nights())["games"]) == 2


def test_the_strip_tells_sheets_from_results(member):
    save(member, typed(DAY, "0,101,101,101"))
    save(member, typed("1999-01-02", "won,0,0,0"))
    save(member, typed("2000-01-01", money=["1", "-1"]))
    page = Page(member, "/shoebox/")
    assert "1984 nothing" in page and "1998 1 sheet 1999 results 2000 results 2001 nothing" in page


def add(client, *files, **fields):
    return Page(client, "/", client.post("/photos/", {"photos": files, **fields}, follow=True))


def kept(client, photo, part=""):
    answer = client.get(f"/photos/{part}{photo.digest}.jpg")
    return Image.open(io.BytesIO(b"".join(answer.streaming_content)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF"])
def test_a_photo_is_turned_upright_shrunk_and_stripped(member, kind):
    pillow_heif.register_heif_opener()
    details = Image.Exif()
    details[ExifTags.Base.Orientation] = 6
    details.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    size, expected = ((600, 300), (300, 600)) if kind == "HEIF" else ((3000, 1500), (1250, 2500))
    add(member, picture(size, kind, exif=details.tobytes()))
    photo = kept(member, Photo.objects.get())
    assert (photo.format, photo.size, dict(photo.getexif())) == ("JPEG", expected, {})
    assert kept(member, Photo.objects.get(), "small/").size == (200, 400)


def test_what_is_no_picture_or_too_large_is_refused_and_the_rest_kept(member, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 100_000)
    # WeasyPrint switches this on. The server prints in another process, and a test does not.
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", False)
    page = add(
        member,
        SimpleUploadedFile("a.jpg", b"<svg></svg>"),
        SimpleUploadedFile("cut.jpg", picture((900, 900)).read()[:900]),
        SimpleUploadedFile("long.jpg", bytes(100_001)),
        picture((10_001, 10_000), "PNG", 0, "1"),
        picture((9000, 2), "PNG"),
        picture(),
        picture(),
    )
    assert "times as long as it is wide" in page
    assert page.text.count("not a JPEG, PNG or HEIC") == 2 and "100 megapixels" in page
    assert "“long.jpg” was not added. It is over the limit" in page and "Added 1 photo." in page
    assert "here already" in add(member, picture()) and Photo.objects.count() == 1


def test_a_photo_waits_beside_the_grid_and_only_members_see_it(member):
    at = Table()
    add(member, picture())
    page = Page(member, "/shoebox/sheet/")
    add(member, picture(colour="blue"))
    page.tap("Save and", sheet=typed(DAY, "won,0,0,0"))
    night_page = Page(member, "/nights/1998-03-14/")
    (image,) = night_page.soup.select(".thumbnails img")
    guest = Client()
    guest.post(f"/join/{TablePass.objects.get().token}/", {"person": person("Mark")})
    assert guest.get(image["src"]).status_code == 403 and "Photos" not in Page(
        guest, f"{at.url}sheet/"
    )
    removed = night_page.tap("Remove")
    assert member.get(image["src"]).status_code == 404
    assert removed.tap("Undo").soup.select(".thumbnails img")


def test_a_waiting_photo_stays_with_its_own_browser(member):
    add(member, picture())
    phone = Client()
    phone.force_login(get_user(member))
    assert Page(member, "/shoebox/sheet/").value("photo")
    assert not Page(phone, "/shoebox/sheet/").value("photo")
