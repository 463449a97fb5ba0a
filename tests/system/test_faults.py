"""A real server that is killed, crowded, or left with no room to write."""

import http.client
import json
import re
import shutil
import signal
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from datetime import date, timedelta
from itertools import islice
from random import Random

import psutil
import pytest
from django.db import connection, transaction

from tests.support.helpers import Table, assert_books_agree, pdf_text, text_of
from tests.support.running import Client, Home, hand_form

PEOPLE = [1, 2, 3, 4]
SHEET_NIGHTS = 30


def open_game(client, day):
    assert client.post("/nights/new/", {"date": day, "present": PEOPLE}).status == 302
    return client.tap(f"/nights/{day}/deal/", {"number": 1})


def report(client, name, day=""):
    return json.loads(client.get(f"/club/reports/{name}.json?on={day}").text)


class Activity:
    """Work that goes on until the server dies, and what must be true afterwards."""

    def __init__(self, client, first_day):
        self.days = (first_day + timedelta(n) for n in range(10_000))
        self.acknowledged = []
        self.prepare(client)

    def prepare(self, client):
        pass


class Playing(Activity):
    def prepare(self, client):
        self.day = next(self.days)
        self.board = open_game(client, self.day)

    def work(self, client):
        self.board = client.tap(*hand_form(self.board, 0))
        assert self.board.status == 200
        self.acknowledged.append(1)

    def check(self, client):
        hands = int(client.get(f"/nights/{self.day}/").find(r"Hand (\d+)<")) - 1
        assert hands - len(self.acknowledged) in (0, 1)


class Closing(Activity):
    def work(self, client):
        day = next(self.days)
        client.tap(*hand_form(open_game(client, day), 101))
        client.tap(*hand_form(client.tap(f"/nights/{day}/deal/", {"number": 2}), 101))
        assert client.post(f"/nights/{day}/close/").status == 302
        self.acknowledged.append(day)

    def check(self, client):
        for day in self.acknowledged:
            assert report(client, "nights", day)[0]["net_cents"]["Joey"] == 450


class Voting(Activity):
    def prepare(self, client):
        self.cents = report(client, "rules")["buy_in_cents"]
        self.today = client.get("/nights/new/").find(r'name="date" value="([-\d]+)"')
        client.post("/nights/new/", {"date": self.today, "present": PEOPLE})

    def work(self, client):
        form = {"rule": "buy_in_cents", "value": self.cents + 1, "choice": "file"}
        motion = client.post("/motions/new/", form).headers["Location"]
        assert client.post(motion, {f"voter_{p}": "yea" for p in PEOPLE}).status == 302
        self.cents += 1

    def check(self, client):
        cents = report(client, "rules")["buy_in_cents"]
        assert cents - self.cents in (0, 1)
        price = f"{cents}¢" if cents < 100 else f"${cents // 100}.{cents % 100:02}"
        assert f"costs {price}" in client.get("/constitution/").text
        passed = client.get("/motions/?state=passed&q=Buy-in&export=csv").text
        assert passed.count("4–0") == cents - 15


class Importing(Activity):
    def prepare(self, client):
        self.before = len(report(client, "nights"))

    def work(self, client):
        game = "{},game,x,x,x,x\n,hand,out,101,101,101\n"
        rows = "".join(game.format(next(self.days)) for _ in range(SHEET_NIGHTS))
        preview = client.upload("/import/", f"date,entry,Joey,Artie,Mark,Pam\n{rows}".encode())
        progress = client.post(preview.headers["Location"]).headers["Location"]
        while (status := client.get(progress).status) == 200:
            pass
        assert status == 302
        self.acknowledged.append(1)

    def check(self, client):
        added = len(report(client, "nights")) - self.before
        assert added - SHEET_NIGHTS * len(self.acknowledged) in (0, SHEET_NIGHTS)


class Restoring(Activity):
    def prepare(self, client):
        self.backup, self.old = client.get("/club/backup/").body, report(client, "nights")
        open_game(client, next(self.days))
        self.new = report(client, "nights")

    def work(self, client):
        assert client.upload("/club/restore/", self.backup).status == 302
        self.acknowledged.append(1)
        client.sign_in()

    def check(self, client):
        assert report(client, "nights") in (
            [self.old] if self.acknowledged else [self.old, self.new]
        )


ACTIVITIES = (Playing, Closing, Voting, Importing, Restoring)
ROUNDS_A_CLUB = 10


def test_killing_the_server_loses_nothing_acknowledged_and_leaves_nothing_half_done(
    tmp_path, request
):
    random, kills = Random(1988), request.config.getoption("--kills")
    # A fresh club now and then keeps each step short, so that kills land all through it.
    for first in range(0, kills, ROUNDS_A_CLUB):
        with Home(tmp_path / f"club-{first}") as home:
            server = home.serve()
            client = server.set_up()
            for number in range(min(ROUNDS_A_CLUB, kills - first)):
                activity = ACTIVITIES[number % len(ACTIVITIES)](
                    client, date(1994 + 3 * number, 1, 1)
                )
                threading.Timer(random.uniform(0.02, 0.9), server.process.kill).start()
                with pytest.raises((OSError, http.client.HTTPException)):
                    while True:
                        activity.work(client)
                server = home.serve()
                client = Client(server.port).sign_in()
                activity.check(client)
                assert "The books agree" in client.post("/club/check/").text
            assert "Traceback" not in server.log.read_text()


def test_the_print_worker_ends_with_a_killed_server(home):
    server = home.serve()
    assert server.set_up().get("/nights/blank.pdf").body.startswith(b"%PDF")
    workers = psutil.Process(server.process.pid).children()
    server.stop()
    _, left = psutil.wait_procs(workers, timeout=3)
    assert workers and all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


