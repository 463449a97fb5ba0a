import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_copied_and_rescored"),
        ("members", "0004_old_paper"),
    ]

    operations = [
        migrations.AddField(
            model_name="nighttally",
            name="results_only",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="yeartally",
            name="results_only",
            field=models.IntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("desk", models.CharField(blank=True, max_length=32)),
                ("is_removed", models.BooleanField(default=False)),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="photos",
                        to="members.night",
                    ),
                ),
            ],
        ),
    ]
