"""Bring the stored summaries in line with the tallies: ties, finished games and whose feat."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from clubsite.common.formatting import folded


def recount(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    tallies = defaultdict(list)
    for tally in rows("NightTally").values("night", "person", "net", "wins", "buy_ins"):
        tallies[tally["night"]].append(tally)
    summaries = list(rows("NightSummary"))
    for summary in summaries:
        own = tallies[summary.night_id]
        summary.games = sum(tally["wins"] for tally in own)
        summary.buy_ins = sum(tally["buy_ins"] for tally in own)
        summary.leaders = sorted(t["person"] for t in own if t["net"] == summary.leader_cents > 0)
        summary.notes = folded(summary.notes)
    rows("NightSummary").bulk_update(summaries, ["games", "buy_ins", "leaders", "notes"], 100)
    rows("Feat").filter(kind__in=["most-buy-ins", "longest-game"]).update(person=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_leaders")]
    operations = [migrations.RunPython(recount)]
