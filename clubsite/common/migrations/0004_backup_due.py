from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("common", "0003_receipt"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="backup_due",
            field=models.BigIntegerField(null=True),
        ),
    ]
