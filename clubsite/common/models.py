from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone


class Precision(models.TextChoices):
    """How well a date is known. See `dates.RoughDate`."""

    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class Club(models.Model):
    """The one row that describes the club."""

    class Paper(models.TextChoices):
        LETTER = "letter", "US Letter"
        A4 = "a4", "A4"

    name = models.CharField(max_length=60, default="The UNO Club")
    time_zone = models.CharField(max_length=64, default="UTC")
    paper = models.CharField(max_length=8, choices=Paper, default=Paper.LETTER)
    is_founded = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    founding_text = models.TextField(blank=True)
    # Rises with every write: raising it is the write lock, and open phones watch it.
    revision = models.BigIntegerField(default=0)
    # The revision at which a night closed, until a backup holds it.
    backup_due = models.BigIntegerField(null=True)
    # The migrations as of which the summaries were last rebuilt.
    summaries_as_of = models.TextField(blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    @property
    def printed_name(self) -> str:
        return self.name + " · sample, all invented" * self.is_sample

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class Change(models.Model):
    """Who changed what, and when."""

    at = models.DateTimeField(default=timezone.now)
    who = models.CharField(max_length=200)
    text = models.TextField()
    # A plain number, because nights belong to a higher layer.
    night_id = models.BigIntegerField(null=True, db_index=True)


class Receipt(models.Model):
    """The answer that a form was given, for when it arrives again."""

    form = models.CharField(max_length=64)
    contents = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)
    # The club's, once the form was carried out.
    revision = models.BigIntegerField()
    message = models.TextField()
    location = models.TextField()
    undo = models.JSONField(null=True)
    session_key = models.CharField(max_length=40, blank=True)
    # What the form made or switched, such as "payment-12". A later change to that outdates this.
    subject = models.CharField(max_length=40, blank=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["form", "contents"], name="answered_once")]
