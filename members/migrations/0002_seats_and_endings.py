import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attendance",
            name="is_playing",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="attendance",
            name="leaves_after_last_game",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="attendance",
            name="seat",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="excuse",
            name="night",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="members.night",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="ended_by",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.CreateModel(
            name="FormerDate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(db_index=True)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_dates",
                        to="members.night",
                    ),
                ),
            ],
        ),
    ]
