"""Which nights' debts a payment on the ledger stands for, so that none is asked for twice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from ledger.engine.settling import Due, fewest_payments


@dataclass
class NightAccount:
    """What one night leaves unsettled. A positive balance is owed money."""

    owed: Counter[int]
    present: Set[int]
    is_open: bool

    def seats(self, due: Due) -> bool:
        return {due.payer, due.payee} <= self.present

    def between(self, due: Due) -> int:
        """The most that the night could ask the payer to pay the payee."""
        return max(0, min(-self.owed[due.payer], self.owed[due.payee]))

    def room_for(self, due: Due) -> int:
        # In mid-night anyone may pay out a winner who is going home.
        return max(0, -self.owed[due.payer], self.owed[due.payee] * self.is_open) * self.seats(due)

    def count(self, part: Due) -> None:
        self.owed.update({part.payer: part.cents, part.payee: -part.cents})


def counted_on_nights(
    due: Due, carried: Mapping[int, int], nights: Mapping[int, NightAccount]
) -> list[tuple[int, Due]]:
    """Each night and debt that the payment takes over. `nights` are oldest first, and are updated.

    `carried` holds the balances that no night asks for.
    """
    closed = {key: account for key, account in nights.items() if not account.is_open}
    overall = Counter(carried)
    for account in closed.values():
        overall.update(account.owed)
    parts = []
    playing = {key: each for key, each in nights.items() if each.is_open and each.seats(due)}
    if playing:
        key = max(playing, key=lambda key: (playing[key].room_for(due) == due.cents, key))
        if cents := _for_the_open_night(due, playing[key], overall, closed):
            playing[key].count(part := due._replace(cents=cents))
            parts.append((key, part))
            due = due._replace(cents=due.cents - cents)
    return [*parts, *_for_closed_nights(due, carried, overall, closed)] if due.cents else parts


def _for_the_open_night(
    due: Due, night: NightAccount, overall: Counter[int], closed: Mapping[int, NightAccount]
) -> int:
    """All of it if it is just what tonight comes to, and else what older debts leave over."""
    lines = [account.between(due) for account in closed.values()]
    older = max(sum(lines), min(-overall[due.payer], overall[due.payee]))
    if night.room_for(due) == due.cents and due.cents not in (*lines, older):
        return due.cents
    return max(0, due.cents - older)


def _for_closed_nights(
    due: Due, carried: Mapping[int, int], overall: Counter[int], nights: Mapping[int, NightAccount]
) -> Iterator[tuple[int, Due]]:
    """It goes to a debt of exactly its size if there is one, and else to the oldest."""
    # A payee who is owed nothing is holding the coins, and the night asks them instead.
    is_holding = overall[due.payee] <= 0
    owes, is_owed = max(0, -carried.get(due.payer, 0)), max(0, carried.get(due.payee, 0))
    rooms: dict[int | None, int] = {None: owes if is_holding else min(owes, is_owed)}
    for night, account in nights.items():
        rooms[night] = account.room_for(due) if is_holding else account.between(due)
    left = off_nights = due.cents
    for key in sorted(rooms, key=lambda key: rooms[key] != due.cents):
        cents = min(left, rooms[key])
        left -= cents
        if cents and key is not None:
            nights[key].count(part := due._replace(cents=cents))
            off_nights -= cents
            yield key, part
    overall.update({due.payer: due.cents, due.payee: -due.cents})
    paid, received = max(0, off_nights - owes), 0 if is_holding else max(0, off_nights - is_owed)
    yield from _moved_to_the_ledger(due, paid, received, overall, nights)


def _moved_to_the_ledger(
    due: Due, paid: int, received: int, overall: Counter[int], nights: Mapping[int, NightAccount]
) -> Iterator[tuple[int, Due]]:
    """Lines with other people, which would ask again for what is `paid` or `received`.

    The ledger nets across nights, so the payer and the payee may never have shared a table. And
    whoever it now calls square is asked for nothing by any night.
    """
    for key, account in nights.items():
        for line in fewest_payments(account.owed):
            paying, taking = paid * (line.payer == due.payer), received * (line.payee == due.payee)
            square = {side for side in (line.payer, line.payee) if not overall[side]}
            is_whole = len(square) == 2 or square & {due.payer, due.payee}
            if cents := line.cents if is_whole else min(line.cents, max(paying, taking)):
                account.count(part := line._replace(cents=cents))
                paid -= min(paying, cents)
                received -= min(taking, cents)
                yield key, part
