from datetime import date

from django.db import models
from django.urls import reverse

from clubsite.common.dates import RoughDate
from clubsite.common.formatting import folded, long_date
from clubsite.common.models import Precision
from constitution.engine.founding import Origin
from constitution.engine.rules import MONEY_SWITCHES, STAKES
from constitution.engine.topics import topics_of_article
from members.models import Night, Person

# A place in the constitution's history: a date, and the order of what happened on it.
Moment = tuple[date, float]


class Charter(models.Model):
    """The one row that says whose words the constitution is in."""

    origin = models.CharField(max_length=10, choices={each.value: each.value for each in Origin})
    is_text_in_use = models.BooleanField(default=False)
    # The date that the club's own text is current to. With none, it serves for all dates.
    text_date = models.DateField(null=True)
    text_precision = models.CharField(max_length=5, choices=Precision, default=Precision.DAY)
    # The last decision that had been entered when the text was. It cannot hold any after that.
    text_sequence = models.PositiveIntegerField(default=0)
    # A text that would replace the one in use, until its sections are saved.
    offered_text = models.TextField(blank=True)

    @property
    def current_to(self) -> RoughDate | None:
        return RoughDate.stored(self.text_date, self.text_precision)

    def has_own_text_on(self, day: date) -> bool:
        return self.is_text_in_use and day >= (self.text_date or date.min)

    def predates(self, day: date | None, sequence: float = 0) -> bool:
        """Whether the text is older than a change, and so needs a line to state it."""
        is_newer = (day or date.min) > (self.text_date or date.min)
        return is_newer or sequence > self.text_sequence


class RuleSetting(models.Model):
    """Rule values that no vote on record set. With no date, they have always applied."""

    since = models.DateField(null=True)
    precision = models.CharField(max_length=5, choices=Precision, default=Precision.DAY)
    rule_values = models.JSONField()
    # By the secretary on moving in. The rest came with the club's founding.
    is_entered = models.BooleanField(default=False)


class Confirmation(models.Model):
    """That the club agrees with one of `data/rulings.toml`."""

    ruling = models.SlugField(unique=True)
    date = models.DateField()


class Article(models.Model):
    class Kind(models.TextChoices):
        # Its first wording is in `data/articles.toml`.
        RESTATED = "restated"
        VOTED = "voted"
        # A section of the club's own text.
        OWN = "own"
        # The one that gathers whatever no other article states.
        OTHER = "other"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.VOTED)
    number = models.PositiveIntegerField(unique=True, null=True)
    slug = models.SlugField(unique=True)
    # For a section: where it starts in the text, unless that has been replaced, and what it states.
    start = models.PositiveIntegerField(null=True)
    own_topics = models.JSONField(default=list)
    # Unset, its topics decide.
    is_on_card = models.BooleanField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("constitution:article", args=[self.slug])

    @property
    def topics(self) -> list[str]:
        return topics_of_article(self.slug) if self.kind == self.Kind.RESTATED else self.own_topics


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
    reasons = models.TextField(blank=True)
    # For one of `data/votes.toml`.
    founding_key = models.SlugField(blank=True, db_index=False)

    article = models.ForeignKey(Article, models.PROTECT, null=True, related_name="+")
    title = models.TextField(blank=True)
    body = models.TextField(blank=True)
    rule_values = models.JSONField(default=dict)
    differs_from_box = models.BooleanField(default=False)
    # Its article, as that read when it was drafted.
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
    voided_on = models.DateField(null=True)
    state_before_void = models.CharField(max_length=10, choices=State, blank=True)
    # Release 1.0.0 voided it, and left a recorded vote in force, or games rescored.
    is_void_unfinished = models.BooleanField(default=False)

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
    def moment(self) -> Moment:
        return self.decided_on or date.min, self.sequence or 0

    @property
    def stands(self) -> bool:
        return self.state in (self.State.PASSED, self.State.DEFEATED)

    @property
    def is_in_effect(self) -> bool:
        return self.state == self.State.PASSED or bool(
            self.is_void_unfinished and self.founding_key
        )

    @property
    def is_old_vote(self) -> bool:
        """Whether it was entered from its tally, and not held at the table."""
        return self.stands and not self.night_id and self.kind != self.Kind.READING

    @property
    def can_be_brought_again(self) -> bool:
        is_over = self.state not in (self.State.WAITING, self.State.PASSED)
        return is_over and self.kind != self.Kind.READING

    @property
    def can_be_applied(self) -> bool:
        """Whether it is an old vote that games on record might have followed."""
        return self.state == self.State.PASSED and bool(self.rule_values) and not self.night_id

    @property
    def changes_only_money(self) -> bool:
        return bool(self.rule_values) and self.rule_values.keys() <= {*STAKES, *MONEY_SWITCHES}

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
        count = "unanimously" if self.tally == "unanimous" else self.tally
        return f"{self.get_state_display()} {count if self.stands else ''}".strip()


class Ballot(models.Model):
    motion = models.ForeignKey(Motion, models.PROTECT, related_name="ballots")
    voter = models.ForeignKey(Person, models.PROTECT, related_name="+")
    # As it was on the night, whatever renaming follows.
    name = models.TextField()
    is_yea = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["motion", "voter"], name="one_ballot_each")]


class Version(models.Model):
    """An article's wording, in plain text. A vote that only changes values needs no new one."""

    article = models.ForeignKey(Article, models.PROTECT, related_name="versions")
    # The date of an editorial fix. A vote's wording has the vote's date.
    since = models.DateField(null=True)
    title = models.TextField()
    body = models.TextField()
    # Wording from release 1.0.0 may name rules in braces, which are filled in for each date.
    has_slots = models.BooleanField(default=False)
    is_repealed = models.BooleanField(default=False)
    # The vote whose wording this is. An editorial fix keeps it, and so falls if it is voided.
    motion = models.ForeignKey(Motion, models.PROTECT, null=True, related_name="versions")
    editorial_note = models.TextField(blank=True)