def send_as_a_phone(client, url, form):
    """It tries again when the server says that it is busy."""
    answers = (client.tap(url, form) for _ in range(10))
    return next(answer for answer in answers if answer.status != 503)


def test_ten_clients_write_to_one_game(home):
    server = home.serve()
    first = server.set_up()
    start = open_game(first, "2026-01-03")

    def enter_two_hands(number):
        client, board = Client(server.port, first.cookies), start
        for points in (1, 2):
            while True:
                url, form = hand_form(board, 0)
                form |= {"p2": number % 4, "p3": number // 4, "p4": points}
                board = send_as_a_phone(client, url, form)
                assert board.status in (200, 409)
                if board.status == 200:
                    assert send_as_a_phone(client, url, form).status == 200
                    break
                board = client.get("/nights/2026-01-03/")

    with ThreadPoolExecutor(10) as pool:
        writers = [pool.submit(enter_two_hands, number) for number in range(10)]
        while not all(writer.done() for writer in writers):
            assert "Everyone is square" in first.get("/ledger/").text
        for writer in writers:
            writer.result()
    stored = re.findall(
        r"Artie (\d), Mark (\d), Pam (\d)", first.get("/nights/2026-01-03/games/1/").text
    )
    assert Counter(stored) == Counter((str(n % 4), str(n // 4), p) for n in range(10) for p in "12")
    assert "agree" in home.run("check_books")
    assert server.log.read_text() == ""


@pytest.mark.skipif(
    not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's limits on a running process"
)
def test_a_full_disk_gives_a_clear_error_and_no_damage(tmp_path):
    with Home(tmp_path / "data", sqlite=True) as home:
        server = home.serve()
        client = server.set_up()
        url, form = hand_form(open_game(client, "2026-01-03"), 5)
        process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited))
        for answer in (client.tap(url, form), client.get("/club/backup/")):
            assert (answer.status, "disk may be full" in answer.text) == (503, True)
        assert "Hand 1" in client.get("/nights/2026-01-03/").text
        process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
        assert "Hand 2" in client.tap(url, form).text
        assert "agree" in home.run("check_books")


def test_a_read_only_database_gives_a_clear_error_and_still_reads(member):
    table = Table().deal()
    is_sqlite = connection.vendor == "sqlite"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            "PRAGMA query_only = ON" if is_sqlite else "SET LOCAL transaction_read_only = on"
        )
        response = member.post(f"{table.game_url}enter/", {"kind": "note", "note": "Pie"})
        assert member.get("/").status_code == 200
        if is_sqlite:
            cursor.execute("PRAGMA query_only = OFF")
        transaction.set_rollback(True)
    assert (response.status_code, "read-only" in text_of(response)) == (503, True)
    assert_books_agree()


def test_a_fault_in_a_query_is_not_blamed_on_the_disk(member, monkeypatch, caplog):
    monkeypatch.setattr(
        "ledger.queries.totals", lambda _: connection.cursor().execute("SELECT nothing_here")
    )
    member.raise_request_exception = False
    with transaction.atomic():
        response = member.get("/ledger/")
        transaction.set_rollback(True)
    assert (response.status_code, "disk" in text_of(response)) == (500, False)
    assert "nothing_here" in caplog.text and "Traceback" in caplog.text


def test_a_hand_is_told_why_it_waits_for_a_long_write_and_pages_still_read(tmp_path):
    with Home(tmp_path / "data", sqlite=True) as home:
        server = home.serve()
        client = server.set_up()
        url, form = hand_form(open_game(client, "2026-01-03"), 5)
        with closing(sqlite3.connect(home.folder / "club.sqlite3")) as importer:
            importer.execute("BEGIN IMMEDIATE")
            answer = client.tap(url, form)
            assert (answer.status, "such as an import" in answer.text) == (503, True)
            assert "Hand 1" in client.get("/nights/2026-01-03/").text
        assert "Hand 2" in client.tap(url, form).text


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs to pause a process")
def test_neither_waiting_prints_nor_listening_phones_hold_up_a_hand(home):
    server = home.serve()
    client = server.set_up()
    url, form = hand_form(open_game(client, "2026-01-03"), 5)
    phones = [Client(server.port, client.cookies) for _ in range(40)]
    for phone in phones:
        phone.connection.request(
            "GET",
            "/events/",
            headers={"Cookie": f"unoclub_session={client.cookies['unoclub_session']}"},
        )
    streams = [phone.connection.getresponse() for phone in phones]
    first = {stream.readline() for stream in streams}
    workers = psutil.Process(server.process.pid).children()
    for worker in workers:
        worker.suspend()
    with ThreadPoolExecutor(12) as pool:
        prints = [
            pool.submit(Client(server.port, client.cookies).get, "/nights/blank.pdf")
            for _ in range(12)
        ]
        try:
            assert [done.result().status for done in islice(as_completed(prints, 60), 4)] == [
                503
            ] * 4
            assert "Hand 2" in client.tap(url, form).text
        finally:
            for worker in workers:
                worker.resume()
        assert len({done.result().body for done in prints if done.result().status == 200}) == 1
    news = [stream.readline() and stream.readline() for stream in streams]
    assert sum(line.startswith(b"data") and line not in first for line in news) == 32


def test_printing_outlasts_a_cleared_temporary_folder(home, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    home.env["TMPDIR"] = str(temporary)
    client = home.serve().set_up()
    assert "Score sheet" in pdf_text(client.get("/nights/blank.pdf").body)
    shutil.rmtree(temporary)
    assert "A buy-in costs 15¢" in pdf_text(client.get("/constitution/constitution.pdf").body)
