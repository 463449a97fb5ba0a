"""Entering a vote that is known only by its tally."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from clubsite.common.web import doubts
from clubsite.common.web.access import Request
from clubsite.common.web.fields import Form, LineField, RoughDateField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from constitution.models import Motion
from constitution.queries.timeline import Timeline
from constitution.services import old_votes, voting
from constitution.views.rule_fields import MOTION_CHANGED
from members.queries.directory import Directory
from members.queries.nights import tonight
from members.queries.standings import standings_on


class TallyForm(Form):
    when = RoughDateField(
        help_text="Such as March 9, 1996, or March 1996, or 1996. Blank if nobody knows."
    )
    yeas = forms.IntegerField(min_value=0, max_value=999, required=False)
    nays = forms.IntegerField(
        min_value=0,
        max_value=999,
        required=False,
        help_text="For “unanimous”, leave the yeas blank and enter 0 here.",
    )
    note = LineField(required=False)

    def record(self) -> old_votes.Record:
        return old_votes.Record(*(self.cleaned_data[name] for name in old_votes.Record._fields))


class OldVoteForm(TallyForm):
    outcome = forms.ChoiceField(choices={"passed": "Passed", "defeated": "Defeated"})
    field_order = ["when", "outcome"]


def old_vote(request: Request, number: int) -> HttpResponse:
    motion, form = get_object_or_404(Motion, id=number), OldVoteForm(posted(request))
    if request.method == "GET" and motion.state != Motion.State.WAITING:
        return redirect(motion)

    def save(data: dict[str, Any]) -> HttpResponse:
        found, has_passed = form.record(), data["outcome"] == "passed"
        vote = old_votes.record(request.visitor.name, motion, found, has_passed, request.club.today)
        # Asked last, so that what is wrong is said before what is only odd. It stores nothing.
        doubts.query(request, [*found.doubts(), _idle(vote), _in_place_of_tonight(request)])
        return done(request, f"The old vote is on record: {vote.when}.", vote)

    return form_page(
        request,
        form,
        save,
        rests_on={MOTION_CHANGED: motion.content},
        title="An old vote",
        intro=motion.question,
        place="constitution",
    )


def _idle(vote: Motion) -> str:
    latest = vars(Timeline().on(date.max))
    if vote.decided_on or not vote.is_in_effect or vote.rule_values.items() <= latest.items():
        return ""
    return "A vote with no date comes before every dated change, so it does not set today's rule."


def _in_place_of_tonight(request: Request) -> str:
    night, people = tonight(request.club.today), Directory()
    found = night and voting.quorum_at(night, standings_on(night.date, people), people)
    if not found or found.is_met:
        return ""
    return f"{voting.quorum_words(found, people)} Was this vote really held on an earlier night?"
