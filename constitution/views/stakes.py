"""Every stake and rule on one page, for a club that is moving in."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpResponse

from clubsite.common.dates import RoughDate
from clubsite.common.formatting import long_date
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, LineField, RoughDateField
from clubsite.common.web.forms import edit_page, posted
from clubsite.common.web.submissions import done
from constitution.engine.founding import Origin
from constitution.engine.rules import RULE_SPECS, STAKES, SWITCHES, Rules
from constitution.engine.topics import keys_of
from constitution.models import Charter
from constitution.queries.timeline import Timeline
from constitution.services import settling_in
from constitution.views.rule_fields import picked_value

KEYS = [key for key in RULE_SPECS if key not in SWITCHES]
_NAMED_GROUPS = {
    "Stakes": STAKES,
    "Cards and penalties": keys_of(
        ["card-points", "deck", "calling-uno", "challenges", "table-talk"]
    ),
    "The club": keys_of(["membership", "lapsing", "couples", "keeping-score", "radio"]),
}
_REST = [key for key in KEYS if not any(key in keys for keys in _NAMED_GROUPS.values())]
GROUPS = {"Stakes": STAKES, "The game": _REST} | _NAMED_GROUPS


class StakesForm(Form):
    since = RoughDateField(
        label="Since when you have played with these changes",
        help_text="A year is enough. Older score sheets keep the founding rules.",
    )

    def __init__(self, data: Any, rules: Rules, since: str | None) -> None:
        initial = {key: _as_typed(key, getattr(rules, key)) for key in KEYS}
        super().__init__(data, initial=initial | ({"since": since} if since is not None else {}))
        if since is None:
            del self.fields["since"]
        for key in KEYS:
            spec = RULE_SPECS[key]
            if spec.phrases:
                self.fields[key] = forms.BooleanField(label=spec.label, required=False)
            else:
                label = spec.label + ", in minutes (0 for no set time)" * (spec.unit == "minutes")
                widget = forms.TextInput({"inputmode": "decimal", "class": "points"})
                self.fields[key] = LineField(label=label, max_length=20, widget=widget)

    def groups(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        return ((title, [self[key] for key in keys]) for title, keys in GROUPS.items())


def _as_typed(key: str, value: Any) -> str | bool:
    spec = RULE_SPECS[key]
    return value if spec.phrases else spec.words(value) if spec.unit == "cents" else str(value or 0)


@allow(Role.SECRETARY)
def stakes(request: Request) -> HttpResponse:
    today, entered, since = request.club.today, settling_in.entered(), None
    # A blank club has no history, so its values serve for all dates.
    if Charter.objects.get().origin != Origin.BLANK:
        since = long_date(today)
        if entered:
            since = str(RoughDate(entered.since, entered.precision)) if entered.since else ""

    def save(data: dict[str, Any]) -> HttpResponse:
        wanted = dict(picked_value(key, str(data[key]), key) for key in KEYS)
        said = settling_in.set_rules(request.visitor.name, wanted, data.get("since"), today)
        return done(request, said, "constitution:edit_founding_text")

    return edit_page(
        request,
        StakesForm(posted(request), Timeline().on(today), since),
        save,
        "constitution/stakes.html",
        closed=settling_in.has_scoring_begun() and settling_in.SCORING_HAS_BEGUN,
    )
