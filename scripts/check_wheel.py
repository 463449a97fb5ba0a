"""Build the wheel, install it as a user would, and play and print a night outside the checkout.

Pass a git URL to install from that instead.
"""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from pypdf import PdfReader
from uv import find_uv_bin

from tests.support.running import ROOT, Home, hand_form


def install(scratch: Path, source: str | None) -> Path:
    uv = find_uv_bin()
    if source is None:
        subprocess.run([uv, "build", "-q", "--wheel", "-o", scratch, ROOT], check=True)
        source = str(next(scratch.glob("*.whl")))
    places = {"UV_TOOL_DIR": str(scratch / "tools"), "UV_TOOL_BIN_DIR": str(scratch / "bin")}
    command = [uv, "tool", "install", "-q", "--python", sys.executable, source]
    subprocess.run([*command, "-c", ROOT / "requirements.txt"], env=os.environ | places, check=True)
    return scratch / "bin" / "unoclub"


def play_a_night(home: Home) -> None:
    client, night = home.serve().set_up(), "/nights/2026-01-03/"
    client.post("/nights/new/", {"date": "2026-01-03", "present": [1, 2, 3, 4]})
    board = client.tap(f"{night}deal/", {"number": 1})
    assets = re.findall(r'"(/static/[^"]+)"', client.get(night).text)
    assert {client.get(asset).status for asset in assets} == {200}
    assert "Joey wins" in client.tap(*hand_form(board, 101)).text
    client.post(f"{night}close/")
    assert client.get(f"{night}sheet.pdf").body.startswith(b"%PDF")
    for document in ("constitution", "night", "blank", "table-card", "yearbook"):
        home.run("pdf", document, "-o", "printed.pdf")
        fonts = PdfReader("printed.pdf").pages[0]["/Resources"]["/Font"].values()
        assert any("Book" in font.get_object()["/BaseFont"] for font in fonts)
    home.run("check_books")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        command = install(Path(folder), next(iter(sys.argv[1:]), None))
        with Home(Path(folder) / "data", sqlite=True, command=[str(command)]) as home:
            play_a_night(home)
    print("The installed package plays and prints a night.")


main()
