"""What is stored about missing nights."""

from datetime import date

from members.engine.gaps import Spacing
from members.models import Night


def spacings(since: date = date.min) -> list[Spacing]:
    """Of the nights from a date on, and the one before them."""
    nights = Night.objects.counted().values_list(*Spacing._fields)
    before = nights.filter(date__lt=since).reverse()[:1]
    return [Spacing(*row) for row in (*before, *nights.filter(date__gte=since))]
