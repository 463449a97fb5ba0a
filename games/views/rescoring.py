"""What a motion would do, or an old vote does, to the games on record."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from constitution.models import Motion
from games.services import rescoring
from members.queries.directory import Directory


def what_if(request: Request, number: int) -> HttpResponse:
    motion, people = get_object_or_404(Motion, id=number), Directory()
    if not motion.changes_only_stakes:
        raise Refusal("Only a motion that changes stakes alone can be tried on past games.")
    effect = rescoring.what_if(motion.rule_values, request.club.today, people)
    context = {"motion": motion, "effect": effect, "rows": effect.rows(people)}
    context |= {
        "period": " of the past year",
        "when_none": "No games were played in the past year.",
    }
    template = "constitution/effect.html" if request.htmx else "constitution/what_if.html"
    return render(request, template, context)


@allow(Role.SECRETARY)
def apply_old_vote(request: Request, number: int) -> HttpResponse:
    motion, people = get_object_or_404(Motion, id=number), Directory()
    effect = rescoring.effect_of(motion, people)
    rows = effect.rows(people)

    def save(_: dict[str, Any]) -> HttpResponse:
        games = counted(rescoring.apply_old_vote(request.visitor.name, motion).games, "game")
        return done(request, f"Rescored {games}. The ledger shows what is owed.", motion)

    return form_page(
        request,
        Form(posted(request)),
        save,
        "constitution/apply.html",
        rests_on={"The games on record have changed. Check the money again.": rows},
        motion=motion,
        effect=effect,
        rows=rows,
        when_none="No games on record would change.",
    )
