from typing import Any

from django.db import migrations

from ledger import guards


def add_guards(apps: Any, schema_editor: Any) -> None:
    for statement in guards.creating(schema_editor.connection.vendor):
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial")]
    operations = [migrations.RunPython(add_guards)]
