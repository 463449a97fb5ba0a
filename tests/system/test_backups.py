import json
import os
import sqlite3
import stat
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest

from clubsite.backup import retention
from clubsite.backup.retention import Kept, surplus
from clubsite.common.models import Club
from tests.support.helpers import EXAMPLES, text_of
from tests.support.paper import picture
from tests.support.running import Client, Home

RELEASED = sorted(EXAMPLES.glob("*.unoclub"))

NIGHTS = json.loads((EXAMPLES / "nights.json").read_text())


def repacked(source, target, *, manifest=None, sql=None):
    scratch = target.with_suffix(".sqlite3")
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        scratch.write_bytes(old.read("club.sqlite3"))
        with closing(sqlite3.connect(scratch)) as database:
            database.executescript(sql or "")
        new.writestr("unoclub.json", json.dumps(manifest) if manifest else old.read("unoclub.json"))
        new.write(scratch, "club.sqlite3")
    return target


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.parametrize("backup", RELEASED, ids=lambda path: path.stem)
def test_each_releases_backup_opens_whole_on_a_new_computer(home, backup):
    server = home.serve()
    client = Client(server.port)
    client.get(server.first_path)
    assert client.upload(f"{server.first_path}restore/", backup.read_bytes()).status == 302
    client.sign_in()
    assert json.loads(client.get("/club/reports/nights.json").text)[:3] == NIGHTS
    assert "A buy-in costs 20¢" in client.get("/constitution/").text
    assert "Zoë pays Pam" in client.get("/ledger/").text
    assert "agree" in home.run("check_books")


