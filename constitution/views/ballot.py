"""A motion's page: what it would change, and the vote."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request
from clubsite.common.web.fields import Form
from clubsite.common.web.forms import form_page
from clubsite.common.web.submissions import done
from constitution.engine import prose
from constitution.engine.statements import statement
from constitution.models import Motion
from constitution.queries import history
from constitution.queries.editions import Constitution
from constitution.services import drafting, old_votes, voting
from constitution.views.rule_fields import MOTION_CHANGED
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import tonight

TABLE_CHANGED = "The table has changed since this ballot was opened. Check who is voting."


class BallotForm(Form):
    def __init__(self, data: Any, voters: dict[int, str]) -> None:
        super().__init__(data)
        for voter, name in voters.items():
            self.fields[f"voter_{voter}"] = forms.ChoiceField(
                label=name,
                choices={"yea": "Yea", "nay": "Nay"},
                widget=forms.RadioSelect,
                error_messages={"required": f"{name} must vote yea or nay."},
            )

    def ballots(self) -> dict[int, bool]:
        cast = self.cleaned_data.items()
        return {int(name.removeprefix("voter_")): vote == "yea" for name, vote in cast}


def motion_page(request: Request, number: int) -> HttpResponse:
    motion, constitution = get_object_or_404(Motion, id=number), Constitution.load()
    night = tonight(request.club.today)
    if motion.state == Motion.State.WAITING:
        return _ballot_page(request, motion, constitution, night)
    if request.method == "POST":
        messages.error(request, f"Not recorded. This motion was already {motion.outcome.lower()}.")
        return redirect(motion)
    has_passed = motion.state == Motion.State.PASSED
    context = {
        "motion": motion,
        "night": night,
        "binds_from_next_game": has_passed and motion.rule_values and motion.night_id,
        "corrections": old_votes.corrections(motion),
        "changes": history.made_by(constitution, motion) if has_passed else [],
        "wording": list(prose.blocks(motion.body)) if motion.kind != Motion.Kind.EXCUSE else [],
        "statements": [statement(key, value) for key, value in motion.rule_values.items()],
    }
    return render(request, "constitution/decided.html", context)


def _ballot_page(
    request: Request, motion: Motion, constitution: Constitution, night: Night | None
) -> HttpResponse:
    people, today, voters = Directory(), request.club.today, []
    context: dict[str, Any] = {
        "motion": motion,
        "night": night,
        "is_outdated": drafting.is_outdated(motion, constitution),
    }
    try:
        context["changes"] = drafting.changes(motion, constitution, today)
        if night is None:
            raise Refusal("Votes are held at the table. This one waits until a night is open.")
        voters = voting.voters(motion, night, constitution, people)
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
            return render(request, "constitution/ballot.html", context | marked)
        voting.hold_vote(request.visitor.name, motion, night, form.ballots())
        return done(request, f"The vote is recorded: {motion.state} {motion.tally}.", motion)

    return form_page(request, form, save, "constitution/ballot.html", rests_on=rests_on, **context)
