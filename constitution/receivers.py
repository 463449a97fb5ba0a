"""What the votes on record say about a change to people."""

from collections.abc import Sequence

from django.dispatch import receiver

from clubsite.common.refusal import Refusal
from constitution.models import Ballot
from members.signals import merging


@receiver(merging)
def require_no_shared_vote(duplicate: int, kept: Sequence[int], **_: object) -> None:
    own_votes = Ballot.objects.filter(voter=duplicate).values("motion")
    if both := Ballot.objects.filter(voter__in=kept, motion__in=own_votes).first():
        raise Refusal(f"Both voted on “{both.motion.question}”, so they are two people.")
