"""Documents to PDF. The server prints in a worker process, so that play never waits for it."""

import multiprocessing
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from clubsite.common.models import Club
from clubsite.common.pdf import worker

# Each request that waits for a PDF holds a thread, and the server has this many to spare for them.
MOST_WAITING = 8
_waiting, _submitting = threading.Semaphore(MOST_WAITING), threading.Lock()
_pool: ProcessPoolExecutor | None = None


@dataclass(frozen=True)
class Document:
    name: str
    template: str
    context: dict[str, Any]

    def html(self, club: Club) -> str:
        return render_to_string(self.template, {"club": club, **self.context})

    def pdf(self, club: Club) -> bytes:
        return _print(self.html(club))

    def response(self, club: Club) -> HttpResponse:
        if not _waiting.acquire(blocking=False):
            page = render_to_string("clubsite/printing.html")
            return HttpResponse(page, status=503, headers={"Retry-After": 3, "Refresh": 3})
        try:
            response = HttpResponse(self.pdf(club), content_type="application/pdf")
        finally:
            _waiting.release()
        response["Content-Disposition"] = (
            content_disposition_header(False, f"{self.name}.pdf") or ""
        )
        return response


def start_worker() -> ProcessPoolExecutor:
    global _pool
    _pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), worker.become_worker)
    _pool.submit(worker.warm_up)
    return _pool


@lru_cache(maxsize=8)
def _job(pool: ProcessPoolExecutor, html: str) -> Future[bytes]:
    """Everyone who asks for the same document shares one printing of it."""
    return pool.submit(worker.render, html)


def _print(html: str, *, is_retry: bool = False) -> bytes:
    if (pool := _pool) is None:
        return worker.render(html)
    try:
        with _submitting:
            job = _job(pool, html)
        return job.result()
    except Exception as error:
        _job.cache_clear()
        if is_retry or not isinstance(error, BrokenProcessPool):
            raise
    with _submitting:
        if _pool is pool:
            start_worker()
    return _print(html, is_retry=True)
