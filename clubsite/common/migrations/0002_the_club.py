from typing import Any

from django.db import migrations


def add_the_club(apps: Any, schema_editor: Any) -> None:
    apps.get_model("common", "Club").objects.using(schema_editor.connection.alias).create(id=1)


class Migration(migrations.Migration):
    dependencies = [("common", "0001_initial")]
    operations = [migrations.RunPython(add_the_club)]
