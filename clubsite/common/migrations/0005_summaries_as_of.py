from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("common", "0004_backup_due"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="summaries_as_of",
            field=models.TextField(blank=True),
        ),
    ]