def test_a_backup_taken_while_serving_has_no_secrets_and_moves_the_club(home, tmp_path):
    client = home.serve().set_up()
    shown = client.post("/club/accounts/", {"name": "Artie"}).headers["Location"]
    link = client.get(shown).find(r"(/welcome/[\w-]+/)")
    preview = client.upload("/import/", (EXAMPLES / "nights.csv").read_bytes()).headers["Location"]
    progress = client.post(preview).headers["Location"]
    wait_for(lambda: client.get(progress).status == 302)
    client.post("/nights/new/", {"date": "2026-02-01", "present": [1, 2, 3, 4]})
    code = client.get("/nights/2026-02-01/phones/", Host=os.uname().nodename).find(
        r"/join/([\w-]+)/"
    )
    file = tmp_path / "club.unoclub"
    home.run("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with zipfile.ZipFile(file) as archive:
        contents = b"".join(map(archive.read, archive.namelist()))
    for secret in (
        client.cookies["unoclub_session"],
        (home.folder / "secret-key").read_text(),
        code,
    ):
        assert secret.encode() not in contents

    client.post("/nights/2026-02-01/close/")
    wait_for(lambda: list(home.folder.glob("backups/*-night.unoclub")))
    with Home(tmp_path / "other", sqlite=True) as other:
        other.run("restore", file)
        assert other.run("report", "nights", "--json") == home.run("report", "nights", "--json")
        other.run("backup", file)
    assert "before-restore" in home.run("restore", file)
    assert [client.get(url).status for url in ("/", link)] == [302, 422]
    assert client.sign_in().post("/nights/2026-02-01/deal/", {"number": 1}).status == 302
    assert client.get("/club/backup/").body.startswith(b"PK")
    assert "agree" in home.run("check_books")


def test_a_bad_file_is_refused_with_nothing_touched(home, tmp_path):
    good = RELEASED[-1].read_bytes()
    (tmp_path / "cut").write_bytes(good[: len(good) // 2])
    (tmp_path / "flipped").write_bytes(good[:5000] + bytes(50) + good[5050:])
    future = (
        "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999', '2099-01-01')"
    )
    home.run("init", "--blank")
    for file, message in [
        (EXAMPLES / "nights.csv", "not a unoclub backup"),
        (tmp_path / "cut", "damaged"),
        (tmp_path / "flipped", "damaged"),
        (repacked(RELEASED[-1], tmp_path / "orphans", sql="DELETE FROM members_person"), "damaged"),
        (repacked(RELEASED[-1], tmp_path / "format", manifest={"format": 3}), "newer release"),
        (repacked(RELEASED[-1], tmp_path / "schema", sql=future), "newer release"),
    ]:
        assert message in home.refused("restore", file)
    assert "left alone" in home.refused("backup", home.folder / "secret-key")
    assert home.run("report", "members", "--json") == "{}\n"
    assert not (home.folder / "backups").exists()


def test_an_older_database_is_backed_up_then_migrated_and_that_backup_restores(home):
    home.run("restore", RELEASED[-1])
    home.run("migrate", "sessions", "zero")
    assert "A backup is in" in home.attempt("check_books").stderr
    (older,) = home.folder.glob("backups/*-before-upgrade.unoclub")
    home.run("restore", older)
    assert json.loads(home.run("report", "nights", "--json"))[:3] == NIGHTS


def test_a_ruined_database_is_set_aside_by_a_restore(tmp_path):
    with Home(tmp_path / "data", sqlite=True) as home:
        home.folder.mkdir()
        (home.folder / "club.sqlite3").write_bytes(b"ruined" * 1000)
        assert "could not be used" in home.refused("check_books")
        assert "damaged-" in home.run("restore", RELEASED[-1])
        assert "agree" in home.run("check_books")


def test_old_backups_thin_out_to_months_and_years():
    start = datetime(2020, 1, 4, tzinfo=UTC)
    made = [Kept(week, start + timedelta(weeks=week), "night", "") for week in range(260)]
    kept = sorted(set(made) - surplus(made))
    assert [str(backup.made_at.date()) for backup in kept[:5]] == [
        "2020-12-26",
        "2021-12-25",
        "2022-12-31",
        "2023-12-30",
        "2024-01-27",
    ]
    assert kept[-10:] == made[-10:] and len(kept) == 23


def test_a_backup_made_with_the_clock_set_back_is_the_newest(club, monkeypatch):
    monkeypatch.setattr("clubsite.backup.snapshot.snapshot", lambda path: path.touch())
    retention.folder().mkdir()
    for month in range(1, 13):
        for day in (1, 2):
            for year in (2001, 2026):
                (
                    retention.folder() / f"{year}-{month:02}-0{day}-200000000000-night.unoclub"
                ).touch()
    with mock.patch("django.utils.timezone.now", return_value=datetime(2001, 1, 1, tzinfo=UTC)):
        assert retention.back_up("night").exists() and retention.kept()[0].made_at.year == 2001


def test_a_backups_time_is_shown_in_the_clubs_zone(secretary):
    Club.objects.update(time_zone="America/Los_Angeles")
    retention.folder().mkdir()
    (retention.folder() / "2026-01-04-060000000000-night.unoclub").touch()
    assert "newest from January 3, 2026, 10:00 p.m." in text_of(secretary.get("/club/"))


def test_a_failed_backup_shows_on_every_page_through_a_restart_until_one_succeeds(home):
    server = home.serve()
    client = server.set_up()
    (home.folder / "backups").write_text("in the way")
    client.post("/nights/new/", {"date": "2026-02-01", "present": [1, 2, 3, 4]})
    client.post("/nights/2026-02-01/close/")
    wait_for(lambda: "automatic backup failed" in client.get("/ledger/").text)
    server.stop()
    client = Client(home.serve().port, client.cookies)
    wait_for(lambda: "automatic backup failed" in client.get("/members/").text)
    (home.folder / "backups").unlink()
    client.post("/club/backup/retry/")
    assert "backup failed" not in client.get("/club/").text and any(home.folder.glob("backups/*"))


def test_a_damaged_database_is_not_set_aside_under_a_running_server(tmp_path):
    with Home(tmp_path / "data", sqlite=True) as home:
        home.run("restore", RELEASED[-1])
        with closing(sqlite3.connect(home.folder / "club.sqlite3")) as database:
            find = "SELECT rootpage FROM sqlite_master WHERE name = 'games_feat'"
            (page,) = database.execute(find).fetchone()
        with (home.folder / "club.sqlite3").open("r+b") as file:
            file.seek((page - 1) * 4096), file.write(b"ruined" * 100)
        server = home.serve()
        assert "database is damaged" in Client(server.port).sign_in().get("/records/hall/").text
        assert "Stop it before" in home.refused("restore", RELEASED[-1])
        server.stop()
        assert "damaged-" in home.run("restore", RELEASED[-1])


def test_an_oversized_upload_gets_a_page_of_our_own(home):
    answer = (
        home.serve()
        .set_up()
        .request("POST", "/club/restore/", headers={"Content-Length": 2 * 10**9})
    )
    assert (answer.status, "files of up to 1,000 MB" in answer.text) == (413, True)


def test_backups_hold_photos_and_the_automatic_ones_share_them(home, tmp_path):
    client = home.serve().set_up()
    client.upload("/photos/", picture().read(), "photos")
    (photo,) = home.folder.glob("photos/*.jpg")
    for day in ("2026-02-01", "2026-02-08"):
        client.post("/nights/new/", {"date": day, "present": [1, 2, 3, 4]})
        client.post(f"/nights/{day}/close/")
    wait_for(lambda: len(list(home.folder.glob("backups/*.unoclub"))) == 2)
    automatic = max(home.folder.glob("backups/*.unoclub"))
    assert [path.name for path in home.folder.glob("backups/photos/*")] == [photo.name]
    assert zipfile.ZipFile(automatic).namelist() == ["unoclub.json", "club.sqlite3"]
    home.run("backup", whole := tmp_path / "whole.unoclub")
    (alone := tmp_path / "alone.unoclub").write_bytes(automatic.read_bytes())
    for file, is_found in ((whole, True), (automatic, True), (alone, False)):
        with Home(tmp_path / f"for-{file.name}", sqlite=True) as other:
            warning = other.attempt("restore", file).stderr
            assert (other.folder / "photos" / photo.name).exists() == is_found
            assert ("1 photo could not be found" in warning) != is_found
    photo.unlink()
    assert "1 photo could not be found" in home.attempt("backup", whole).stderr
    assert "(night)" in client.get("/club/restore/").text
    client.post("/club/restore/", {"kept": automatic.name})
    assert photo.exists()
