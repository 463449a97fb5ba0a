"""Every page, each timed straight after a write, with the clubs taking turns."""

import re
import secrets
from argparse import Namespace
from collections import defaultdict
from datetime import date, timedelta
from urllib.parse import urljoin

from scripts.bench import baselines
from scripts.bench.club import Club
from scripts.bench.timing import Samples, table

SAVE, FLOOR = "Save a hand", "The floor"
OLD_FIX, NEW_FIX = "Correct a hand of the oldest night", "Correct a hand of the newest night"
BILLS = {17: 100, 1900: 10_000}
PAGES = [
    "/",
    "{tonight}more/",
    "{tonight}sheet/",
    "{tonight}history/",
    "{tonight}scoreboard/",
    "{newest}",
    "/nights/new/",
    "/ledger/",
    "/ledger/?sort=-won",
    "/ledger/people/1/",
    "/ledger/people/1/?page=99999",
    "/ledger/transfers/",
    "/ledger/transfers/?before=end",
    "/ledger/transfers/?sort=date",
    "/ledger/transfers/?person=1",
    "/ledger/transfers/?kind=buy-in",
    "/ledger/transfers/?until={recently}",
    "/ledger/transfers/?person=1&kind=kitty&before=end",
    "/ledger/transfers/?person=1&kind=sweep",
    "/records/",
    "/records/?sort=-win_rate",
    "/records/?year={year}",
    "/records/?since=1990-03-01&until={recently}",
    "/records/charts/",
    "/records/charts/?year={year}",
    "/records/hall/",
    "/records/hall/kitty/",
    "/records/hall/four-zeros/",
    "/records/players/1/",
    "/nights/",
    "/nights/?page=99999",
    "/nights/?sort=-hands&page=99999",
    "/nights/?sort=leader_cents",
    "/nights/?year={year}",
    "/nights/?player=1",
    "/nights/?event=four-zeros",
    "/nights/?q=e",
    "/shoebox/",
    "/shoebox/sheet/",
    "/members/",
    "/members/?on={recently}&sort=reason",
    "/members/5/",
    "/members/attendance/?year={year}",
    "/constitution/",
    "/constitution/?on=1990-01-01&q=kitty",
    "/constitution/?q=can+I+get+back+in",
    "{tonight}rules/",
    "/constitution/articles/scoring/",
    "/constitution/amendments/",
    "/motions/",
    "/motions/1/",
    "/motions/1/what-if/",
    "/club/",
    "/club/history/?before=end",
]


def run(clubs: list[Club], options: Namespace) -> None:
    times: dict[str, dict[int, Samples]] = defaultdict(lambda: defaultdict(Samples))
    with baselines.floor(options.scratch) as floor:
        for _ in range(4 * options.runs):
            for club in clubs:
                times[SAVE][club.nights].time(club.save, *club.next_hand())
                times[FLOOR][club.nights].time(floor.post, "/save/", {"name": secrets.token_hex()})
    for club in clubs:
        while club.hands % 8 != 4:
            club.save(*club.next_hand())
    _sizes(clubs[0])
    today = date.fromisoformat(clubs[0].today)
    newest = f"/nights/{today - timedelta(7)}/"
    parts = {"tonight": clubs[0].tonight, "newest": newest, "recently": today - timedelta(30)}
    for _ in range(options.runs):
        for page in PAGES:
            url = page.format(year=(today - timedelta(60)).year, **parts)
            for club in clubs:
                club.write()
                times[f"`{page}`"][club.nights].time(club.client.get, url)
    for club in clubs:
        for name, night in ((OLD_FIX, club.oldest), (NEW_FIX, newest)):
            club.client.post(f"{night}reopen/")
            for _ in range(options.runs):
                times[name][club.nights].time(club.client.post, *club.correction(night))
            club.client.post(f"{night}close/")
    sizes = [club.nights for club in clubs]
    table(
        "Pages: median / 95th percentile in ms, and the median's growth",
        ["Request", *(f"{n:,} nights" for n in sizes), *(f"Growth at {n:,}" for n in sizes[1:])],
        (
            [
                name,
                *row.values(),
                *(f"{row[n].median / row[sizes[0]].median:.2f}" for n in sizes[1:]),
            ]
            for name, row in times.items()
        ),
    )
    ratios = (f"{times[SAVE][n].median / times[FLOOR][n].median:.1f}" for n in sizes)
    print(f"\nSaving a hand takes {', '.join(ratios)} times the floor.")
    if not options.no_peer:
        _against_the_peer(times, [n for n in sizes if n in BILLS], options)


def _against_the_peer(
    times: dict[str, dict[int, Samples]], sizes: list[int], options: Namespace
) -> None:
    python, rows = baselines.install_peer(options.scratch), []
    ours = {SAVE: "add a bill, see the list", "`/ledger/`": "settle", "`/records/`": "statistics"}
    for nights in sizes:
        theirs = baselines.time_peer(python, options.scratch, BILLS[nights])
        for (name, match), peer in zip(ours.items(), theirs, strict=True):
            own = times[name][nights]
            rows.append([f"{nights:,}", name, own, match, peer, f"{peer.median / own.median:,.1f}"])
    head = ["Nights", "unoclub", "ms", "I Hate Money", "ms", "Times as fast"]
    table("Against the peer", head, rows)


def _sizes(club: Club) -> None:
    page = club.client.get("/")
    assets = [
        club.client.get(url)
        for url in re.findall(r'(?:href|src)="(/static/[^"]+|/manifest.json)"', page.text)
    ]
    styles = page.find(r'href="(/static/[^"]+/)tokens.css')
    faces = re.findall(r"url\((\S+woff2)\)", club.client.get(f"{styles}tokens.css").text)
    fonts = [club.client.get(urljoin(styles, face)) for face in faces]
    first, hand = (
        sum(len(answer.wire) + len(str(answer.headers)) for answer in answers) / 1000
        for answers in ([page, *assets, *fonts], [club.board])
    )
    print(
        f"\nOver the wire, with headers: the score page's first load "
        f"is {first:.0f} KB, and a saved hand {hand:.1f} KB."
    )
