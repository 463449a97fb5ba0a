from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0002_seats_and_endings"),
    ]

    operations = [
        migrations.AddField(
            model_name="membershipevent",
            name="precision",
            field=models.CharField(
                choices=[("day", "Day"), ("month", "Month"), ("year", "Year")],
                default="day",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="min_players",
            field=models.PositiveSmallIntegerField(db_default=4),
        ),
    ]
