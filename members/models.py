from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from clubsite.common.formatting import long_date
from clubsite.common.models import Precision
from members.engine.standing import EventKind, Thresholds

NAME_LENGTH = 40


class Person(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField(unique=True)
    short_name = models.CharField(max_length=10, blank=True)
    birth_month = models.PositiveSmallIntegerField(null=True)
    birth_day = models.PositiveSmallIntegerField(null=True)
    birth_year = models.PositiveSmallIntegerField(null=True)
    notes = models.TextField(blank=True)
    is_hidden = models.BooleanField(default=False)
    # A merge only points here. Records keep their own person, so it can be taken back.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="aliases")

    def get_absolute_url(self) -> str:
        return reverse("members:person", args=[self.id])


class Couple(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Person, models.CASCADE, related_name="+")
    since = models.DateField(null=True)
    until = models.DateField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(person=F("partner")), name="two_people")]


class Nights(models.QuerySet["Night"]):
    def counted(self) -> "Nights":
        """Oldest first, without the voided."""
        return self.exclude(state=Night.State.VOID).order_by("date")

    def voided(self) -> "Nights":
        return self.filter(state=Night.State.VOID)


class Night(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        VOID = "void"

    date = models.DateField(db_index=True)
    state = models.CharField(max_length=6, choices=State, default=State.OPEN)
    note = models.TextField(blank=True)
    nights_to_qualify = models.PositiveSmallIntegerField()
    misses_allowed = models.PositiveSmallIntegerField()
    min_players = models.PositiveSmallIntegerField(db_default=4)
    # When someone last opened it or dealt a game. Long after that, play needs confirming.
    active_at = models.DateTimeField(null=True)
    # Who closed or voided it, and when: for a while they may undo that.
    ended_by = models.CharField(max_length=200, blank=True)
    ended_at = models.DateTimeField(null=True)
    # Pairs of person and cents, where its sheet gives the night's winnings.
    written_money = models.JSONField(default=list)
    # See `engine/gaps.py`. `follows_gap` is a summary of the three above it.
    is_from_paper = models.BooleanField(db_default=False)
    gap_before = models.BooleanField(null=True)
    gap_after = models.BooleanField(db_default=False)
    follows_gap = models.BooleanField(default=False, db_index=True)

    objects = Nights.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date"], condition=~Q(state="void"), name="one_night_a_date"
            )
        ]
        indexes = [models.Index(fields=["state", "date"])]

    def get_absolute_url(self) -> str:
        return reverse("games:night", args=[self])

    @property
    def key(self) -> str:
        """Its part of an address. A voided night gives up its date."""
        return f"voided-{self.id}" if self.is_void else self.date.isoformat()

    @property
    def thresholds(self) -> Thresholds:
        return Thresholds(self.nights_to_qualify, self.misses_allowed, self.min_players)

    @thresholds.setter
    def thresholds(self, thresholds: Thresholds) -> None:
        self.nights_to_qualify, self.misses_allowed, self.min_players = thresholds

    @property
    def is_void(self) -> bool:
        return self.state == self.State.VOID

    @property
    def is_closed(self) -> bool:
        return self.state == self.State.CLOSED

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN


class FormerDate(models.Model):
    """A date that a night was moved from, so that its old address still leads to it."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="former_dates")
    date = models.DateField(db_index=True)


class Attendance(models.Model):
    """That someone came, and how they stand at the table."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="attendance", db_index=False)
    person = models.ForeignKey(Person, models.PROTECT, related_name="attendance")
    # Clockwise. It is kept through leaving and watching, so turns still pass to the next chair.
    seat = models.PositiveSmallIntegerField(db_default=0)
    # Dealt into the next game, unless they have left.
    is_playing = models.BooleanField(db_default=False)
    has_left = models.BooleanField(default=False)
    leaves_after_last_game = models.BooleanField(db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "person"], name="present_once")]


class Excuse(models.Model):
    """One night's excuse or standing leave. A missing date leaves that end open."""

    person = models.ForeignKey(Person, models.PROTECT, related_name="excuses")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True, db_index=True)
    reason = models.TextField()
    # Set when it was given for a night on record, which it follows to another date.
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="+")
    # Set when a vote granted it; motions belong to a higher layer.
    motion_id = models.BigIntegerField(null=True)


class MembershipEvent(models.Model):
    KINDS = {
        EventKind.ASKED.value: "Asked to join",
        EventKind.ORIGINAL.value: "Original member",
        EventKind.SECONDARY.value: "Secondary member",
        EventKind.RESIGNED.value: "Resigned",
        EventKind.DIED.value: "Died",
        EventKind.REMOVED.value: "Voted out",
        EventKind.ENDED.value: "No longer a member",
    }

    person = models.ForeignKey(Person, models.PROTECT, related_name="events")
    date = models.DateField(null=True)
    precision = models.CharField(max_length=5, choices=Precision, default=Precision.DAY)
    kind = models.CharField(max_length=10, choices=KINDS)
    reason = models.TextField(blank=True)
    motion_id = models.BigIntegerField(null=True)

    @property
    def when(self) -> str:
        return long_date(self.date, self.precision)


class Checkpoint(models.Model):
    """Everyone's standing after a date, so that a page need not fold every night since 1988."""

    date = models.DateField(unique=True)
    standings = models.JSONField()
