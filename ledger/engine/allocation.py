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

    def room_for(self, due: Due, is_payee_owed: bool) -> int:
        if not {due.payer, due.payee} <= self.present:
            return 0
        owes, is_owed = -self.owed[due.payer], self.owed[due.payee]
        if self.is_open:
            # In mid-night anyone may pay out a winner who is going home.
            return max(0, owes, is_owed)
        # Someone who is owed nothing is holding the coins, and the night asks them instead.
        return max(0, min(owes, is_owed) if is_payee_owed else owes)

    def count(self, part: Due) -> None:
        self.owed.update({part.payer: part.cents, part.payee: -part.cents})


def counted_on_nights(
    due: Due, carried: Mapping[int, int], nights: Mapping[int, NightAccount]
) -> list[tuple[int, Due]]:
    """Each night and debt that the payment takes over. `nights` are oldest first, and are updated.

    `carried` holds the balances that no night asks for. The payment goes to a debt of exactly its
    size if there is one, and else to the oldest.
    """
    closed = {key: account for key, account in nights.items() if not account.is_open}
    overall = Counter(carried)
    for account in closed.values():
        overall.update(account.owed)
    rooms: dict[int | None, int] = {None: max(0, -carried.get(due.payer, 0))}
    rooms |= {key: each.room_for(due, overall[due.payee] > 0) for key, each in nights.items()}
    shares, left = Counter[int | None](), due.cents
    for key in sorted(rooms, key=lambda key: rooms[key] != due.cents):
        shares[key] = min(left, rooms[key])
        left -= shares[key]

    # What is beyond all of the payer's debts is paid ahead, for the night that the two are playing.
    owed_elsewhere = -overall[due.payer] - shares[None] - sum(shares[key] for key in closed)
    for key, account in nights.items():
        if account.is_open and {due.payer, due.payee} <= account.present:
            ahead = max(0, left - max(0, owed_elsewhere))
            shares[key] += ahead
            left -= ahead

    parts = [(key, due._replace(cents=shares[key])) for key in nights if shares[key]]
    for key, part in parts:
        nights[key].count(part)
    for_closed = due.cents - sum(part.cents for key, part in parts if key not in closed)
    if not for_closed:
        return parts
    overall.update({due.payer: for_closed, due.payee: -for_closed})
    received = max(0, left + shares[None] - max(0, carried.get(due.payee, 0))) if left else 0
    return [*parts, *_moved_to_the_ledger(due, left, received, overall, closed)]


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
