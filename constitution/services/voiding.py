"""Taking back a vote that was entered by mistake, and putting it back."""

from datetime import date

from clubsite.common.formatting import long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution import signals
from constitution.models import Motion
from constitution.services import voting
from constitution.services.dependence import keeping_later_votes

State = Motion.State


@writing()
def void(who: str, motion: Motion, reason: str, today: date) -> None:
    motion.refresh_from_db()
    if not (motion.stands or motion.is_void_unfinished):
        raise Refusal("Only a vote that stands can be voided.")
    was = motion.state_before_void or motion.state
    with keeping_later_votes(motion, "A later vote needed this one. Void it first"):
        motion.state_before_void, motion.state = was, State.VOID
        motion.void_reason, motion.voided_on, motion.is_void_unfinished = reason, today, False
        motion.save()
        if was == State.PASSED:
            voting.undo_carrying_out(who, motion)
    if was == State.PASSED:
        signals.vote_taken_back.send(Motion, who=who, motion=motion, since=motion.moment[0])
    log(who, f"Voided the vote on “{motion.question}”: {reason}", motion.night_id)


@writing()
def undo_void(who: str, motion: Motion) -> str:
    motion.refresh_from_db()
    if motion.state != State.VOID:
        raise Refusal("This vote is not void.")
    if (night := motion.night) and (night.is_void or night.date != motion.decided_on):
        raise Refusal(
            f"It was held on the night of {long_date(motion.decided_on)}, which has since been "
            f"{'voided' if night.is_void else 'moved'}. Bring the motion again instead."
        )
    with keeping_later_votes(motion, "If it stood again, these would make no sense"):
        motion.state, motion.state_before_void = motion.state_before_void, ""
        motion.void_reason, motion.voided_on, motion.is_void_unfinished = "", None, False
        motion.save()
        if motion.state == State.PASSED:
            voting.carry_out(who, motion)
    signals.void_undone.send(Motion, who=who, motion=motion)
    return log(who, f"The vote on “{motion.question}” stands again.", motion.night_id)
