"""What the games are told, inside the write."""

from django.dispatch import Signal

# With `who`, `night` and `person`.
voted_off_the_table = Signal()
