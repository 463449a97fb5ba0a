import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("players", models.JSONField()),
                ("is_first", models.BooleanField(default=False)),
                ("is_last", models.BooleanField(default=False)),
                ("rules", models.JSONField()),
                ("note", models.TextField(blank=True)),
                ("is_struck", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("is_finished", models.BooleanField(default=False)),
                (
                    "dealer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "keeper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="members.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("scores", models.JSONField(default=list)),
                ("note", models.TextField(blank=True)),
                ("is_struck", models.BooleanField(default=False)),
                ("entered_at_revision", models.PositiveIntegerField(null=True)),
                ("token", models.CharField(blank=True, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NightSummary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(db_index=True)),
                ("games", models.PositiveIntegerField()),
                ("hands", models.PositiveIntegerField()),
                ("buy_ins", models.PositiveIntegerField()),
                ("leader_cents", models.IntegerField()),
                ("notes", models.TextField()),
                (
                    "leader",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NightTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nights", models.IntegerField()),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("expected", models.BigIntegerField()),
                ("hands", models.IntegerField()),
                ("went_out", models.IntegerField()),
                ("points", models.BigIntegerField()),
                ("buy_ins", models.IntegerField()),
                ("buy_in_games", models.IntegerField()),
                ("buy_in_wins", models.IntegerField()),
                ("shut_outs", models.IntegerField()),
                ("four_zeros", models.IntegerField()),
                ("sweeps", models.IntegerField()),
                ("net", models.BigIntegerField()),
                ("results", models.TextField()),
                ("date", models.DateField(db_index=True)),
                ("rivals", models.JSONField()),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.night",
                    ),
                ),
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
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="members.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seats", models.JSONField(default=list)),
                ("radio_ends_at", models.DateTimeField(null=True)),
                ("radio_paused_with", models.PositiveIntegerField(null=True)),
                (
                    "birthday",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.night",
                    ),
                ),
                (
                    "radio_holder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TablePass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.night",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="YearTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nights", models.IntegerField()),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("expected", models.BigIntegerField()),
                ("hands", models.IntegerField()),
                ("went_out", models.IntegerField()),
                ("points", models.BigIntegerField()),
                ("buy_ins", models.IntegerField()),
                ("buy_in_games", models.IntegerField()),
                ("buy_in_wins", models.IntegerField()),
                ("shut_outs", models.IntegerField()),
                ("four_zeros", models.IntegerField()),
                ("sweeps", models.IntegerField()),
                ("net", models.BigIntegerField()),
                ("results", models.TextField()),
                ("year", models.PositiveSmallIntegerField()),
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
        ),
        migrations.CreateModel(
            name="Feat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("kind", models.CharField(max_length=16)),
                ("value", models.IntegerField()),
                ("game_number", models.PositiveIntegerField(null=True)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.night",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["kind", "value", "date"], name="games_feat_kind_f16a87_idx"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_struck", False)),
                fields=("night", "number"),
                name="one_game_a_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("token", ""), _negated=True),
                fields=("game", "token"),
                name="one_entry_a_token",
            ),
        ),
        migrations.AddIndex(
            model_name="nightsummary",
            index=models.Index(fields=["games", "date"], name="games_night_games_bdb701_idx"),
        ),
        migrations.AddIndex(
            model_name="nightsummary",
            index=models.Index(fields=["hands", "date"], name="games_night_hands_005e2c_idx"),
        ),
        migrations.AddIndex(
            model_name="nightsummary",
            index=models.Index(fields=["buy_ins", "date"], name="games_night_buy_ins_239f31_idx"),
        ),
        migrations.AddIndex(
            model_name="nightsummary",
            index=models.Index(
                fields=["leader_cents", "date"], name="games_night_leader__375a7e_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="nighttally",
            index=models.Index(fields=["person", "date"], name="games_night_person__e76363_idx"),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(fields=("person", "rival"), name="one_rivalry"),
        ),
        migrations.AddConstraint(
            model_name="yeartally",
            constraint=models.UniqueConstraint(fields=("year", "person"), name="one_tally_a_year"),
        ),
    ]
