"""A motion's page: what it would change, the vote, and what that does to the games."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubsite.common.access import Request, Role, allow
from clubsite.common.forms import form_page, posted
from clubsite.common.refusal import Refusal
from clubsite.common.words import counted
from constitution import drafting, terms, voting
from constitution.book import Book
from constitution.forms import BallotForm
from constitution.models import Article, Motion
from games import leaving, restamping
from members.directory import Directory
from members.nights import tonight


def motion_page(request: Request, number: int) -> HttpResponse:
    motion, book, people = get_object_or_404(Motion, id=number), Book.load(), Directory()
    today = request.club.today
    night = tonight(today)
    context: dict[str, Any] = {"motion": motion, "night": night}
    if motion.state != Motion.State.WAITING:
        if request.method == "POST":
            messages.info(request, "This motion had already been decided.")
            return redirect(motion)
        articles = Article.objects.all() if motion.state == Motion.State.PASSED else []
        steps = [step for article in articles for step in book.history(article)]
        context["steps"] = [step for step in steps if step.motion == motion]
        context["can_apply"] = restamping.can_be_applied(motion)
        return render(request, "constitution/motion.html", context)

    voters = []
    context["is_outdated"] = drafting.is_outdated(motion, book, night.date if night else today)
    context["has_what_if"] = _changes_only_stakes(motion)
    try:
        context["changes"] = drafting.changes(motion, book, today)
        if night is None:
            raise Refusal("Votes are held at the table. This one waits until a night is open.")
        voters = voting.voters(motion, night, book, people)
    except Refusal as refusal:
        context["obstacle"] = str(refusal)

    def save(_: dict[str, Any]) -> str:
        if night is None or not voters:
            raise Refusal(context["obstacle"])
        leaving.hold_vote(request.visitor.name, motion, night, today, form.ballots())
        return motion.get_absolute_url()

    data = posted(request)
    # "All yea" covers the names that were on the screen, never someone who has arrived since.
    if data and "all_yea" in data:
        data = {f"voter_{voter}": "yea" for voter in data["all_yea"].split()}
    form = BallotForm(data, people.names(voters))
    context["voters"] = " ".join(map(str, voters))
    return form_page(request, form, save, "constitution/motion.html", **context)


def _changes_only_stakes(motion: Motion) -> bool:
    return bool(motion.rule_values) and motion.rule_values.keys() <= terms.STAKES


def what_if(request: Request, number: int) -> HttpResponse:
    motion, people = get_object_or_404(Motion, id=number), Directory()
    if not _changes_only_stakes(motion):
        raise Refusal("Only a motion that changes stakes alone can be tried on past games.")
    effect = restamping.what_if(motion.rule_values, request.club.today, people)
    context = {"motion": motion, "effect": effect, "rows": effect.rows(people)}
    template = "constitution/effect.html" if request.htmx else "constitution/what_if.html"
    return render(request, template, context)


@allow(Role.SECRETARY)
def apply_old_vote(request: Request, number: int) -> HttpResponse:
    motion, people = get_object_or_404(Motion, id=number), Directory()
    if request.method == "POST":
        games = restamping.apply_old_vote(request.visitor.name, motion).games
        messages.info(request, f"Rescored {counted(games, 'game')}. The ledger shows what is owed.")
        return redirect(motion)
    effect = restamping.effect_of(motion, people)
    context = {"motion": motion, "effect": effect, "rows": effect.rows(people)}
    return render(request, "constitution/apply.html", context)
