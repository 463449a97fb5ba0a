from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_seats_into_rows"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="table",
            name="seats",
        ),
    ]
