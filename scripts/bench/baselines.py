"""Starting and timing the floor and the peer."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from scripts.bench.timing import Samples
from tests.support.running import Client

HERE = Path(__file__).parent
PEER = "ihatemoney==7.2.1"
PEER_RUNS = 7


@contextmanager
def serving(*command: object) -> Iterator[Client]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        try:
            yield Client(int(process.stdout.readline()))
        finally:
            process.kill()


@contextmanager
def floor(scratch: Path) -> Iterator[Client]:
    with serving(sys.executable, HERE / "floor.py", scratch) as client:
        client.get("/sign-in/")
        yield client


def install_peer(scratch: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", scratch / "peer"], check=True)
    python = scratch / "peer" / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", PEER, "waitress"], check=True)
    return python


def time_peer(python: Path, scratch: Path, bills: int) -> list[Samples]:
    """Adding a bill and seeing the list; the settling page; the statistics page."""
    token = r'name="csrf_token"[^>]*value="([^"]+)"'
    with serving(python, HERE / "peer.py", scratch, bills) as client:
        sign_in = {
            "id": "club",
            "password": "uno",
            "csrf_token": client.get("/authenticate").find(token),
        }
        client.post("/authenticate", sign_in)
        bill = {"date": date.today(), "what": "Game", "payer": 1, "amount": "1.25"}
        bill |= {"original_currency": "XXX", "bill_type": "Expense", "payed_for": range(1, 7)}
        bill["csrf_token"] = client.get("/club/").find(token)

        def add() -> object:
            assert client.post("/club/add", bill).status == 302
            return client.get("/club/")

        found = [Samples(), Samples(), Samples()]
        for _ in range(PEER_RUNS + 1):
            found[0].time(add)
            found[1].time(client.get, "/club/settle_bills")
            found[2].time(client.get, "/club/statistics")
        return [Samples(samples[1:]) for samples in found]
