"""A motion's page: what it would change, the vote, and what that does to the games."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import Form, form_page, posted
from clubsite.common.web.submissions import done
from constitution.engine import rule_specs
from constitution.forms import BallotForm
from constitution.models import Article, Motion
from constitution.queries.editions import Book
from constitution.services import drafting, voting
from constitution.views.motions import MOTION_CHANGED
from games.services import leaving, rescoring
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import tonight

TABLE_CHANGED = "The table has changed since this ballot was opened. Check who is voting."


def motion_page(request: Request, number: int) -> HttpResponse:
    motion, book = get_object_or_404(Motion, id=number), Book.load()
    night = tonight(request.club.today)
    if motion.state == Motion.State.WAITING:
        return _ballot_page(request, motion, book, night)
    if request.method == "POST":
        outcome = f"{motion.get_state_display().lower()} {motion.tally}".strip()
        messages.error(request, f"Not recorded. This motion was already {outcome}.")
        return redirect(motion)
    articles = Article.objects.all() if motion.state == Motion.State.PASSED else []
    steps = [step for article in articles for step in book.history(article)]
    context = {
        "motion": motion,
        "night": night,
        "steps": [step for step in steps if step.motion == motion],
        "can_apply": rescoring.can_be_applied(motion),
    }
    return render(request, "constitution/motion.html", context)


def _ballot_page(request: Request, motion: Motion, book: Book, night: Night | None) -> HttpResponse:
    people, today, voters = Directory(), request.club.today, []
    context: dict[str, Any] = {
        "motion": motion,
        "night": night,
        "is_outdated": drafting.is_outdated(motion, book, night.date if night else today),
        "has_what_if": _changes_only_stakes(motion),
    }
    try:
        context["changes"] = drafting.changes(motion, book, today)
        if night is None:
            raise Refusal("Votes are held at the table. This one waits until a night is open.")
        voters = voting.voters(motion, night, book, people)
    except Refusal as refusal:
        context["obstacle"] = str(refusal)
    rests_on = {MOTION_CHANGED: motion.content, TABLE_CHANGED: [night and night.id, voters]}
    data = request.POST.copy() if request.method == "POST" else None
    if data and "all_yea" in data and not staleness.changed(request, rests_on):
        for voter in voters:
            data.setdefault(f"voter_{voter}", "yea")
    form = BallotForm(data, people.names(voters))

    def save(_: dict[str, Any]) -> HttpResponse:
        if night is None or not voters:
            raise Refusal("Not recorded.")
        if "all_yea" in request.POST:
            marked = {"form": form, "seen": staleness.seen(rests_on), "is_marked": True}
            return render(request, "constitution/motion.html", context | marked)
        leaving.hold_vote(request.visitor.name, motion, night, today, form.ballots())
        return done(request, f"The vote is recorded: {motion.state} {motion.tally}.", motion)

    return form_page(request, form, save, "constitution/motion.html", rests_on=rests_on, **context)


def _changes_only_stakes(motion: Motion) -> bool:
    return bool(motion.rule_values) and motion.rule_values.keys() <= rule_specs.STAKES


def what_if(request: Request, number: int) -> HttpResponse:
    motion, people = get_object_or_404(Motion, id=number), Directory()
    if not _changes_only_stakes(motion):
        raise Refusal("Only a motion that changes stakes alone can be tried on past games.")
    effect = rescoring.what_if(motion.rule_values, request.club.today, people)
    context = {"motion": motion, "effect": effect, "rows": effect.rows(people)}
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
    )
