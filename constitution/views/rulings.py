"""The rulings: reading them, confirming them, and choosing the four switches."""

from datetime import date
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.submissions import done, undo_by
from constitution.display import switches
from constitution.engine.founding import RULINGS, Origin, shipped
from constitution.engine.rule_specs import as_text
from constitution.engine.rules import SWITCHES
from constitution.engine.statements import statement
from constitution.models import Charter, Confirmation
from constitution.queries.timeline import Timeline
from constitution.services import settling_in, voting
from constitution.views.rule_fields import picked_value


@allow(Role.TABLE_PASS)
def rulings(request: Request) -> HttpResponse:
    timeline, is_blank = Timeline(), Charter.objects.get().origin == Origin.BLANK
    always, rules = timeline.on(date.min), timeline.on(request.club.today)
    confirmed = dict(Confirmation.objects.values_list("ruling", "date"))

    def shown(point: dict[str, Any]) -> dict[str, Any]:
        key, found = point["key"], point | {"confirmed": confirmed.get(point["key"])}
        if key not in SWITCHES:
            return found
        reading, today = getattr(always, key), getattr(rules, key)
        choices = [
            (
                f"{key}={as_text(value)}",
                statement(key, value),
                switches.example(key, value, rules),
                value == reading,
            )
            for value in switches.readings(key, reading)
        ]
        return found | {"choices": choices, "voted": today != reading and statement(key, today)}

    topics = [
        topic | {"points": points}
        for topic in shipped("rulings")
        if (points := [shown(p) for p in topic["points"] if not (is_blank and p.get("dated"))])
    ]
    return render(request, "constitution/rulings.html", {"topics": topics})


@allow(Role.SECRETARY)
@require_POST
def confirm(request: Request) -> HttpResponse:
    ruling, is_confirmed = request.POST.get("ruling", ""), "undo" not in request.POST
    if ruling not in RULINGS:
        raise Http404
    return done(
        request,
        settling_in.confirm(request.visitor.name, ruling, is_confirmed, request.club.today),
        _at(ruling),
        undo=undo_by(request.path, ruling=ruling, undo=1) if is_confirmed else None,
        subject=f"ruling-{list(RULINGS).index(ruling)}",
    )


@allow(Role.SECRETARY)
@require_POST
def reading(request: Request) -> HttpResponse:
    who, (key, value) = request.visitor.name, picked_value(request.POST.get("rule", ""), "", "")
    if key not in SWITCHES:
        raise Http404
    settling_in.confirm(who, key, True, request.club.today)
    said, to = f"Confirmed for all dates. {statement(key, value)}", _at(key)
    if getattr(Timeline().on(date.min), key) != value:
        motion = voting.record_reading(who, key, value)
        if settling_in.has_scoring_begun():
            to = reverse("games:apply_old_vote", args=[motion.id])
    return done(request, said, to, subject=f"ruling-{list(RULINGS).index(key)}")


def _at(ruling: str) -> str:
    return reverse("constitution:rulings", fragment=f"ruling-{ruling}")
