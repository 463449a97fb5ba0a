"""The real command and server in processes of their own, and a plain HTTP client for them."""

import gzip
import http.client
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).resolve().parents[2]
COMMAND = (sys.executable, str(ROOT / "manage.py"))
PASSWORD = "wild draw four"


class Home(AbstractContextManager):
    """A data folder, with a PostgreSQL database of its own when that is under test."""

    def __init__(self, folder, *, sqlite=False, command=COMMAND):
        self.folder, self.command, self.servers = Path(folder), command, []
        own = {
            "UNOCLUB_DATA": str(folder),
            "XDG_DATA_HOME": f"{folder}-user",
            "HOME": f"{folder}-user",
        }
        self.env = os.environ | own
        self.postgres = self.env.pop("UNOCLUB_DATABASE_URL", None)
        self.database = None if sqlite or not self.postgres else f"test_{secrets.token_hex(6)}"
        if self.database:
            self._administer(f"CREATE DATABASE {self.database}")
            self.env["UNOCLUB_DATABASE_URL"] = (
                urlsplit(self.postgres)._replace(path=self.database).geturl()
            )

    def __exit__(self, *_):
        for server in self.servers:
            server.stop()
        if self.database:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    def _administer(self, statement):
        import psycopg

        with psycopg.connect(self.postgres, autocommit=True) as connection:
            connection.execute(statement)

    def attempt(self, *arguments, **options):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, **options)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refused(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode and not done.stdout and "Traceback" not in done.stderr
        return done.stderr

    def serve(self, *arguments, port=0):
        self.servers.append(Server(self, port, arguments))
        return self.servers[-1]


class Server:
    def __init__(self, home, port, arguments):
        self.log = home.folder.with_name(f"{home.folder.name}.log")
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*home.command, "serve", "--port", str(port), *arguments],
                env=home.env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.banner += line
        self.port = int(re.search(r"on port (\d+)", self.banner)[1])
        self.first_path = urlsplit(re.search(r"Open (\S+)", self.banner)[1]).path

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def set_up(self):
        """Go through the first run, and return the secretary's client."""
        client = Client(self.port)
        client.get(self.first_path)
        form = {"name": "Pam", "password": PASSWORD, "time_zone": "UTC", "records": "founding"}
        assert client.post(self.first_path, form).status == 302
        return client


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    wire: bytes

    @property
    def body(self):
        return gzip.decompress(self.wire) if self.headers["Content-Encoding"] else self.wire

    @property
    def text(self):
        return self.body.decode()

    def find(self, pattern):
        found = re.search(pattern, self.text)
        return found and found[1]


class Client:
    """One keep-alive connection to loopback, with cookies."""

    def __init__(self, port, cookies=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)
        self.cookies, self.last_used = dict(cookies or {}), 0.0

    def request(self, method, path, body=None, headers=None):
        # The server drops a connection that has been idle for two minutes.
        if time.monotonic() - self.last_used > 60:
            self.connection.close()
        self.last_used = time.monotonic()
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        usual = {"Cookie": cookies, "Accept-Encoding": "gzip"}
        try:
            self.connection.request(method, path, body, usual | (headers or {}))
            response = self.connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        for cookie in answer.headers.get_all("Set-Cookie") or []:
            name, value = cookie.split(";")[0].split("=", 1)
            self.cookies[name] = value
        return answer

    def get(self, path, **headers):
        return self.request("GET", path, headers=headers)

    def _post(self, path, body, content_type, headers):
        token = next((value for name, value in self.cookies.items() if "csrf" in name), "")
        return self.request(
            "POST", path, body, {"Content-Type": content_type, "X-CSRFToken": token} | headers
        )

    def post(self, path, form=(), **headers):
        return self._post(
            path, urlencode(form, doseq=True), "application/x-www-form-urlencoded", headers
        )

    def tap(self, path, form=()):
        """As the score page sends it."""
        return self.post(path, form, **{"HX-Request": "true"})

    def upload(self, path, data, field="file"):
        edge = secrets.token_hex()
        head = f'--{edge}\r\nContent-Disposition: form-data; name="{field}"; filename="f"\r\n\r\n'
        body = head.encode() + data + f"\r\n--{edge}--\r\n".encode()
        return self._post(path, body, f"multipart/form-data; boundary={edge}", {})

    def sign_in(self):
        self.get("/sign-in/")
        assert self.post("/sign-in/", {"username": "Pam", "password": PASSWORD}).status == 302
        return self


def hand_form(board, points):
    """The address and fields of a hand for this board, in which the first player goes out."""
    out, *others = re.findall(r'data-player="(\d+)"', board.text)
    revision = board.find(r'id="hand"[^>]*data-revision="(\d+)"')
    form = {"out": out, "revision": revision, "token": secrets.token_hex(8)}
    form["hands"] = board.find(r'data-hands="(\d+)"')
    return board.find(r'id="hand"\s+data-url="([^"]+)"'), form | {
        f"p{other}": points for other in others
    }
