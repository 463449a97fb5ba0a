"""Which nights' debts a payment on the ledger stands for, so that none is asked for twice."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass

from ledger.engine.settling import Due, fewest_payments


@dataclass
class NightAccount:
    """What one night leaves unsettled. A positive balance is owed money."""

    owed: Counter[int]
    present: Set[int]
    is_open: bool

    def room_for(self, due: Due) -> int:
        if not {due.payer, due.payee} <= self.present:
            return 0
        # In mid-night anyone may pay out a winner who is going home.
        return max(0, -self.owed[due.payer], self.owed[due.payee] * self.is_open)


def counted_on_nights(
    due: Due, carried: Mapping[int, int], nights: Mapping[int, NightAccount]
) -> list[tuple[int, Due]]:
    """Each night and debt that the payment takes over. `nights` are oldest first, and are updated.

    `carried` holds the balances that no night asks for. The payment goes to a debt of exactly its
    size if there is one, and else to the oldest.
    """
    taken: list[tuple[int, Due]] = []

    def take(night: int, part: Due) -> None:
        if part.cents > 0:
            taken.append((night, part))
            nights[night].owed.update({part.payer: part.cents, part.payee: -part.cents})

    overall = Counter(carried)
    for account in nights.values():
        overall.update({} if account.is_open else account.owed)
    rooms: dict[int | None, int] = {None: max(0, -carried.get(due.payer, 0))}
    rooms |= {night: account.room_for(due) for night, account in nights.items()}
    left, on_nights = due.cents, 0
    for night in sorted(rooms, key=lambda night: rooms[night] != due.cents):
        cents = min(left, rooms[night])
        left -= cents
        if night is not None:
            take(night, due._replace(cents=cents))
            on_nights += cents
            if nights[night].is_open:
                overall.update({due.payer: -cents, due.payee: cents})
    overall.update({due.payer: due.cents, due.payee: -due.cents})

    # The ledger nets across nights, so the two may never have shared a table.
    unmatched = {
        due.payer: left,
        due.payee: max(0, due.cents - on_nights - max(0, carried.get(due.payee, 0))) * bool(left),
    }
    for night, account in nights.items():
        for line in [] if account.is_open else fewest_payments(account.owed):
            paying = unmatched[due.payer] * (line.payer == due.payer)
            taking = unmatched[due.payee] * (line.payee == due.payee)
            are_square = not overall[line.payer] and not overall[line.payee]
            cents = line.cents if are_square else min(line.cents, max(paying, taking))
            take(night, line._replace(cents=cents))
            unmatched[due.payer] -= min(paying, cents)
            unmatched[due.payee] -= min(taking, cents)
    return taken
