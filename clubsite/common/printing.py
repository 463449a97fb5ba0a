"""Documents to PDF. The server prints in a worker process, so that play never waits for it."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from clubsite.common import press
from clubsite.common.models import Club

_worker: ProcessPoolExecutor | None = None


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
        response = HttpResponse(self.pdf(club), content_type="application/pdf")
        response["Content-Disposition"] = (
            content_disposition_header(False, f"{self.name}.pdf") or ""
        )
        return response


def start_worker() -> ProcessPoolExecutor:
    global _worker
    _worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), press.become_worker)
    _worker.submit(press.warm_up)
    return _worker


@lru_cache(maxsize=8)
def _print(html: str) -> bytes:
    if _worker is None:
        return press.render(html)
    try:
        return _worker.submit(press.render, html).result()
    except BrokenProcessPool:
        return start_worker().submit(press.render, html).result()
