from django.db import models
from django.urls import reverse

from clubsite.common.formatting import folded, long_date
from constitution.engine.rules import STAKES
from members.models import Night, Person


class Precision(models.TextChoices):
    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class Article(models.Model):
    number = models.PositiveIntegerField(unique=True)
    slug = models.SlugField(unique=True)

    def get_absolute_url(self) -> str:
        return reverse("constitution:article", args=[self.slug])


class Motion(models.Model):
    class Kind(models.TextChoices):
        RULES = "rules", "Change a stake or a rule value"
        REWORD = "reword", "Reword an article"
        ADD = "add", "Add an article"
        REPEAL = "repeal", "Repeal an article"
        POLICY = "policy", "A policy, term or event"
        ADMIT = "admit", "Admit a guest"
        OFF_TABLE = "off-table", "Remove someone from the table"
        EXPEL = "expel", "Remove someone from the club"
        EXCUSE = "excuse", "Excuse an absence"
        ADOPT = "adopt", "Adopt this wording as the club's own"
        READING = "reading", "How the club has always played"

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for a vote"
        WITHDRAWN = "withdrawn"
        PASSED = "passed"
        DEFEATED = "defeated"
        VOID = "void", "Voided"

    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    question = models.TextField()
    proposer = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    proposer_name = models.TextField(blank=True)
    is_written_in = models.BooleanField(default=False)

    article = models.ForeignKey(Article, models.PROTECT, null=True, related_name="+")
    title = models.TextField(blank=True)
    body = models.TextField(blank=True)
    rule_values = models.JSONField(default=dict)
    differs_from_box = models.BooleanField(default=False)
    # The articles it touches, as they read when it was drafted.
    drafted_against = models.TextField(blank=True)
    subject = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)

    # A decided motion with no date has always applied.
    decided_on = models.DateField(null=True)
    precision = models.CharField(max_length=5, choices=Precision, default=Precision.DAY)
    # The order in which decisions were entered, which settles two on one date.
    sequence = models.PositiveIntegerField(null=True, unique=True)
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="motions")
    yeas = models.PositiveSmallIntegerField(null=True)
    nays = models.PositiveSmallIntegerField(null=True)
    note = models.TextField(blank=True)
    void_reason = models.TextField(blank=True)

    def get_absolute_url(self) -> str:
        return reverse("constitution:motion", args=[self.id])

    @property
    def content(self) -> list[object]:
        """Everything that a vote on it decides."""
        wording = [self.question, self.title, self.body, self.differs_from_box]
        return [
            *wording,
            sorted(self.rule_values.items()),
            self.subject_id,
            self.first_day,
            self.last_day,
        ]

    @property
    def can_be_applied(self) -> bool:
        """Whether it is an old vote that games on record might have followed."""
        return self.state == self.State.PASSED and bool(self.rule_values) and not self.night_id

    @property
    def changes_only_stakes(self) -> bool:
        return bool(self.rule_values) and self.rule_values.keys() <= set(STAKES)

    @property
    def when(self) -> str:
        if self.sequence is None:
            return ""
        is_reading = self.kind == self.Kind.READING
        return "always" if is_reading else long_date(self.decided_on, self.precision)

    @property
    def tally(self) -> str:
        if self.yeas is not None:
            return f"{self.yeas}–{self.nays}"
        return "unanimous" if self.nays == 0 else ""

    @property
    def proposed_by(self) -> str:
        return f"{self.proposer_name or 'unknown'}{', written in' if self.is_written_in else ''}"

    @property
    def sort_question(self) -> str:
        return folded(self.question)

    @property
    def sort_proposer(self) -> str:
        return folded(self.proposer_name)

    @property
    def mark(self) -> str:
        signs = "(*) ($)" if self.differs_from_box else "(*)"
        is_reading = self.kind == self.Kind.READING
        how = "Reading corrected, for all dates" if is_reading else f"By vote, {self.when}"
        return f"{signs} {how}"

    @property
    def outcome(self) -> str:
        return f"{self.get_state_display()} {self.tally}".strip()


class Ballot(models.Model):
    motion = models.ForeignKey(Motion, models.PROTECT, related_name="ballots")
    voter = models.ForeignKey(Person, models.PROTECT, related_name="+")
    # As it was on the night, whatever renaming follows.
    name = models.TextField()
    is_yea = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["motion", "voter"], name="one_ballot_each")]


class Version(models.Model):
    """An article's wording from a date on. A vote that only changes values needs no new one."""

    article = models.ForeignKey(Article, models.PROTECT, related_name="versions")
    since = models.DateField(null=True)
    precision = models.CharField(max_length=5, choices=Precision, default=Precision.DAY)
    title = models.TextField()
    body = models.TextField()
    is_repealed = models.BooleanField(default=False)
    # The vote whose wording this is. An editorial fix keeps it, and so falls if it is voided.
    motion = models.ForeignKey(Motion, models.PROTECT, null=True, related_name="versions")
    editorial_note = models.TextField(blank=True)
