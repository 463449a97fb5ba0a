from datetime import date

import pytest

from clubsite.common.refusal import Refusal
from constitution.engine.founding import founding_rules
from games.engine.points import parse_points
from games.engine.scoring import Deal, Ending, IllegalPlay, Play, PlayKind, apply, check_deal, score
from games.engine.sweep import sweep, winnings

TODAY = founding_rules(date(2026, 1, 1))
A, B, C, D, E = range(1, 6)


def hand(*cells):
    scores = {seat: cell for seat, cell in enumerate(cells, 1) if isinstance(cell, int)}
    return Play(PlayKind.HAND, cells.index("out") + 1, scores)


def game(*plays, players=(A, B, C, D), first=False, last=False, **rules):
    sheet = score(Deal(TODAY.but(rules), players, first, last))
    for play in plays:
        apply(sheet, play)
    return sheet


def paid(sheet, kind):
    return [(move.payer, move.payee, move.cents) for move in sheet.moves if move.kind == kind]


def test_a_game_that_is_first_and_last_is_doubled_once():
    assert [game().kitty, game(first=True).kitty, game(first=True, last=True).kitty] == [
        100,
        200,
        200,
    ]


def test_a_zero_pays_no_dime():
    assert paid(game(hand("out", 5, 0, 9)), "dime") == [(B, A, 10), (D, A, 10)]


def test_100_is_in_and_101_is_over():
    sheet = game(hand("out", 100, 101, 3))
    assert (sheet.still_in, sheet.may_buy_in) == ([A, B, D], [C])


def test_buy_ins_come_back_at_the_highest_total_left():
    sheet = game(hand("out", 70, 120, 130), Play(PlayKind.BUY_IN, D), Play(PlayKind.BUY_IN, C))
    assert sheet.totals == {A: 0, B: 70, C: 70, D: 70}
    assert sheet.kitty == 130


def test_the_chance_to_buy_in_ends_with_the_next_deal():
    with pytest.raises(IllegalPlay, match="cannot buy in"):
        game(hand("out", 70, 120, 3), hand("out", 1, None, 1), Play(PlayKind.BUY_IN, C))


def test_nobody_buys_in_when_one_is_left():
    with pytest.raises(IllegalPlay, match="already over"):
        game(hand("out", 101, 120, 130), Play(PlayKind.BUY_IN, B))


@pytest.mark.parametrize(("tie", "total"), [(89, 89), (90, 0), (99, 0), (100, 100)])
def test_return_to_zero_is_from_90_to_99(tie, total):
    sheet = game(hand("out", tie, 60, 101), hand(tie, "out", 50), Play(PlayKind.BUY_IN, C))
    assert sheet.totals == {A: total, B: total, C: total, D: 101}
    assert sheet.kitty == 115


def test_leaving_cannot_set_off_a_return_to_zero():
    sheet = game(hand("out", 95, 60, 101), hand(95, "out", 1), Play(PlayKind.LEAVES, C))
    assert sheet.totals[A] == sheet.totals[B] == 95


def test_a_zero_from_a_buy_in_is_no_shut_out():
    sheet = game(hand("out", 0, 101, 101), Play(PlayKind.BUY_IN, C), hand(101, 101, "out"))
    assert (sheet.totals[C], sheet.ending) == (0, Ending.LAST_STANDING)


@pytest.mark.parametrize(("reading", "payers"), [("starters", [B, C, D]), ("last_hand", [C, D])])
def test_who_pays_a_shut_out(reading, payers):
    sheet = game(hand("out", 101, 0, 0), hand("out", None, 101, 101), shut_out_paid_by=reading)
    assert paid(sheet, "shut-out") == [(payer, A, 25) for payer in payers]
    assert paid(sheet, "dime") == [(B, A, 10)]


def test_the_last_one_not_to_leave_wins_with_no_shut_out():
    sheet = game(*(Play(PlayKind.LEAVES, player) for player in (A, B, C)))
    assert (sheet.winner, sheet.ending, paid(sheet, "shut-out")) == (D, Ending.LAST_STANDING, [])


def test_four_zeros_win_only_where_the_rules_say_so():
    assert game(Play(PlayKind.FOUR_ZEROS, B)).winner == B
    with pytest.raises(IllegalPlay, match="four zeros"):
        game(Play(PlayKind.FOUR_ZEROS, B), four_zeros_wins=False)


def test_abandoning_returns_antes_and_buy_ins_and_keeps_dimes():
    sheet = game(hand("out", 101, 1, 0), Play(PlayKind.BUY_IN, B), Play(PlayKind.ABANDONED))
    assert winnings([sheet], ()) == {A: 20, B: -10, C: -10, D: 0}


def test_rules_that_are_switched_off():
    sheet = game(hand("out", 95, 101, 101), hand(95, "out"), return_to_zero=False)
    assert sheet.totals[A] == 95
    assert game(hand("out", 1, 1, 101), buy_ins_allowed=False).may_buy_in == []


@pytest.mark.parametrize(
    ("day", "players", "deck"),
    [
        (date(1990, 12, 31), 5, (108, 1240)),
        (date(1994, 12, 31), 5, (112, 1400)),
        (date(1995, 1, 1), 5, (114, 1470)),
        (date(2026, 1, 1), 4, (112, 1400)),
        (date(2026, 1, 1), 5, (114, 1480)),
    ],
)
def test_the_deck(day, players, deck):
    assert founding_rules(day).deck(players) == deck


def test_a_hand_may_hold_the_whole_deck_and_no_more():
    assert game(hand("out", 700, 700, 0)).hands == 1
    with pytest.raises(IllegalPlay, match="whole deck holds 1,400"):
        game(hand("out", 700, 700, 1))


@pytest.mark.parametrize("players", [3, 11])
def test_a_game_takes_four_to_ten(players):
    with pytest.raises(IllegalPlay, match="4 to 10"):
        check_deal(Deal(TODAY, tuple(range(1, players + 1))))


def won_by_a(players=(A, B, C, D), **rules):
    return game(Play(PlayKind.FOUR_ZEROS, A), players=players, **rules)


@pytest.mark.parametrize(("reading", "latecomer"), [("games_started", 25), ("all_games", 50)])
def test_what_a_sweep_is_paid_for(reading, latecomer):
    games = [won_by_a(sweep_paid_for=reading), won_by_a((A, B, C, D, E), sweep_paid_for=reading)]
    assert {m.payer: m.cents for m in sweep(games).moves} == {B: 50, C: 50, D: 50, E: latecomer}


def test_a_sweep_takes_two_games_and_ignores_abandoned_ones():
    assert sweep([won_by_a(), game(Play(PlayKind.ABANDONED))]).winner is None
    assert sweep([won_by_a(sweep_min_games=1)]).winner == A
    assert sweep([won_by_a(), game(Play(PlayKind.FOUR_ZEROS, B))]).winner is None


def test_points_may_be_sums():
    assert [parse_points(text) for text in ("0", " 27 ", "7+20", "7 + 20+50", "２７")] == [
        0,
        27,
        27,
        77,
        27,
    ]


@pytest.mark.parametrize("text", ["", "-5", "abc", "1.5", "7+", "1 2", "1e3", "9" * 5000])
def test_other_text_is_not_points(text):
    with pytest.raises(Refusal):
        parse_points(text)
