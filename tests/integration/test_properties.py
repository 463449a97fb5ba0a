"""Random play, undo, correction and merging, against a plain recount."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date
from itertools import groupby

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from clubsite.common.refusal import Refusal
from games.engine.scoring import PlayKind
from games.queries.replay import load_night, replay_nights
from games.records import hall
from games.records.leaderboard import Span, head_to_head, leaderboard, trend
from games.services import nights
from ledger import queries
from ledger.models import Transfer
from ledger.services import payments
from members.models import Night, Person
from members.queries.directory import Directory
from members.services import merging
from tests.support.helpers import ORIGINALS, WHO, Table, assert_books_agree, person, today
from tests.support.random_play import correct_once, play_once

DAYS = (date(2024, 12, 31), date(2025, 6, 1), date(2026, 1, 1))


def assert_money_sums_to_zero():
    held = Counter()
    for transfer in Transfer.objects.all():
        held[transfer.payer_id] -= transfer.cents
        held[transfer.payee_id] += transfer.cents
    in_play = [
        sheet
        for replayed in replay_nights(Night.objects.counted())
        for sheet in replayed.sheets
        if not sheet.ending
    ]
    assert held[None] == sum(sheet.kitty for sheet in in_play)
    people = Directory()
    assert sum(won - received for won, received in queries.totals(people).values()) == -held[None]
    assert queries.debts(people).total() == 0


def play_a_night(day, names, random):
    table = Table(names, day)
    for _ in range(random.randint(1, 22)):
        has_games = bool(load_night(table.night).games)
        with suppress(Refusal):
            if has_games and random.random() < 0.25:
                table.undo() if random.random() < 0.5 else correct_once(table, random)
            else:
                play_once(table, random)
        assert_money_sums_to_zero()
    with suppress(Refusal):
        table.close()
        dues = queries.plan(table.night, Directory())
        payments.settle(WHO, table.night, today(), dues[:2], random.choice(["paid", "carried"]))
        if random.random() < 0.3:
            nights.reopen(WHO, table.night)
            nights.void(WHO, table.night) if random.random() < 0.5 else table.undo()


def recount(span, main):
    counts, best, careers, pairs = (
        defaultdict(Counter),
        defaultdict(list),
        defaultdict(list),
        Counter(),
    )
    for replayed in (
        e.finished for e in replay_nights(Night.objects.counted().filter(date__range=span))
    ):
        for player, cents in replayed.winnings(main).items():
            counts[player].update(nights=1, net=cents, sweeps=replayed.sweep(main).winner == player)
            if not replayed.night.is_open:
                best["best-night"].append(cents), best["worst-night"].append(-cents)
        for _, plays, sheet in replayed.games:
            hands = [play for play in plays if play.kind == PlayKind.HAND]
            bought = [play.player for play in plays if play.kind == PlayKind.BUY_IN]
            best["worst-hand"] += [points for hand in hands for points in hand.scores.values()]
            for player in sheet.deal.players:
                own, won = counts[main(player)], sheet.winner == player
                own["went_out"] += sum(hand.player == player for hand in hands)
                own["hands"] += sum(player in (hand.player, *hand.scores) for hand in hands)
                own["points"] += sum(hand.scores.get(player, 0) for hand in hands)
                if sheet.winner:
                    own.update(games=1, wins=won, expected=2520 // len(sheet.deal.players))
                    own.update(buy_ins=bought.count(player), buy_in_games=player in bought)
                    own.update(buy_in_wins=won and player in bought)
                    own.update(shut_outs=won and sheet.ending == "shut-out")
                    own.update(four_zeros=won and sheet.ending == "four zeros")
                    careers[main(player)].append(won)
                    pairs.update(
                        (main(player), main(p), won) for p in sheet.deal.players if p != player
                    )
            if sheet.winner:
                best["kitty"].append(sheet.kitty), best["longest-game"].append(len(hands))
                (
                    best["most-buy-ins"].append(len(bought)),
                    best["comeback"].append(bought.count(sheet.winner)),
                )
    return counts, best, careers, pairs


def assert_the_record_book_matches_a_recount():
    people = Directory()
    for span in (Span.year(2025), Span(DAYS[0], DAYS[1]), Span(DAYS[1], date.max), Span()):
        counts, best, careers, pairs = recount(span, people.canonical_id)
        rows = {row["id"]: row for row in leaderboard(span, people)}
        assert {p: {name: rows[p][name] for name in counts[p]} for p in rows} == counts
        assert {record.kind: record.value for record in hall.records(span, people)} == {
            kind: hall.value_words(kind, max(values))
            for kind, values in best.items()
            if max(values, default=0) > 0
        }
        running = trend(span, list(rows)).net
        assert {p: sums[-1] for p, sums in running.items()} == {
            p: c["net"] for p, c in counts.items()
        }
    runs = [len(list(run)) for career in careers.values() for won, run in groupby(career) if won]
    streaks = {record.kind: record.value.split()[0] for record in hall.streaks(people)}
    assert int(streaks.get("winning-streak", 0)) == max(runs, default=0)
    for player in rows:
        for row in head_to_head(player, people):
            rival = row["rival"].id
            assert row["games"] == pairs[player, rival, True] + pairs[player, rival, False]
            assert (row["wins"], row["losses"]) == (
                pairs[player, rival, True],
                pairs[rival, player, True],
            )


@pytest.mark.slow
@settings(max_examples=20)
@given(random=st.randoms(use_true_random=True))
def test_the_books_and_records_follow_whatever_happens(club, random):
    with transaction.atomic():
        for day, guest in zip(DAYS, ("Mike", "Mike Blom", "Mike"), strict=True):
            play_a_night(day, [*ORIGINALS, guest], random)
        duplicate = Person.objects.get(id=person("Mike"))
        for step in (
            lambda: None,
            lambda: merging.merge(WHO, duplicate, person("Mike Blom")),
            lambda: merging.unmerge(WHO, duplicate),
        ):
            step()
            assert_money_sums_to_zero()
            assert_books_agree()
            assert_the_record_book_matches_a_recount()
        transaction.set_rollback(True)
