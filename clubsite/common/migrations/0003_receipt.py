import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("common", "0002_the_club"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("form", models.CharField(max_length=64)),
                ("contents", models.CharField(max_length=64)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.BigIntegerField()),
                ("message", models.TextField()),
                ("location", models.TextField()),
                ("undo", models.JSONField(null=True)),
                ("session_key", models.CharField(blank=True, max_length=40)),
                ("subject", models.CharField(blank=True, db_index=True, max_length=40)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("form", "contents"), name="answered_once")
                ],
            },
        ),
    ]
