"""Files of running totals, and the kinds of night that only old paper has."""

import json
from datetime import date
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from clubsite.common.files import spreadsheets
from constitution.engine.founding import founding_rules
from games.engine.scoring import Deal, Play, PlayKind, apply, score
from games.models import Entry
from games.queries.replay import load_night
from games.records import reports
from games.records.leaderboard import Span, leaderboard
from games.services import nights
from games.sheets import exporting
from games.sheets.importing import BadSheets
from games.sheets.paper import PaperGame, PaperNight
from games.sheets.rows import SheetRow
from games.sheets.totals import TotalsReader
from games.sheets.typed import as_typed
from ledger.queries import itemised
from members.models import Night
from members.queries.directory import Directory
from tests.support.helpers import (
    EXAMPLES,
    WHO,
    assert_books_agree,
    debts,
    import_file,
    pdf_text,
    person,
)
from tests.support.pages import Page

TOTALS, ENTRIES = "date,Joey,Artie,Mark,Pam\n", "date,entry,Joey,Artie,Mark,Pam,note\n"
DAY = date(1998, 3, 14)
NAMES = {number: f"Player {number}" for number in range(1, 7)}


@pytest.fixture
def load(club, tmp_path):
    def write_and_import(head, *rows, **options):
        (path := tmp_path / "sheet").write_text(
            head + "1998-03-14" + "".join(f",{row}\n" for row in rows)
        )
        return import_file(path, **options)

    return write_and_import


def night():
    return next(reports.nights())


def test_totals_give_the_same_night_as_their_entries(club):
    plan = import_file(EXAMPLES / "totals.csv")
    assert plan.unsure == ["Row 9: Joey or Mark went out."] and plan.has_assumed_marks
    assert night()["net_cents"] == {"Joey": -110, "Artie": 150, "Mark": 115, "Pam": -155}
    assert import_file(EXAMPLES / "totals-as-entries.csv").counts["same"] == 1
    assert_books_agree()


def random_game(random, deal):
    sheet = score(deal)
    while not sheet.ending:
        player, luck = random.choice(sheet.still_in), random.random()
        if luck < 0.08:
            kind = random.choice([PlayKind.FOUR_ZEROS, PlayKind.LEAVES, PlayKind.WINNER])
            apply(sheet, Play(kind, player))
            continue
        others = [other for other in sheet.still_in if other != player]
        scores = {other: random.choice((0, 1, 20, 44, 45, 50, 95, 101)) for other in others}
        if luck > 0.7 and sheet.totals[player] in range(90, 100):
            scores = {p: max(sheet.totals[player] - sheet.totals[p], 0) for p in others}
        held = {other: points for other, points in scores.items() if points}
        is_unsure = held and held != scores and random.random() < 0.3
        apply(
            sheet,
            Play(PlayKind.UNSURE_HAND, None, held)
            if is_unsure
            else Play(PlayKind.HAND, player, scores),
        )
        for over in list(sheet.may_buy_in):
            if random.random() < 0.6:
                apply(sheet, Play(PlayKind.BUY_IN, over))
    return sheet


def on_paper(sheet, buy_ins, shows_zero):
    """The rows that a scorekeeper would write, with the product's own writer playing no part."""
    rows, still_in, zero_row = [], set(sheet.deal.players), None
    for at, line in enumerate(sheet.lines):
        play, player = line.play, line.play.player
        if play.kind != PlayKind.BUY_IN and zero_row:
            rows.append(dict.fromkeys(still_in, "0"))
            zero_row = False
        if play.is_hand:
            hand = {p: str(line.totals[p]) for p in still_in}
            if player and 0 in play.scores.values():
                hand[player] += "*"
            rows.append(hand)
            still_in -= set(line.over)
            zero_row, bought = shows_zero and line.returns_to_zero, {}
        elif play.kind == PlayKind.BUY_IN:
            still_in.add(player)
            after = next(each for each in sheet.lines[at:] if each.play.kind != PlayKind.BUY_IN)
            # Unwritten, it needs a next total, and one that is not the same over total again.
            is_shown_by_next = after.play.is_hand and str(after.totals[player]) != hand[player]
            if buy_ins == "slash" or (buy_ins == "unwritten" and not is_shown_by_next):
                hand[player] += f"/{line.totals[player]}"
            elif buy_ins != "unwritten":
                rows += [] if bought else [bought]
                back = line.totals[player]
                is_tie = any(each.returns_to_zero for each in sheet.lines if each.hand == line.hand)
                shown = still_in if buy_ins == "whole row" else [player]
                bought |= {p: str(back if is_tie else line.totals[p]) for p in shown}
        else:
            word = {PlayKind.LEAVES: "left", PlayKind.WINNER: "won"}.get(play.kind, "four zeros")
            rows.append(({} if rows else dict.fromkeys(still_in, "0")) | {player: word})
            still_in -= {player}
    return rows


