from django.db import models
from django.db.models import F, Q

from ledger.engine.money import MONEY_LABELS
from members.models import Night, Person


class Transfer(models.Model):
    """Cents that changed hands. Triggers refuse any change to a row; a reversal undoes it."""

    date = models.DateField(db_index=True)
    # No person means the kitty.
    payer = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    payee = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    cents = models.IntegerField()
    kind = models.CharField(max_length=8, choices=MONEY_LABELS)
    # Opaque here. `source` is what is posted as a whole (a game); `cause` is the entry in it.
    source = models.CharField(max_length=24)
    cause = models.CharField(max_length=24)
    reverses = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )

    class Meta:
        indexes = [
            models.Index(fields=["payer", "date"]),
            models.Index(fields=["payee", "date"]),
            models.Index(fields=["kind", "date"]),
            models.Index(fields=["payer", "kind", "date"]),
            models.Index(fields=["payee", "kind", "date"]),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(cents__gt=0), name="transfer_is_positive"),
            models.CheckConstraint(
                condition=~Q(payer=None, payee=None) & ~Q(payer=F("payee")),
                name="transfer_has_two_sides",
            ),
            models.UniqueConstraint(
                fields=["reverses"], condition=Q(reverses__isnull=False), name="reversed_once"
            ),
        ]


class DayTotal(models.Model):
    """Sums of transfers: cents won at play, and received in payments. Both can be negative."""

    won = models.BigIntegerField()
    received = models.BigIntegerField()
    person = models.ForeignKey(Person, models.PROTECT, related_name="+", db_index=False)
    date = models.DateField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "date"], name="one_total_a_day")]
        indexes = [models.Index(fields=["person", "date", "won", "received"])]


class Payment(models.Model):
    """A debt dealt with: paid, or carried from its night to the club's running balances."""

    class State(models.TextChoices):
        PAID = "paid"
        CARRIED = "carried"
        UNDONE = "undone"

    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="payments")
    date = models.DateField(db_index=True)
    payer = models.ForeignKey(Person, models.PROTECT, related_name="+")
    payee = models.ForeignKey(Person, models.PROTECT, related_name="+")
    cents = models.IntegerField()
    state = models.CharField(max_length=8, choices=State)
    # Set on one that only follows from another, and is undone with it: a night's debt that a
    # payment on the ledger took over, or the squaring of two merged records.
    part_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        # An index of every row would be chosen, over the one by date, for the latest payments.
        indexes = [
            models.Index(
                fields=["part_of"], condition=Q(part_of__isnull=False), name="payment_parts"
            )
        ]
        constraints = [models.CheckConstraint(condition=Q(cents__gt=0), name="payment_is_positive")]


class Plan(models.Model):
    """The unpaid lines of a settling-up, kept so that paying one leaves the others alone."""

    # No night means the club's running balances.
    night = models.OneToOneField(Night, models.PROTECT, null=True, related_name="+")
    lines = models.JSONField()
