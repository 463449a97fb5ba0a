from django.conf import settings
from django.db import models


class Link(models.Model):
    """A secret address that stands in for a password. It is made from `seed` and the secret key."""

    class Purpose(models.TextChoices):
        SET_UP = "set-up"
        PASSWORD = "password"
        SAMPLE = "sample"

    digest = models.CharField(max_length=64, unique=True)
    seed = models.CharField(max_length=32, default="")
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    expires_at = models.DateTimeField()
