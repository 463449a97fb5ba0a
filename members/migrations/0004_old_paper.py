from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0003_rough_dates_and_fewest_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="follows_gap",
            field=models.BooleanField(db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="gap_after",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="gap_before",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="is_from_paper",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="written_money",
            field=models.JSONField(default=list),
        ),
    ]