def read_back(rows):
    reader = TotalsReader(DAY, 1, founding_rules(DAY), NAMES)
    for number, (game, cells) in enumerate(rows):
        reader.read(SheetRow(number, "", game, "", sorted(cells.items())))
    reader.finish()
    assert reader.problems == []
    return reports.night_report(DAY, reader.night.sheets, {}, NAMES)


@settings(max_examples=300)
@given(
    st.integers(0, 10**9),
    st.sampled_from(["unwritten", "slash", "own row", "whole row"]),
    st.booleans(),
)
def test_random_nights_come_back_from_their_totals_to_the_cent(seed, buy_ins, shows_zero):
    random, rules = Random(seed), founding_rules(DAY)
    count = random.randint(1, 3)
    tables = (tuple(sorted(random.sample(list(NAMES), random.randint(4, 6)))) for _ in range(count))
    sheets = [
        random_game(random, Deal(rules, players, at == 0, at == count - 1))
        for at, players in enumerate(tables)
    ]
    played = reports.night_report(DAY, sheets, {}, NAMES)
    assert (
        read_back([("", row) for sheet in sheets for row in on_paper(sheet, buy_ins, shows_zero)])
        == played
    )
    paper = PaperNight(DAY, rules.thresholds, [PaperGame(sheet) for sheet in sheets])
    reopened = as_typed(paper, rules, NAMES)
    columns = [int(name.split()[1]) for name in reopened.names]
    rows = [
        (row.game, {p: c for p, c in zip(columns, row.cells, strict=True) if c})
        for row in reopened.rows
    ]
    assert read_back(rows) == played


@pytest.mark.parametrize(
    ("rows", "row", "words"),
    [
        (["0,23,50,7", "31,23,76,35", "40,9,76,50"], 4, "Artie's total fell from 23."),
        (["0,23,50,7", "5,25,55,9"], 3, "Every total rose"),
        (["0,23,50,7"], 2, "never ends"),
        (["0,23,50,7", "31,0,26,28"], 3, "points of each hand, not running totals"),
        (["out,23,50,7"], 2, "points of each hand, not running totals"),
        (["0,23,112/60,7"], 2, "Mark comes back at 23, the highest total left, not at 60."),
        (["0,23,112,7", ",,30,"], 3, "Mark comes back at 23"),
        (["0,23,112,7", "5,23,112,9"], 3, "Mark is at 112 again, which reads two ways"),
        (["0,23,112,7", "5,23,,9", "5,30,40,19"], 4, "Mark sat out"),
        (["0,23,50,7", "5,23,,9"], 3, "no total for Mark"),
        (["0,101,101/0,101"], 2, "Mark cannot buy in"),
        (["0,23*,50,7"], 2, "their total rose"),
        (["0,2x,50,7"], 2, "“2x” is not a total"),
        (["0,23,50,"], 2, "this one has 3"),
    ],
)
def test_a_slip_is_named_with_its_row(load, rows, row, words):
    with pytest.raises(BadSheets) as bad:
        load(TOTALS, *rows)
    (problem,) = bad.value.problems
    assert problem.row == row and words in problem.reason


@pytest.mark.parametrize(
    "hands", [["0,23,50,7"], ["out,23,50,7", "31,out,76,35", "out,68,90,60", "40,out,95,80"]]
)
def test_totals_under_hand_are_called_that(load, hands):
    with pytest.raises(BadSheets, match="running totals"):
        load(ENTRIES, "game,x,x,x,x", *(f"hand,{cells}" for cells in hands))


def test_first_and_last_are_assumed_unless_marked_or_games_are_missing(load):
    def kitties(*games, **options):
        load(
            "date,game,Joey,Artie,Mark,Pam\n",
            *(f"{game},won,0,0,0" for game in games),
            replace=True,
            **options,
        )
        return [game["kitty_cents"] for game in night()["games"]], night()["sweep"]

    assert kitties("1", "2", "3") == ([200, 100, 200], "Joey")
    assert kitties("1", "2 (last)", "3") == ([100, 200, 100], "Joey")
    assert kitties("first", "", "", are_games_missing=True) == ([200, 100, 100], None)


def test_a_faulty_game_stands_by_its_winner_with_the_rows_before_the_slip(load):
    load(TOTALS, "0,23,112,7", "5,23,40,9", "9,2,40,19", "50,60,70,19", ",,stands,")
    (game,) = night()["games"]
    assert (game["winner"], game["ending"], game["kitty_cents"]) == ("Mark", "result only", 215)
    assert night()["net_cents"] == {"Joey": -30, "Artie": -30, "Mark": 130, "Pam": -70}


OLD_PAPER = (
    "game,x,x,x,x",
    "buy-in,,x,,",
    "winner,x,,,",
    "game,x,x,x,x",
    "hand,out?,out?,0,101",
    "buy-in,,,,x",
    "hand,5,out,5,5",
    "winner,x,,,",
    "money,$2.50,-1,(0.75),−.75",
)


