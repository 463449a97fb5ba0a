"""Move each table's seats from a list of numbers onto its attendance, and fill in the new rows."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def move_seats(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    main = {
        key: into or key for key, into in rows("members.Person").values_list("id", "merged_into")
    }
    merged = {person for key, into in main.items() if key != into for person in (key, into)}
    attendance, entries = rows("members.Attendance"), rows("games.Entry")

    named = defaultdict(set)
    games = rows("games.Game").values_list("id", "night", "players", "is_struck")
    for game, night, players, is_struck in games:
        named[game].update(players)
        # After a merge in mid-night, games were dealt to a record that was not marked present.
        for player in [] if is_struck else merged.intersection(players):
            own = [key for key in merged if main[key] == main[player]]
            if twin := attendance.filter(night=night, person__in=own).first():
                attendance.get_or_create(
                    night_id=night, person_id=player, defaults={"has_left": twin.has_left}
                )
    for game, scores in entries.filter(is_struck=True).values_list("game", "scores"):
        named[game].update(player for player, _ in scores)
    participant = apps.get_model("games.Participant")
    rows("games.Participant").bulk_create(
        (
            participant(game_id=g, person_id=p)
            for g, people in named.items()
            for p in people
            if p in main
        ),
        batch_size=500,
    )

    for night, seats in rows("games.Table").values_list("night", "seats"):
        # A seat could outlive its person.
        order = [main[person] for person in seats if person in main]
        for row in attendance.filter(night=night):
            person = main[row.person_id]
            row.seat = 1 + [*order, person].index(person)
            row.is_playing = person in order or row.has_left
            row.save()

    for night, person in attendance.filter(has_left=True).values_list("night", "person"):
        exits = entries.filter(game__night=night, player=person, kind="leaves", is_struck=False)
        entries.filter(id__in=list(exits.order_by("-id").values_list("id", flat=True)[:1])).update(
            is_departure=True
        )

    # On a night still open, an excuse may have been given beforehand, for the date itself.
    nights = rows("members.Night").filter(date=OuterRef("first_day"), state="closed")
    for_one_day = rows("members.Excuse").filter(first_day=F("last_day"), motion_id=None)
    for_one_day.update(night=Subquery(nights.values("id")))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_steps_and_participants"),
        ("members", "0002_seats_and_endings"),
    ]
    operations = [migrations.RunPython(move_seats)]
