from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("constitution", "0002_no_form_token"),
    ]

    operations = [
        migrations.CreateModel(
            name="Charter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[("records", "records"), ("dates", "dates"), ("blank", "blank")],
                        max_length=10,
                    ),
                ),
                ("is_text_in_use", models.BooleanField(default=False)),
                ("text_date", models.DateField(null=True)),
                (
                    "text_precision",
                    models.CharField(
                        choices=[("day", "Day"), ("month", "Month"), ("year", "Year")],
                        default="day",
                        max_length=5,
                    ),
                ),
                ("text_sequence", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruling", models.SlugField(unique=True)),
                ("date", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="RuleSetting",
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
                ("rule_values", models.JSONField()),
                ("is_entered", models.BooleanField(default=False)),
            ],
        ),
        migrations.RemoveField(
            model_name="version",
            name="precision",
        ),
        migrations.AddField(
            model_name="article",
            name="is_on_card",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="article",
            name="kind",
            field=models.CharField(
                choices=[
                    ("restated", "Restated"),
                    ("voted", "Voted"),
                    ("own", "Own"),
                    ("other", "Other"),
                ],
                default="voted",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="article",
            name="own_topics",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="article",
            name="start",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="motion",
            name="founding_key",
            field=models.SlugField(blank=True, db_index=False),
        ),
        migrations.AddField(
            model_name="motion",
            name="reasons",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="motion",
            name="state_before_void",
            field=models.CharField(
                blank=True,
                choices=[
                    ("waiting", "Waiting for a vote"),
                    ("withdrawn", "Withdrawn"),
                    ("passed", "Passed"),
                    ("defeated", "Defeated"),
                    ("void", "Voided"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="motion",
            name="voided_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="version",
            name="has_slots",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="article",
            name="number",
            field=models.PositiveIntegerField(null=True, unique=True),
        ),
        migrations.AddField(
            model_name="charter",
            name="offered_text",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="motion",
            name="is_void_unfinished",
            field=models.BooleanField(default=False),
        ),
    ]
