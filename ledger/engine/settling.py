"""The fewest payments that settle a table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

EXACT_UP_TO = 16


class Due(NamedTuple):
    payer: int
    payee: int
    cents: int


def fewest_payments(balances: Mapping[int, int]) -> list[Due]:
    """Payments that clear balances which sum to zero; a positive balance is owed money.

    A group of n people whose balances cancel needs n - 1 payments, so the fewest payments
    come from splitting everyone into the most such groups.
    """
    left = {person: cents for person, cents in sorted(balances.items()) if cents}
    plan = _pay_opposites(left)
    while len(left) > EXACT_UP_TO:
        plan.append(_pay_largest(left))
        plan += _pay_opposites(left)
    for group in _most_groups(left):
        while group:
            plan.append(_pay_largest(group))
    return sorted(plan, key=lambda due: -due.cents)


def combined(dues: Iterable[Due]) -> list[Due]:
    """One line for each two people, or none if their payments cancel. The largest comes first."""
    owed: Counter[tuple[int, int]] = Counter()
    for payer, payee, cents in dues:
        owed[payer, payee] += cents
        owed[payee, payer] -= cents
    lines = [Due(*pair, cents) for pair, cents in owed.items() if cents > 0 and pair[0] != pair[1]]
    return sorted(lines, key=lambda due: -due.cents)


def offsets(balances: Mapping[int, int]) -> list[Due]:
    """Payments after which these balances, whatever their sum, are not on both sides of zero."""
    left, plan = {person: cents for person, cents in balances.items() if cents}, []
    while left and min(left.values()) < 0 < max(left.values()):
        plan.append(_pay_largest(left))
    return plan


def _pay_opposites(left: dict[int, int]) -> list[Due]:
    """Some best plan always pairs two exact opposites, so they can be settled first."""
    plan = []
    for payer in [person for person, cents in left.items() if cents < 0]:
        payee = next((person for person, cents in left.items() if cents == -left[payer]), None)
        if payee is not None:
            plan.append(Due(payer, payee, left.pop(payee)))
            del left[payer]
    return plan


def _pay_largest(left: dict[int, int]) -> Due:
    payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
    cents = min(-left[payer], left[payee])
    for person, change in ((payer, cents), (payee, -cents)):
        left[person] += change
        if not left[person]:
            del left[person]
    return Due(payer, payee, cents)


def _most_groups(left: Mapping[int, int]) -> list[dict[int, int]]:
    people = list(left)
    sums = [0]
    for person in people:
        sums += [total + left[person] for total in sums]
    # Subsets are bit masks. The longest chain of nested subsets that each cancel is the answer.
    layers: list[list[int]] = [[0]]
    inside = {}
    for subset in (subset for subset, total in enumerate(sums) if subset and not total):
        for depth in reversed(range(len(layers))):
            part = next((part for part in layers[depth] if part & subset == part), None)
            if part is not None:
                inside[subset] = part
                if depth + 1 == len(layers):
                    layers.append([])
                layers[depth + 1].append(subset)
                break
    groups, subset = [], len(sums) - 1
    while subset:
        group, subset = subset ^ inside[subset], inside[subset]
        groups.append({p: left[p] for bit, p in enumerate(people) if group >> bit & 1})
    return groups
