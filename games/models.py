from django.db import models
from django.db.models import Q
from django.urls import reverse

from constitution.engine.rules import Rules
from constitution.models import Motion
from games.engine.scoring import Deal
from members.models import Night, Person


class Table(models.Model):
    """A night's birthday player and radio. Its seats are on its attendance."""

    night = models.OneToOneField(Night, models.PROTECT, related_name="+")
    birthday = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    radio_holder = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    radio_ends_at = models.DateTimeField(null=True)
    radio_paused_with = models.PositiveIntegerField(null=True)


class TablePass(models.Model):
    night = models.OneToOneField(Night, models.PROTECT, related_name="+")
    token = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class Game(models.Model):
    night = models.ForeignKey(Night, models.PROTECT, related_name="games")
    number = models.PositiveIntegerField()
    players = models.JSONField()
    is_first = models.BooleanField(default=False)
    is_last = models.BooleanField(default=False)
    # The values that differ from the defaults of `Rules`.
    rules = models.JSONField()
    dealer = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    keeper = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    is_struck = models.BooleanField(default=False)
    # From a file or from paper, so its rules were looked up and not played under.
    is_copied = models.BooleanField(db_default=False)
    # Rises when the scoring changes, which is how a stale form is known.
    revision = models.PositiveIntegerField(default=0)
    # A summary of the replay, to find the game in play.
    is_finished = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["night", "number"], condition=Q(is_struck=False), name="one_game_a_number"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.night, self.id])

    @property
    def deal(self) -> Deal:
        return Deal(Rules(**self.rules), tuple(self.players), self.is_first, self.is_last)

    @deal.setter
    def deal(self, deal: Deal) -> None:
        self.rules, self.players = deal.rules.differences_from(Rules()), list(deal.players)
        self.is_first, self.is_last = deal.is_first, deal.is_last


class Participant(models.Model):
    """Someone whom a game names or once named, which keeps them from being deleted."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="participants", db_index=False)
    person = models.ForeignKey(Person, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "person"], name="named_once")]


class Entry(models.Model):
    """A play as it was written down. Undo and correction strike it; nothing deletes it."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="entries")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    player = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    # Pairs of player and points.
    scores = models.JSONField(default=list)
    note = models.TextField(blank=True)
    is_struck = models.BooleanField(default=False)
    # The game's revision when it was entered live, to know the same play from a second phone.
    entered_at_revision = models.PositiveIntegerField(null=True)
    # The first writing of this same play, if this corrects it or puts it back.
    origin = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    # On a note that lets a mistake stand: the first writing of the play that is mistaken.
    concerns = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )
    # The number that a hand had when it was struck.
    struck_as_hand = models.PositiveIntegerField(null=True)
    # Its player went home with it, so taking it back returns them to the table too.
    is_departure = models.BooleanField(db_default=False)


class Step(models.Model):
    """Something done to a night's games. Undo takes back the newest, and removes it."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="steps")
    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_index=False)
    # A deal has neither of these. A correction has the game and the seats as they were.
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+", db_index=False)
    before = models.JSONField(null=True)
    who = models.CharField(max_length=200)
    words = models.TextField()


class Rescoring(models.Model):
    """What applying or voiding a vote did to a game's rules, or with no game, to a night's."""

    motion = models.ForeignKey(Motion, models.PROTECT, related_name="+")
    night = models.ForeignKey(Night, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+", db_index=False)
    # Empty where release 1.0.0 kept no note of it.
    before = models.JSONField()
    after = models.JSONField()
    is_by_void = models.BooleanField(default=False)


class Photo(models.Model):
    """A picture of a sheet or an evening. `digest` names its files: see `files/pictures.py`."""

    # Without one, it waits beside the grid in the browser that `desk` stands for.
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="photos")
    digest = models.CharField(max_length=64)
    desk = models.CharField(max_length=32, blank=True)
    is_removed = models.BooleanField(default=False)


class NightSummary(models.Model):
    """This and the models below are derived from finished games, and kept for speed."""

    night = models.OneToOneField(Night, models.PROTECT, related_name="+")
    date = models.DateField(db_index=True)
    games = models.PositiveIntegerField()
    hands = models.PositiveIntegerField()
    buy_ins = models.PositiveIntegerField()
    # Everyone who won `leader_cents`.
    leaders = models.JSONField(default=list)
    leader_cents = models.IntegerField()
    # Every note of the night, folded for searching.
    notes = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=[name, "date"])
            for name in ("games", "hands", "buy_ins", "leader_cents")
        ]


class Tally(models.Model):
    person = models.ForeignKey(Person, models.PROTECT, related_name="+", db_index=False)
    nights = models.IntegerField()
    games = models.IntegerField()
    # Those of its games that are known only by their winners.
    results_only = models.IntegerField(default=0)
    wins = models.IntegerField()
    # Wins to be expected by chance, in parts of `tallies.SHARES` so that sums are exact.
    expected = models.BigIntegerField()
    hands = models.IntegerField()
    went_out = models.IntegerField()
    points = models.BigIntegerField()
    buy_ins = models.IntegerField()
    buy_in_games = models.IntegerField()
    buy_in_wins = models.IntegerField()
    shut_outs = models.IntegerField()
    four_zeros = models.IntegerField()
    sweeps = models.IntegerField()
    net = models.BigIntegerField()
    # A "W" or an "L" for each game, in order.
    results = models.TextField()

    class Meta:
        abstract = True


# What a tally counts. Each is summed from nights to years and spans of dates.
COUNTERS = tuple(
    field.name for field in Tally._meta.fields if isinstance(field, models.IntegerField)
)


class NightTally(Tally):
    night = models.ForeignKey(Night, models.PROTECT, related_name="+")
    date = models.DateField(db_index=True)
    # This night's part of each rivalry: [rival, games together, wins in them].
    rivals = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["person", "date"])]


class YearTally(Tally):
    year = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["year", "person"], name="one_tally_a_year")]


class Rivalry(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="+", db_index=False)
    rival = models.ForeignKey(Person, models.CASCADE, related_name="+")
    games = models.IntegerField()
    wins = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "rival"], name="one_rivalry")]


class Feat(models.Model):
    """A rare event, or a night's best showing in one of the records."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="+")
    date = models.DateField()
    kind = models.CharField(max_length=16)
    value = models.IntegerField()
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    game_number = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["kind", "value", "date"])]
