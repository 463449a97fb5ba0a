from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubsite", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="link",
            name="seed",
            field=models.CharField(default="", max_length=32),
        ),
    ]
