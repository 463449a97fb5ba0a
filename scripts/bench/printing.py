"""PDFs through the server beside WeasyPrint alone, and the server's start and memory."""

import json
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import psutil

from clubsite.common.pdf import worker
from scripts.bench.club import Club
from scripts.bench.timing import Samples, table
from tests.support.running import Client

RUNS = 7
SHOW_HTML = """
import datetime, json
from clubsite.common.models import Club
from constitution.display.documents import constitution_book
from games.display.documents import score_sheet
from members.queries.nights import night_on
club, days = Club.objects.get(), [datetime.date.fromisoformat(day) for day in {days}]
documents = [(score_sheet(night_on(day)), constitution_book(day, club.today)) for day in days]
print(json.dumps([[document.html(club) for document in pair] for pair in documents]))
"""


def run(clubs: list[Club], options: Namespace) -> None:
    worker.warm_up()
    rows, starts = [], []
    for club in clubs:
        today = date.fromisoformat(club.today)
        days = [str(today - timedelta(weeks=week)) for week in range(2, 2 + RUNS)]
        htmls = json.loads(club.run("shell", "--no-imports", "-c", SHOW_HTML.format(days=days)))
        for at, (name, address) in enumerate(
            {
                "A night": "/nights/{}/sheet.pdf",
                "Constitution": "/constitution/constitution.pdf?on={}",
            }.items()
        ):
            seconds = club.start()
            # As at a table, the first print comes a little after the server has started.
            time.sleep(4)
            served, alone, again = Samples(), Samples(), Samples()
            for day, html in zip(days, htmls, strict=True):
                served.time(club.client.get, address.format(day))
                alone.time(worker.render, html[at])
                again.time(club.client.get, address.format(day))
            ratios = (served[0] / alone[0], served.median / alone.median)
            rows.append(
                [name, f"{club.nights:,}", served, alone, *(f"{r:.2f}" for r in ratios), again]
            )
        usual, during = _saving_during_a_print(club, today)
        server = psutil.Process(club.server.process.pid)
        memory = sum(process.memory_info().rss for process in (server, *server.children())) / 1e6
        starts.append([f"{club.nights:,}", f"{seconds:.2f}", f"{memory:.0f}", usual, during])
    head = [
        "PDF",
        "Nights",
        "Served",
        "WeasyPrint alone",
        "Ratio, first print",
        "Ratio, median",
        "Repeat",
    ]
    table("Printing, in ms", head, rows)
    head = [
        "Nights",
        "Seconds to first answer",
        "MB with the print worker",
        "Save a hand, ms",
        "The same during a print",
    ]
    table("The server", head, starts)


def _saving_during_a_print(club: Club, today: date) -> tuple[Samples, Samples]:
    usual, during, printer = Samples(), Samples(), Client(club.server.port, club.client.cookies)
    club.board = club.client.get(club.tonight)
    for _ in range(40):
        usual.time(club.save, *club.next_hand())
    with ThreadPoolExecutor(1) as pool:
        for back in range(3):
            job = pool.submit(
                printer.get, f"/constitution/constitution.pdf?on={today - timedelta(back)}"
            )
            while not job.done():
                during.time(club.save, *club.next_hand())
    return usual, during
