from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.settling import fewest_payments


def brute_force(amounts):
    """Try handing the first balance to each other person in turn."""
    first, *rest = [cents for cents in amounts if cents] or [0]
    if not first:
        return 0
    return 1 + min(
        brute_force([*rest[:at], cents + first, *rest[at + 1 :]]) for at, cents in enumerate(rest)
    )


def settle(amounts):
    balances = dict(enumerate([*amounts, -sum(amounts)]))
    plan, left = fewest_payments(balances), Counter(balances)
    for payer, payee, cents in plan:
        assert cents > 0 and balances[payer] < 0 < balances[payee]
        left[payer] += cents
        left[payee] -= cents
    assert not any(left.values())
    return plan


@given(st.lists(st.integers(-9, 9), max_size=7))
def test_the_plan_clears_everyone_in_as_few_payments_as_brute_force(amounts):
    assert len(settle(amounts)) == brute_force([*amounts, -sum(amounts)])


def test_a_table_where_paying_the_largest_first_is_not_best():
    assert len(settle([4, 3, 2, -5])) == 3


def test_sixteen_people_are_exact():
    fours = [cents * 100**group for group in range(4) for cents in (1, 2, 4, -7)]
    assert len(settle(fours[:-1])) == 12


def test_more_than_sixteen_are_cleared():
    random = Random(1)
    assert len(settle([random.randint(-500, 500) for _ in range(59)])) < 60
