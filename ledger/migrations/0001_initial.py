import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Balance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("won", models.BigIntegerField()),
                ("received", models.BigIntegerField()),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lines", models.JSONField()),
                (
                    "night",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DayTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("won", models.BigIntegerField()),
                ("received", models.BigIntegerField()),
                ("date", models.DateField(db_index=True)),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["person", "date", "won", "received"],
                        name="ledger_dayt_person__e00bcd_idx",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("person", "date"), name="one_total_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("cents", models.IntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("paid", "Paid"), ("carried", "Carried"), ("undone", "Undone")],
                        max_length=8,
                    ),
                ),
                ("token", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payments",
                        to="members.night",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("cents__gt", 0)), name="payment_is_positive"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(db_index=True)),
                ("cents", models.IntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ante", "Ante"),
                            ("buy-in", "Buy-in"),
                            ("dime", "Dime"),
                            ("shut-out", "Shut-out"),
                            ("kitty", "Kitty"),
                            ("refund", "Refund"),
                            ("sweep", "Sweep"),
                            ("payment", "Payment"),
                        ],
                        max_length=8,
                    ),
                ),
                ("source", models.CharField(max_length=24)),
                ("cause", models.CharField(max_length=24)),
                (
                    "payee",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "reverses",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.transfer",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["payer", "date"], name="ledger_tran_payer_i_451c21_idx"),
                    models.Index(fields=["payee", "date"], name="ledger_tran_payee_i_5c25c1_idx"),
                    models.Index(fields=["kind", "date"], name="ledger_tran_kind_53c573_idx"),
                    models.Index(
                        fields=["payer", "kind", "date"], name="ledger_tran_payer_i_17baaa_idx"
                    ),
                    models.Index(
                        fields=["payee", "kind", "date"], name="ledger_tran_payee_i_a4a4c1_idx"
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("cents__gt", 0)), name="transfer_is_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("payee", None), ("payer", None), _negated=True),
                            models.Q(("payer", models.F("payee")), _negated=True),
                        ),
                        name="transfer_has_two_sides",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("reverses__isnull", False)),
                        fields=("reverses",),
                        name="reversed_once",
                    ),
                ],
            },
        ),
    ]
