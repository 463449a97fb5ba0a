"""Twelve phones on the score page: how soon they have a saved hand, and what waiting costs."""

import http.client
import queue
import threading
import time
from argparse import Namespace
from contextlib import suppress

import psutil

from scripts.bench.club import Club
from scripts.bench.timing import Samples, table
from tests.support.running import Client

PHONES, IDLE_SECONDS = 12, 60


def listen(club: Club, arrivals: "queue.Queue[float]") -> None:
    """As the score page does: hear of a new revision, and fetch the board."""
    news, phone = (Client(club.server.port, club.client.cookies) for _ in range(2))
    cookies = "; ".join(f"{name}={value}" for name, value in news.cookies.items())
    news.connection.request("GET", "/events/", headers={"Cookie": cookies})
    known = None
    # It ends with the server.
    with suppress(OSError, http.client.HTTPException):
        for line in news.connection.getresponse():
            if line.startswith(b"data:") and line != known:
                known = line
                assert phone.get(f"{club.tonight}board/", **{"HX-Request": "true"}).status == 200
                arrivals.put(time.perf_counter())


def run(clubs: list[Club], options: Namespace) -> None:
    rows = []
    for club in clubs:
        arrivals, saves, shown = queue.Queue[float](), Samples(), Samples()
        for _ in range(PHONES):
            threading.Thread(target=listen, args=(club, arrivals), daemon=True).start()
        for _ in range(2 * options.runs):
            hand = club.next_hand()
            with suppress(queue.Empty):
                while arrivals.get(timeout=0.5):
                    pass
            began = time.perf_counter()
            saves.time(club.save, *hand)
            shown.extend((arrivals.get(timeout=10) - began) * 1000 for _ in range(PHONES))
        server = psutil.Process(club.server.process.pid)
        before = sum(server.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        idle = (sum(server.cpu_times()[:2]) - before) * 3600 / IDLE_SECONDS
        rows.append([f"{club.nights:,}", saves, shown, f"{idle:.0f}"])
        club.start()
    head = ["Nights", "Save, ms", "From Save to another phone, ms", "Idle CPU seconds an hour"]
    table("Twelve phones", head, rows)
