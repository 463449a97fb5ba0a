"""What the higher layers are asked or told, inside the write. A receiver may raise a Refusal."""

from django.dispatch import Signal

# With `night`, `records` and `people`, before someone's attendance is removed.
marking_absent = Signal()
# With `duplicate` and `kept`, the records of the other person, before the two are made one.
merging = Signal()
# With `record`, once it has been merged or separated.
merge_changed = Signal()
