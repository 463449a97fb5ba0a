import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("members", "0002_seats_and_endings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField(null=True)),
                ("who", models.CharField(max_length=200)),
                ("words", models.TextField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_a_token",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="token",
        ),
        migrations.AddField(
            model_name="entry",
            name="concerns",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.entry",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_departure",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="origin",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.entry",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="struck_as_hand",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="participants",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="members.person"
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="entry",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.entry",
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="steps",
                to="members.night",
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("game", "person"), name="named_once"),
        ),
    ]
