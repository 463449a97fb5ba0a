"""What a motion would do, or a vote does, to the games on record."""

from copy import copy
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.common.web import doubts
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, LineField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done, undo_by
from constitution.models import Motion
from constitution.services import old_votes, voiding
from constitution.views.old_votes import TallyForm
from games.services import rescoring, retracting
from games.services.rescoring import Effect
from members.queries.directory import Directory

GAMES_CHANGED = "The games on record have changed. Check the money again."
VOTE_CHANGED = "The vote has changed since this page was opened. Read it again."


class ReasonForm(Form):
    reason = LineField(label="Why it is void")


def _shown(effect: Effect) -> dict[str, Any]:
    rows = effect.rows(Directory())
    moves_money = any(change for *_, change in rows)
    return {"effect": effect, "rows": rows if moves_money else []}


def what_if(request: Request, number: int) -> HttpResponse:
    motion, today = get_object_or_404(Motion, id=number), request.club.today
    if not motion.changes_only_money:
        raise Refusal("Only a motion that changes the money alone can be tried on past games.")
    cases = {"If it had applied all year": rescoring.what_if(motion.rule_values, today)}
    if motion.state == Motion.State.PASSED:
        cases["If it had not passed"] = rescoring.had_it_failed(motion, today)
    context = {
        "motion": motion,
        "cases": {title: _shown(effect) for title, effect in cases.items() if effect.games},
    }
    template = "constitution/cases.html" if request.htmx else "constitution/what_if.html"
    return render(request, template, context)


@allow(Role.SECRETARY)
def apply_old_vote(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)
    shown = _shown(rescoring.effect_of(motion))

    def save(_: dict[str, Any]) -> HttpResponse:
        games = counted(rescoring.apply_old_vote(request.visitor.name, motion).games, "game")
        return done(request, f"Rescored {games}. The ledger shows what is owed.", motion)

    return form_page(
        request,
        Form(posted(request)),
        save,
        "constitution/apply.html",
        rests_on={GAMES_CHANGED: shown["rows"]},
        motion=motion,
        **shown,
    )


@allow(Role.SECRETARY)
def void_vote(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)
    if request.method == "GET" and not (motion.stands or motion.is_void_unfinished):
        return redirect(motion)
    voided, effect = copy(motion), Effect()
    voided.state = Motion.State.VOID
    if motion.state == Motion.State.PASSED or motion.is_void_unfinished:
        effect = retracting.effect_of_taking_back(voided, motion.moment[0])
    shown = _shown(effect)

    def save(data: dict[str, Any]) -> HttpResponse:
        voiding.void(request.visitor.name, copy(motion), data["reason"], request.club.today)
        rescored = f" Rescored {counted(effect.games, 'game')}." * bool(shown["rows"])
        return done(
            request,
            f"The vote is void.{rescored}",
            motion,
            undo=undo_by(reverse("games:restore_vote", args=[motion.id])),
            subject=f"motion-{motion.id}",
        )

    return form_page(
        request,
        ReasonForm(posted(request), initial={"reason": motion.void_reason}),
        save,
        "constitution/void.html",
        rests_on={GAMES_CHANGED: shown["rows"]},
        motion=motion,
        **shown,
    )


@allow(Role.SECRETARY)
def restore_vote(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)
    if request.method == "GET" and motion.state != Motion.State.VOID:
        return redirect(motion)
    shown = _shown(retracting.effect_of_putting_back(motion))

    def save(_: dict[str, Any]) -> HttpResponse:
        said = voiding.undo_void(request.visitor.name, copy(motion))
        return done(request, said, motion, subject=f"motion-{motion.id}")

    return form_page(
        request,
        Form(posted(request)),
        save,
        "constitution/restore.html",
        rests_on={GAMES_CHANGED: shown["rows"]},
        motion=motion,
        **shown,
    )


@allow(Role.SECRETARY)
def correct_vote(request: Request, number: int) -> HttpResponse:
    motion, today = get_object_or_404(Motion, id=number), request.club.today
    if request.method == "GET" and not motion.is_old_vote:
        return redirect(motion)
    stored = old_votes.Record.of(motion)
    form, shown = TallyForm(posted(request), initial=stored._asdict()), dict[str, Any]()

    def save(_: dict[str, Any]) -> HttpResponse:
        found, was = form.record(), motion.moment
        old_votes.check_correction(motion, found, today)
        corrected, asked = found.written_on(motion), found.doubts()
        if motion.state == Motion.State.PASSED and corrected.moment > was:
            shown.update(_shown(effect := retracting.effect_of_taking_back(corrected, was[0])))
            if effect.games:
                asked.append(f"That takes it back from {effect.extent}, as shown below.")
        doubts.query(request, asked)
        said = old_votes.correct(request.visitor.name, motion, found, today)
        is_earlier = motion.can_be_applied and corrected.moment < was
        applies = is_earlier and rescoring.effect_of(Motion.objects.get(id=number)).nights
        return done(
            request, said, reverse("games:apply_old_vote", args=[number]) if applies else motion
        )

    return form_page(
        request,
        form,
        save,
        "constitution/correct.html",
        rests_on={VOTE_CHANGED: stored},
        motion=motion,
        shown=shown,
    )
