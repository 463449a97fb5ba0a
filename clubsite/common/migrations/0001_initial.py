import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("who", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("night_id", models.BigIntegerField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="The UNO Club", max_length=60)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "paper",
                    models.CharField(
                        choices=[("letter", "US Letter"), ("a4", "A4")],
                        default="letter",
                        max_length=8,
                    ),
                ),
                ("is_founded", models.BooleanField(default=False)),
                ("is_sample", models.BooleanField(default=False)),
                ("founding_text", models.TextField(blank=True)),
                ("revision", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")
                ],
            },
        ),
    ]
