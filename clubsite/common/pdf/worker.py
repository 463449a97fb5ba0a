"""WeasyPrint, set up once. Free of Django, so that the worker process stays small."""

import contextlib
import io
import multiprocessing
import os
import signal
import threading
from functools import cache
from pathlib import Path
from typing import Any

from clubsite.common.refusal import Refusal

ASSETS = Path(__file__).resolve().parents[2] / "static"
STYLES = ("page", "score-sheets", "table-card", "books")
NEEDS_PANGO = (
    "Printing needs the Pango library. On Debian or Ubuntu: sudo apt install libpango-1.0-0 "
    "libpangoft2-1.0-0 libharfbuzz-subset0. On macOS: brew install weasyprint. On Windows: "
    "install Pango from MSYS2. Then start unoclub again."
)


def render(html: str) -> bytes:
    weasyprint, fetcher, fonts, styles = _set_up()
    document = weasyprint.HTML(string=html, url_fetcher=fetcher)
    pdf: bytes = document.write_pdf(stylesheets=styles, font_config=fonts, pdf_variant="pdf/ua-1")
    return pdf


@cache
def _set_up() -> tuple[Any, Any, Any, Any]:
    try:
        # Without Pango the import prints advice to standard output, where reports go.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        raise Refusal(NEEDS_PANGO) from None
    from weasyprint.text.fonts import FontConfiguration

    own_files = {file.as_uri() for file in ASSETS.rglob("*")}

    class OwnAssets(weasyprint.URLFetcher):
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url not in own_files:
                raise ValueError(f"Not one of the app's own files: {url}")
            return super().fetch(url, headers)

    fetcher, fonts = OwnAssets(allowed_protocols=["file"]), FontConfiguration()
    urls = [(ASSETS / "css" / "print" / f"{name}.css").as_uri() for name in STYLES]
    styles = [weasyprint.CSS(url=url, font_config=fonts, url_fetcher=fetcher) for url in urls]
    return weasyprint, fetcher, fonts, styles


def become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On a computer with one core, a hand must come before a page of print.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def warm_up() -> None:
    render("<title>Ready</title><h1>Ready</h1><table><tr><th>Ready<td>Ready</table>")


def _end_with_parent() -> None:
    # A server that is killed cannot stop its worker.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
