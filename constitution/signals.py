"""What the games are told, inside the write. Each comes with `who` and `motion`."""

from django.dispatch import Signal

voted_off_the_table = Signal()
let_back_to_the_table = Signal()
# It was voided, or given a later date. With `since`, the date from which it had applied.
vote_taken_back = Signal()
void_undone = Signal()
