"""Who sits where."""

from members.models import Night
from members.queries.directory import Directory


class Seats:
    """Who sits where on a night. Two merged records are one person, in one seat."""

    def __init__(self, night: Night, people: Directory) -> None:
        self.night, self.people = night, people
        rows = sorted(
            night.attendance.all(), key=lambda row: (row.has_left, not row.is_playing, row.id)
        )
        own = {people.canonical_id(row.person_id): row for row in reversed(rows)}
        self.rows = dict(sorted(own.items(), key=lambda item: (item[1].seat, item[1].id)))
        # Everyone who came, clockwise.
        self.circle = list(self.rows)
        self.here = [person for person, row in self.rows.items() if not row.has_left]
        self.playing = [person for person in self.here if self.rows[person].is_playing]
        self.leaving = [p for p in self.here if self.rows[p].leaves_after_last_game]

    def record(self, person: int) -> int:
        """The record under which someone came. Games name it, so a merge can be taken back."""
        row = self.rows.get(self.people.canonical_id(person))
        return row.person_id if row else person
