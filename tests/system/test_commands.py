"""The real command, in a process of its own."""

import json
import os
import stat

from clubsite.server import serving
from tests.support.helpers import EXAMPLES, pdf_text
from tests.support.running import PASSWORD, Client, Home

EXPECTED = (EXAMPLES / "nights.json").read_text()


def test_from_init_to_reports_and_paper(home, tmp_path):
    assert "no club" in home.refused("report", "nights")
    assert not home.folder.exists()
    home.run("init")
    assert "already a club" in home.refused("init", "--blank")
    assert "No such file" in home.refused("import_sheets", tmp_path / "missing.csv")
    assert home.run("import_sheets", EXAMPLES / "nights.csv", "--dry-run") == EXPECTED
    home.run("import_sheets", EXAMPLES / "nights.csv")
    assert "3 nights" in home.run("rebuild")
    assert home.run("report", "nights", "--json") == EXPECTED
    assert "Joey +$6.30" in home.run("report", "nights")
    assert (
        json.loads(home.run("report", "members", "--on", "1990-06-02", "--json"))["Mike Blom"][
            "attended_in_a_row"
        ]
        == 0
    )
    home.run("pdf", "night", "-o", tmp_path / "night.pdf")
    assert "Joey won every game" in pdf_text((tmp_path / "night.pdf").read_bytes())
    assert "no night on" in home.refused(
        "pdf", "night", "--on", "2001-01-01", "-o", tmp_path / "x.pdf"
    )
    home.run("export_sheets", tmp_path / "all.xlsx")
    assert "3 already stored" in home.run("import_sheets", tmp_path / "all.xlsx")
    assert "agree" in home.run("check_books")
    for path in (home.folder, home.folder / "secret-key"):
        assert os.name != "posix" or not stat.S_IMODE(path.stat().st_mode) & 0o077


def test_the_demo_never_opens_a_real_club(tmp_path):
    with Home(tmp_path / "real", sqlite=True) as home:
        home.run("init")
        before = (home.folder / "club.sqlite3").read_bytes()
        assert "unoclub-demo" in home.run("demo", "--nights", 3)
        server = home.serve("--demo")
        client = Client(server.port)
        assert client.get(server.first_path).status == 302
        assert "every person and night is invented" in client.get("/ledger/").text
        assert (home.folder / "club.sqlite3").read_bytes() == before


def test_the_demo_fills_an_empty_data_folder_the_same_way_each_time(tmp_path):
    reports = []
    for name in "ab":
        with Home(tmp_path / name, sqlite=True) as home:
            home.run("demo", "--nights", 20, "--seed", 7)
            reports.append(json.loads(home.run("report", "nights", "--json")))
    assert reports[0] == reports[1] and len(reports[0]) == 20
    assert "agree" in home.run("check_books")


def test_a_superuser_is_a_secretary_and_no_link_is_printed(home):
    home.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    home.env["TZ"] = "America/Denver"
    home.run("createsuperuser", "--no-input", "--username", "Pam", "--email", "pam@example.invalid")
    home.run("init")
    server = home.serve()
    assert server.first_path == "/"
    assert '"America/Denver" selected' in Client(server.port).sign_in().get("/club/settings/").text
    assert "already running" in home.refused("serve", "--port", 0)
    with Home(home.folder.with_name("other"), sqlite=True) as other:
        assert "cannot be used" in other.refused("serve", "--port", server.port)


def test_what_a_page_would_query_is_a_warning(home, tmp_path):
    (tmp_path / "a.csv").write_text(
        "date,entry,Joey,Artie,Mark,Pam\n3/13/62,game,x,x,x,x\n,hand,out,1010,101,101"
    )
    home.run("init")
    done = home.attempt("import_sheets", tmp_path / "a.csv")
    assert "1 new night" in done.stdout
    assert (
        done.stderr == "Row 3: 1,010 is a lot for Artie.\nRow 2: March 13, 2062 has not come yet.\n"
    )


def test_without_pango_the_rest_runs_and_printing_says_what_to_install(home, tmp_path):
    # WeasyPrint raises OSError on import when Pango is missing.
    (tmp_path / "weasyprint.py").write_text("print('Advice'); raise OSError('cannot load library')")
    home.env["PYTHONPATH"] = str(tmp_path)
    client = home.serve().set_up()
    assert client.get("/constitution/").status == 200
    assert "libpango-1.0-0" in client.get("/nights/blank.pdf").text
    assert "brew install" in home.refused("pdf", "blank", "-o", tmp_path / "x.pdf")


def test_hosting_settings_pass_djangos_deployment_check(home):
    home.env["UNOCLUB_PUBLIC_URL"] = "https://uno.example.org"
    assert "no issues" in home.run("check", "--deploy", "--fail-level", "WARNING")


def test_the_room_is_told_where_to_connect(settings, monkeypatch, capsys):
    settings.ROOM_URL = ""
    monkeypatch.setattr(serving, "room_addresses", lambda: ["192.0.2.7"])
    serving._announce_to_the_room(8000)
    assert "http://192.0.2.7:8000" in capsys.readouterr().out
    assert settings.ROOM_URL == "http://192.0.2.7:8000"
    assert "*" not in settings.ALLOWED_HOSTS


def test_init_takes_the_clubs_own_text_or_starts_nothing(home, tmp_path):
    (wrong := tmp_path / "rules.pdf").write_bytes(b"%PDF-1.7")
    assert "not a .txt or .docx" in home.refused("init", "--text", wrong)
    assert "8 sections" in home.run("init", "--text", EXAMPLES / "texts" / "ours.txt")
    home.run("pdf", "constitution", "-o", book := tmp_path / "book.pdf")
    assert "Anybody who busts" in pdf_text(book.read_bytes())
