"""The round table. Seats are listed clockwise, so the next seat is to a player's left."""

import calendar
from collections.abc import Collection, Sequence, Set
from datetime import date
from random import Random

BIRTHDAY_DAYS = 3
Couples = Set[frozenset[int]]


def side_by_side(seats: Sequence[int], couples: Couples) -> list[tuple[int, int]]:
    neighbours = zip(seats, [*seats[1:], *seats[:1]], strict=True)
    return [pair for pair in neighbours if frozenset(pair) in couples]


def shuffled(players: Sequence[int], couples: Couples, random: Random) -> list[int] | None:
    """A random order with no couple side by side, or None if there is none."""
    first, *others = random.sample(players, len(players))
    dead_ends: set[tuple[int, frozenset[int]]] = set()

    def seat(order: list[int], waiting: frozenset[int]) -> list[int] | None:
        if not waiting:
            return None if frozenset((order[-1], first)) in couples else order
        if (order[-1], waiting) not in dead_ends:
            for player in others:
                fits = player in waiting and frozenset((order[-1], player)) not in couples
                if fits and (done := seat([*order, player], waiting - {player})):
                    return done
            dead_ends.add((order[-1], waiting))
        return None

    return seat([first], frozenset(others))


def next_in_turn(circle: Sequence[int], after: int | None, able: Collection[int]) -> int | None:
    """The first able person to the left of `after`, or from the first seat if they have none."""
    start = circle.index(after) + 1 if after in circle else 0
    return next((p for p in (*circle[start:], *circle[:start]) if p in able), None)


def scorekeeper(
    seats: Sequence[int],
    dealer: int | None,
    before: tuple[Sequence[int], int | None] | None,
    let_off: int | None,
) -> int | None:
    """Who keeps score, given the seats and the scorekeeper of the game before, if any."""
    able = [player for player in seats if player != let_off]
    if before is None or before[1] is None:
        at = seats.index(dealer) if dealer in seats else 0
        return next_in_turn(seats, seats[(at - 2) % len(seats)], able)
    old_seats, keeper = before
    return next_in_turn(seats if keeper in seats else old_seats, keeper, able)


def birthday_is_near(month: int, day: int, night: date) -> bool:
    for year in (night.year - 1, night.year, night.year + 1):
        birthday = date(year, month, min(day, calendar.monthrange(year, month)[1]))
        if abs((birthday - night).days) <= BIRTHDAY_DAYS:
            return True
    return False
