import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Article",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(unique=True)),
                ("slug", models.SlugField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Motion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rules", "Change a stake or a rule value"),
                            ("reword", "Reword an article"),
                            ("add", "Add an article"),
                            ("repeal", "Repeal an article"),
                            ("policy", "A policy, term or event"),
                            ("admit", "Admit a guest"),
                            ("off-table", "Remove someone from the table"),
                            ("expel", "Remove someone from the club"),
                            ("excuse", "Excuse an absence"),
                            ("adopt", "Adopt this wording as the club's own"),
                            ("reading", "How the club has always played"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for a vote"),
                            ("withdrawn", "Withdrawn"),
                            ("passed", "Passed"),
                            ("defeated", "Defeated"),
                            ("void", "Voided"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("question", models.TextField()),
                ("proposer_name", models.TextField(blank=True)),
                ("is_written_in", models.BooleanField(default=False)),
                ("title", models.TextField(blank=True)),
                ("body", models.TextField(blank=True)),
                ("rule_values", models.JSONField(default=dict)),
                ("differs_from_box", models.BooleanField(default=False)),
                ("drafted_against", models.TextField(blank=True)),
                ("first_day", models.DateField(null=True)),
                ("last_day", models.DateField(null=True)),
                ("decided_on", models.DateField(null=True)),
                (
                    "precision",
                    models.CharField(
                        choices=[("day", "Day"), ("month", "Month"), ("year", "Year")],
                        default="day",
                        max_length=5,
                    ),
                ),
                ("sequence", models.PositiveIntegerField(null=True, unique=True)),
                ("yeas", models.PositiveSmallIntegerField(null=True)),
                ("nays", models.PositiveSmallIntegerField(null=True)),
                ("note", models.TextField(blank=True)),
                ("void_reason", models.TextField(blank=True)),
                ("token", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "article",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="constitution.article",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="motions",
                        to="members.night",
                    ),
                ),
                (
                    "proposer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "subject",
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
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField(null=True)),
                (
                    "precision",
                    models.CharField(
                        choices=[("day", "Day"), ("month", "Month"), ("year", "Year")],
                        default="day",
                        max_length=5,
                    ),
                ),
                ("title", models.TextField()),
                ("body", models.TextField()),
                ("is_repealed", models.BooleanField(default=False)),
                ("editorial_note", models.TextField(blank=True)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="constitution.article",
                    ),
                ),
                (
                    "motion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="constitution.motion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ballot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("is_yea", models.BooleanField()),
                (
                    "voter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.person",
                    ),
                ),
                (
                    "motion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ballots",
                        to="constitution.motion",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("motion", "voter"), name="one_ballot_each")
                ],
            },
        ),
    ]
