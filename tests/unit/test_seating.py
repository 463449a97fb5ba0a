from datetime import date
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.seating import birthday_is_near, scorekeeper, shuffled, side_by_side


@given(
    st.integers(2, 6).flatmap(
        lambda n: st.tuples(st.just(n), st.sets(st.sampled_from(list(combinations(range(n), 2)))))
    )
)
def test_shuffling_finds_an_order_exactly_when_one_exists(table):
    players, couples = list(range(table[0])), set(map(frozenset, table[1]))
    order = shuffled(players, couples, Random(1))
    assert (order is not None) == any(not side_by_side(p, couples) for p in permutations(players))
    if order:
        assert (sorted(order), side_by_side(order, couples)) == (players, [])


def test_the_last_seat_is_beside_the_first():
    assert side_by_side([1, 2, 3, 4], {frozenset((1, 4))}) == [(4, 1)]


def test_the_first_scorekeeper_is_on_the_dealers_right():
    assert scorekeeper([1, 2, 3, 4], 3, None, None) == 2
    assert scorekeeper([1, 2, 3, 4], 1, None, None) == 4
    assert scorekeeper([1, 2, 3, 4], 3, None, let_off=2) == 3


def test_the_job_moves_left_past_the_birthday_player_and_whoever_has_gone():
    assert scorekeeper([1, 2, 3, 4], None, ([1, 2, 3, 4], 4), let_off=1) == 2
    assert scorekeeper([1, 4, 5, 6], None, ([1, 2, 3, 4, 5, 6], 2), None) == 4


@pytest.mark.parametrize(
    ("birthday", "night", "is_near"),
    [
        ((2, 29), date(2027, 3, 3), True),
        ((2, 29), date(2027, 3, 4), False),
        ((2, 29), date(2028, 2, 26), True),
        ((2, 29), date(2028, 2, 25), False),
        ((12, 30), date(2027, 1, 2), True),
    ],
)
def test_birthdays_within_three_days(birthday, night, is_near):
    assert birthday_is_near(*birthday, night) == is_near
