"""Telling open phones that the club's records have changed, as server-sent events."""

import threading
import time
from collections.abc import Callable, Iterator

from django.db import DatabaseError, close_old_connections, connection

from clubsite.common.models import Club

# Each listener holds one of the server's threads, and the server has this many to spare for them.
MOST_LISTENERS = 32
# A command writes from another process, which cannot announce it here.
LOOK_EVERY_SECONDS = 2
# A phone takes a longer silence for a lost connection.
SPEAK_EVERY_SECONDS = 10
# Connecting again is what checks that a phone is still let in.
LISTEN_FOR_SECONDS = 600


class Watcher:
    """One thread that reads the revision for all who listen, and ends when nobody does."""

    def __init__(self) -> None:
        self.revision, self.listeners, self.is_running = 0, 0, False
        self.looked, self.nudged = threading.Condition(), threading.Event()

    def join(self) -> bool:
        with self.looked:
            if self.listeners == MOST_LISTENERS:
                return False
            self.listeners += 1
            if not self.is_running:
                self.is_running = True
                threading.Thread(target=self._watch, daemon=True).start()
        self.nudged.set()
        return True

    def leave(self) -> None:
        with self.looked:
            self.listeners -= 1

    def wait(self, known: int) -> int:
        """The revision, as soon as it is past `known` or else after the next look."""
        with self.looked:
            if self.revision <= known:
                self.looked.wait(2 * LOOK_EVERY_SECONDS)
            return max(self.revision, known)

    def _watch(self) -> None:
        while True:
            self.nudged.wait(LOOK_EVERY_SECONDS)
            self.nudged.clear()
            revision = self._look()
            with self.looked:
                self.revision = revision
                self.looked.notify_all()
                if not self.listeners:
                    self.is_running = False
                    break
        connection.close()

    def _look(self) -> int:
        try:
            return Club.objects.values_list("revision", flat=True).get()
        except DatabaseError:
            # Pages report the trouble. Here it only means no news until the next look.
            connection.close()
            return self.revision


_watcher = Watcher()


def announce() -> None:
    _watcher.nudged.set()


def events(known: int, has_hung_up: Callable[[], bool]) -> Iterator[str]:
    """The revision now, and whenever it rises. A phone that finds no room asks again shortly."""
    yield f"data: {known}\n\n"
    close_old_connections()
    if not _watcher.join():
        return
    try:
        began = spoke = time.monotonic()
        while spoke - began < LISTEN_FOR_SECONDS and not has_hung_up():
            revision = _watcher.wait(known)
            if revision != known or time.monotonic() - spoke > SPEAK_EVERY_SECONDS:
                known, spoke = revision, time.monotonic()
                yield f"data: {known}\n\n"
    finally:
        _watcher.leave()
