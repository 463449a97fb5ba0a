"""Tell the imported games from the live ones, and note those that an old vote was applied to."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def forwards(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    games, entries = rows("games.Game"), rows("games.Entry").filter(game=OuterRef("id"))
    has_live_entry = Exists(entries.filter(entered_at_revision__isnull=False))
    has_filed_entry = Exists(entries.filter(entered_at_revision=None))
    # A live game is dealt with a scorekeeper. An imported one may have been corrected since.
    games.filter(has_filed_entry, ~has_live_entry | Q(keeper=None)).update(is_copied=True)

    rescoring = apps.get_model("games.Rescoring")
    old_votes = rows("constitution.Motion").filter(night=None, sequence__isnull=False)
    for vote in old_votes.exclude(rule_values={}).order_by("sequence"):
        said = f"Rescored the night under “{vote.question}”."
        nights = rows("common.Change").filter(text=said).values("night_id")
        if vote.state == "void" and nights.exists():
            old_votes.filter(id=vote.id).update(is_void_unfinished=True)
        holders = [
            *(
                (night, None)
                for night in rows("members.Night")
                .filter(id__in=nights)
                .values_list("id", flat=True)
            ),
            *games.filter(night__in=nights).values_list("night", "id"),
        ]
        rows("games.Rescoring").bulk_create(
            (
                rescoring(
                    motion=vote, night_id=night, game_id=game, before={}, after=vote.rule_values
                )
                for night, game in holders
            ),
            batch_size=500,
        )


class Migration(migrations.Migration):
    dependencies = [("constitution", "0004_plain_wording"), ("games", "0006_rescorings")]

    operations = [migrations.RunPython(forwards)]
