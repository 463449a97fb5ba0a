"""What becomes of the games on record when a vote is taken back, and when it stands again."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cache
from typing import Any

from constitution.models import Motion
from constitution.queries.timeline import Timeline
from games.models import Rescoring
from games.services import rescoring
from games.services.rescoring import Effect, Holder, Wanted


def _notes_by_holder(**which: Any) -> dict[tuple[int, int | None], list[Rescoring]]:
    """The newest first."""
    found = defaultdict(list)
    for note in Rescoring.objects.filter(**which).order_by("-id"):
        found[note.night_id, note.game_id].append(note)
    return found


def _reach(motion: Motion) -> date:
    """The last date that a vote no longer covers. It is given as it now stands, or would."""
    is_void = motion.state == Motion.State.VOID
    return date.max if is_void else motion.moment[0] - timedelta(days=1)


def _without(motion: Motion) -> Wanted:
    """A game that was rescored goes back. One that was copied takes the rules of its day."""
    rules_on, last = cache(Timeline().without(motion).at_start_of), _reach(motion)
    gone = [motion, *Motion.objects.filter(state_before_void=Motion.State.PASSED)]
    gone_ids, applied = {vote.id for vote in gone}, _notes_by_holder(is_by_void=False)

    def value(key: str, holder: Holder) -> Any:
        found, of_its_day = holder.values[key], getattr(rules_on(holder.night.date), key)
        for note in applied.get((holder.night.id, holder.game_id), ()):
            if key in note.after and note.motion_id not in gone_ids:
                return found
            if key in note.after and note.after[key] == found:
                found = note.before.get(key, of_its_day)
        is_from_a_void = any((key, found) in vote.rule_values.items() for vote in gone)
        return of_its_day if holder.is_copied and is_from_a_void else found

    return lambda holder: {
        key: value(key, holder)
        for key, voted in motion.rule_values.items()
        if holder.night.date <= last and (key, voted) in holder.values.items()
    }


def effect_of_taking_back(motion: Motion, since: date) -> Effect:
    if not motion.rule_values:
        return Effect()
    return rescoring.preview(since, _without(motion), _reach(motion))


def take_back(who: str, motion: Motion, since: date) -> None:
    if not motion.rule_values:
        return
    _, notes = rescoring.rescore(who, since, _without(motion), f"without “{motion.question}”")
    if motion.state == Motion.State.VOID:
        rescoring.keep(notes, motion, is_by_void=True)
    else:
        Rescoring.objects.filter(motion=motion, night__date__lte=_reach(motion)).delete()


def _as_before_void(motion: Motion) -> Wanted:
    voided = _notes_by_holder(motion=motion, is_by_void=True)
    return lambda holder: {
        key: value
        for note in voided.get((holder.night.id, holder.game_id), ())
        for key, value in note.before.items()
        if holder.values[key] == note.after[key]
    }


def effect_of_putting_back(motion: Motion) -> Effect:
    if not motion.rule_values:
        return Effect()
    return rescoring.preview(motion.moment[0], _as_before_void(motion))


def put_back(who: str, motion: Motion) -> None:
    if motion.rule_values:
        why = f"under “{motion.question}” again"
        rescoring.rescore(who, motion.moment[0], _as_before_void(motion), why)
        Rescoring.objects.filter(motion=motion, is_by_void=True).delete()
