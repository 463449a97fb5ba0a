from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_no_list_of_seats"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="nightsummary",
            name="leader",
        ),
        migrations.AddField(
            model_name="nightsummary",
            name="leaders",
            field=models.JSONField(default=list),
        ),
    ]
