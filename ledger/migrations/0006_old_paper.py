from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0005_no_stored_balances"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ante", "Ante"),
                    ("buy-in", "Buy-in"),
                    ("dime", "Dime"),
                    ("shut-out", "Shut-out"),
                    ("kitty", "Kitty"),
                    ("refund", "Refund"),
                    ("sweep", "Sweep"),
                    ("written", "As the sheet has it"),
                    ("payment", "Payment"),
                ],
                max_length=8,
            ),
        ),
    ]
