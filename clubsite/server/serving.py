"""The web server."""

import gc
import os
import signal
import sys
from typing import Any

import segno
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from clubsite.backup import automatic
from clubsite.common import revisions
from clubsite.common.pdf import printing
from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import MOST_UPLOAD_BYTES
from clubsite.server.hosts import room_addresses
from clubsite.server.oversized import Channel

WORKING_THREADS = 8
# A browser keeps up to six open, so the library's own 100 is too few for a full table.
MOST_CONNECTIONS = 200
# What the rest of a form may add to its file.
FORM_BYTES = 1_000_000


def serve(port: int, first_path: str, *, to_the_room: bool) -> None:
    proxy: dict[str, Any] = {}
    if settings.BEHIND_PROXY:
        proxy["trusted_proxy"] = os.environ.get("UNOCLUB_PROXY_ADDRESS", "127.0.0.1")
        proxy["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    host = "0.0.0.0" if to_the_room else "127.0.0.1"
    try:
        server: Any = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=WORKING_THREADS + revisions.MOST_LISTENERS + printing.MOST_WAITING,
            # Reading ahead is how the server notices that a listening phone has hung up.
            channel_request_lookahead=1,
            connection_limit=MOST_CONNECTIONS,
            max_request_body_size=MOST_UPLOAD_BYTES + FORM_BYTES,
            ident="unoclub",
            **proxy,
        )
    except OSError as error:
        raise Refusal(
            f"Port {port} cannot be used: {error.strerror}. Try another with --port."
        ) from None
    server.channel_class = Channel
    own_url = settings.ROOM_URL or f"http://localhost:{server.effective_port}"
    print(f"Serving {settings.DATA_DIR} on port {server.effective_port}")
    print(f"Open {own_url}{first_path}")
    if to_the_room and not settings.ROOM_URL:
        _announce_to_the_room(server.effective_port)
    print("Stop with Ctrl+C.", flush=True)

    automatic.start()
    printing.start_worker()
    connection.close()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # What is loaded by now stays for good. Walking it again would stall a request now and then.
    gc.freeze()
    server.run()


def _announce_to_the_room(port: int) -> None:
    urls = [f"http://{address}:{port}" for address in room_addresses()]
    if not urls:
        print("This computer is on no network, so phones cannot reach it.")
        return
    settings.ROOM_URL = urls[0]
    print(f"Phones on this network: {' or '.join(urls)}")
    segno.make(urls[0]).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