def test_winners_pay_antes_and_noted_buy_ins_and_the_written_money_stands(load):
    load(ENTRIES, *OLD_PAPER)
    assert [game["kitty_cents"] for game in night()["games"]] == [115, 115] and night()[
        "sweep"
    ] == "Joey"
    assert night()["net_cents"] == {"Joey": 250, "Artie": -100, "Mark": -75, "Pam": -75}
    items = itemised(DAY, Directory())
    written = {row.name: row.items[items.headings.index("As written")] for row in items.rows}
    assert written == {"Joey": -70, "Artie": -15, "Mark": 35, "Pam": 50} and debts() == {}
    assert_books_agree()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["money,1,-1,-1,"], "more is lost than won"),
        (
            ["game,x,x,x,x", "buy-in,,x,,", "hand,out,101,101,101"],
            "Row 3, Artie: Artie did not go over",
        ),
        (["game,x,x,x,x", "hand,out?,out?,,5"], "no score for Mark"),
        (["game,x,x,x,x", "winner,x,x,,"], "one winner"),
    ],
)
def test_slips_in_the_new_entries(load, rows, words):
    with pytest.raises(BadSheets, match=words):
        load(ENTRIES, *rows)


@pytest.mark.parametrize("kind", spreadsheets.FORMATS)
def test_the_new_kinds_of_night_round_trip(load, tmp_path, kind):
    with transaction.atomic():
        load(
            ENTRIES,
            *OLD_PAPER[:-1],
            OLD_PAPER[-1] + "\n1998-03-21,gap\n,money,1,-1,0,\n1999-01-01,no gap\n,present,x,x,x,x",
        )
        import_file(EXAMPLES / "nights.csv")
        before = (
            json.dumps(list(reports.nights())),
            list(Night.objects.counted().values_list("follows_gap")),
        )
        with (path := tmp_path / f"out.{kind}").open("wb") as file:
            spreadsheets.write(file, exporting.sheet_rows(Night.objects.counted()), kind)
        assert import_file(path).counts == {"new": 0, "same": 6, "differs": 0}
        transaction.set_rollback(True)
    import_file(path)
    assert (
        json.dumps(list(reports.nights())),
        list(Night.objects.counted().values_list("follows_gap")),
    ) == before
    assert [gap for (gap,) in before[1]] == [False, True, True, False, True, False]


def test_results_count_as_games_and_leave_figures_about_hands_alone(load, member):
    load(TOTALS, "0,101,101,101", "won,0,0,0", "0,won,0,0")
    (artie,) = (row for row in leaderboard(Span(), Directory()) if row["name"] == "Artie")
    assert [artie[key] for key in ("games", "wins", "results_only", "hands", "average")] == [
        3,
        1,
        2,
        1,
        101,
    ]
    assert "known only by the winner" in Page(member, "/records/")
    book = pdf_text(member.get("/records/yearbook-1998.pdf").content)
    assert "3 games and 1 hand" in book and "2 games are known only by the winner" in book


def test_filling_in_a_result_counts_as_paid_and_replacing_hands_is_owed(load):
    load(TOTALS, "won,0,0,0")
    load(TOTALS, "0,101,101,101", replace=True)
    assert debts() == {}
    load(TOTALS, "101,0,101,101", replace=True)
    assert debts() == {"Joey": -300, "Artie": 300}


def test_a_night_stored_as_unpaid_stays_unpaid_when_it_is_filled_in(load):
    load(TOTALS, "won,0,0,0", is_paid=False)
    load(TOTALS, "101,0,101,101", replace=True)
    assert debts() == night()["net_cents"] and debts()["Artie"] > 0
    assert_books_agree()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["game,x,x,x,x", "hand,out?,110,115,115"], "two or more cells"),
        (["gap", "no gap", "present,x,x,x,x"], "Keep one"),
        (["gap"], "has no night"),
    ],
)
def test_entries_that_say_nothing_for_certain_are_refused(load, rows, words):
    with pytest.raises(BadSheets, match=words):
        load(ENTRIES, *rows)


@pytest.mark.parametrize("is_known", [False, True])
def test_a_hand_in_doubt_is_corrected_with_or_without_who_went_out(load, secretary, is_known):
    load(TOTALS, "0,0,20,30", "0,101,121,131")
    nights.reopen(WHO, Night.objects.get())
    entry = Entry.objects.get(kind=PlayKind.UNSURE_HAND)
    url = reverse("games:edit_entry", args=[entry.game.night, entry.game_id, entry.id])
    fields = {f"p{person('Mark')}": "21", "out": person("Joey") if is_known else ""}
    Page(secretary, url).tap("See what changes", **fields).tap("Make the correction")
    first = load_night(Night.objects.get()).sheets[0].lines[0]
    assert first.totals[person("Mark")] == 21 and len(first.went_out) == (1 if is_known else 2)
