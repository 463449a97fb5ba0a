from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("constitution", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="motion",
            name="token",
        ),
    ]
