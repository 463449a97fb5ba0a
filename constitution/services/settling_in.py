"""What a club says of its rules without a motion: its stakes, and the rulings it agrees with."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from clubsite.common.dates import RoughDate
from clubsite.common.formatting import long_date
from clubsite.common.models import Precision
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.engine.founding import RULINGS
from constitution.engine.rules import RULE_SPECS, describe_values
from constitution.models import Confirmation, Motion, RuleSetting
from constitution.queries.timeline import Timeline
from members.models import Night
from members.queries.nights import open_nights
from members.services import checkpoints

SCORING_HAS_BEGUN = "A night has been scored, so a stake or a rule now changes by a vote."


def has_scoring_begun() -> bool:
    return Night.objects.counted().filter(games__is_struck=False).exists()


def entered() -> RuleSetting | None:
    return RuleSetting.objects.filter(is_entered=True).order_by("id").last()


@writing()
def set_rules(who: str, wanted: Mapping[str, Any], since: RoughDate | None, today: date) -> str:
    """Make these today's values. A new date with no new value corrects that of the last entry."""
    if has_scoring_begun():
        raise Refusal(SCORING_HAS_BEGUN)
    if since and since.day > today:
        raise Refusal(f"{since} has not come yet.", "since")
    usual, last = Timeline().on(today), entered()
    values = usual.but(wanted).differences_from(usual)
    day, precision = since or (None, Precision.DAY)
    if last and (not values or last.since == day):
        values = last.rule_values | values
        last.delete()
        usual = Timeline().on(today)
        values = usual.but(values).differences_from(usual)
    if values:
        RuleSetting.objects.create(
            since=day, precision=precision, rule_values=values, is_entered=True
        )
    timeline = Timeline()
    timeline.check_sense()
    for key in timeline.on(today).differences_from(usual.but(wanted)):
        _refuse_overruled(key, timeline)
    for night in open_nights():
        night.thresholds = timeline.at_start_of(night.date).thresholds
        night.save()
        checkpoints.changed_from(night.date)
    if not values:
        return log(who, "The stakes and rules are as they came.")
    return log(
        who,
        f"The club's own values{f', from {since}' if since else ''}: {describe_values(values)}.",
    )


def _refuse_overruled(key: str, timeline: Timeline) -> None:
    last = [change for change in timeline.changes if key in change.values][-1].cause
    if isinstance(last, Motion):
        when = f"by a vote ({last.when})"
    else:
        when = f"later ({long_date(last.since, last.precision)})"
    raise Refusal(f"“{RULE_SPECS[key].label}” was set {when}. Give a date after that.", "since")


@writing()
def confirm(who: str, ruling: str, is_confirmed: bool, today: date) -> str:
    if is_confirmed:
        Confirmation.objects.get_or_create(ruling=ruling, defaults={"date": today})
    else:
        Confirmation.objects.filter(ruling=ruling).delete()
    return log(
        who, f"{'Confirmed' if is_confirmed else 'No longer confirmed'}: {RULINGS[ruling]['text']}"
    )
