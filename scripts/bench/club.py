"""A sample club behind the real server, with tonight open."""

import re
import time
from pathlib import Path

from tests.support.running import Answer, Client, Home, hand_form

PLAYERS = [1, 2, 3, 4, 5, 6]


class Club(Home):
    def __init__(self, folder: Path, nights: int, seed: int) -> None:
        super().__init__(folder, sqlite=True)
        self.nights = nights
        self.run("demo", "--nights", nights, "--seed", seed)
        self.start()
        self.today = self.client.get("/").find(r'name="date" value="([-\d]+)"')
        self.tonight = f"/nights/{self.today}/"
        self.client.post("/nights/new/", {"date": self.today, "present": PLAYERS})
        self.board = self.client.tap(f"{self.tonight}deal/", {"number": 1})
        self.hands = 0
        self.oldest = self.client.get("/nights/?sort=date").find(r'href="(/nights/[-\d]+/)"')

    def start(self) -> float:
        """Start the server afresh. Returns the seconds until its first answer."""
        for server in self.servers:
            server.stop()
        began = time.perf_counter()
        self.server = self.serve("--demo")
        self.client = Client(self.server.port)
        self.client.get("/sign-in/")
        seconds = time.perf_counter() - began
        self.client.get(self.server.first_path)
        return seconds

    def write(self) -> None:
        """A small write, so that the next request finds no cache warm."""
        self.client.post(f"{self.tonight}radio/", {"action": "give", "person": 1})

    def next_hand(self) -> tuple[str, dict[str, object]]:
        """Games run to eight hands, as the sample's do, and the eighth ends them."""
        if 'id="hand"' not in self.board.text:
            number = self.board.find(r'name="number" value="(\d+)"')
            if int(number) > 6:
                self._undo_the_night()
                number = "1"
            self.board = self.client.tap(f"{self.tonight}deal/", {"number": number})
        self.hands += 1
        return hand_form(self.board, 13 if self.hands % 8 == 0 else 14)

    def save(self, url: str, form: dict[str, object]) -> Answer:
        self.board = self.client.tap(url, form)
        return self.board

    def _undo_the_night(self) -> None:
        while undo := self.board.find(r'action="([^"]+/undo/)"'):
            step = self.board.find(r'name="step" value="(\d+)"')
            self.board = self.client.tap(undo, {"step": step})

    def correction(self, night: str) -> tuple[str, dict[str, str]]:
        """A change of one point to the first hand of a night's first game, ready to confirm."""
        game = self.client.get(f"{night}sheet/").find(r'href="([^"]+/games/\d+/)"')
        url = self.client.get(game).find(r'href="([^"]+/entries/\d+/)"')
        page = self.client.get(url)
        form = dict(re.findall(r'name="(p\d+|token|kind)" value="(\w+)"', page.text))
        form |= {"out": page.find(r'value="(\d+)" selected'), "choice": "play-on"}
        first = next(name for name in form if name.startswith("p"))
        return url, form | {first: str(int(form[first]) ^ 1)}
