"""The list of motions, and what can be done to one apart from its vote."""

from datetime import date
from typing import Any

import django_filters
import django_tables2 as tables
from django import forms
from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.dates import RoughDate, read_rough_date
from clubsite.common.formatting import folded
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, LineField, read_field
from clubsite.common.web.filtering import ListFilter, WordsFilter
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done, undo_by
from clubsite.common.web.tables import list_page
from constitution.engine.rules import SWITCHES, Rules
from constitution.models import Motion, Precision
from constitution.queries.timeline import Timeline
from constitution.services import drafting, voting
from constitution.views.rule_fields import MOTION_CHANGED, picked_value, rule_choices, value_field

Kind = Motion.Kind


class OldVoteForm(Form):
    when = LineField(
        required=False,
        help_text="Such as March 9, 1996, or March 1996, or 1996. Blank if nobody knows.",
    )
    outcome = forms.ChoiceField(choices={"passed": "Passed", "defeated": "Defeated"})
    yeas = forms.IntegerField(min_value=0, max_value=999, required=False)
    nays = forms.IntegerField(
        min_value=0,
        max_value=999,
        required=False,
        help_text="For “unanimous”, leave the yeas blank and enter 0 here.",
    )
    note = LineField(required=False)

    def clean_when(self) -> RoughDate | None:
        text = self.cleaned_data["when"]
        return read_field(read_rough_date, text) if text else None

    def clean(self) -> None:
        yeas, nays = self.cleaned_data.get("yeas"), self.cleaned_data.get("nays")
        if (yeas is None and nays) or (yeas is not None and nays is None):
            raise ValidationError("Give both counts, or neither.")


class ReadingForm(Form):
    reason = LineField(label="Who says so, and when")

    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        choices = rule_choices(rules, SWITCHES)
        self.fields["rule"] = forms.ChoiceField(choices=choices, label="The right reading")
        self.fields["value"] = value_field()
        self.order_fields(["rule", "value"])


class ReasonForm(Form):
    reason = LineField()


class MotionTable(tables.Table):
    question = tables.Column(order_by="sort_question", linkify=True)
    when = tables.Column("Date", order_by=("decided_on", "sequence"))
    state = tables.Column("Outcome", accessor="get_state_display", order_by="state")
    tally = tables.Column("Yea–nay", orderable=False)
    proposed_by = tables.Column(order_by="sort_proposer")


class MotionFilter(ListFilter):
    q = WordsFilter(label="Search", method="by_words")
    state = django_filters.ChoiceFilter(
        label="Outcome", empty_label="Any", choices=Motion.State.choices
    )

    def by_words(self, found: QuerySet[Motion], _: str, words: str) -> QuerySet[Motion]:
        questions = found.values_list("id", "question")
        return found.filter(
            id__in=[key for key, text in questions if folded(words) in folded(text)]
        )


def motions(request: Request) -> HttpResponseBase:
    newest_first = Motion.objects.order_by(F("decided_on").desc(nulls_last=True), "-id")
    found = MotionFilter(request.GET, newest_first)
    return list_page(
        request,
        # A list, because names sort without their case and accents.
        MotionTable(list(found.qs)),
        "motions",
        "constitution/motions.html",
        form=found.form,
        waiting=Motion.objects.filter(state=Motion.State.WAITING).order_by("id"),
    )


@require_POST
def withdraw(request: Request, number: int) -> HttpResponse:
    motion, who = get_object_or_404(Motion, id=number), request.visitor.name
    subject = f"motion-{motion.id}"
    if "undo" in request.POST:
        return done(request, drafting.undo_withdrawal(who, motion), motion, subject=subject)
    return done(
        request,
        drafting.withdraw(who, motion),
        motion,
        undo=undo_by(request.path, undo=1),
        subject=subject,
    )


def old_vote(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)

    def save(data: dict[str, Any]) -> HttpResponse:
        motion.decided_on, motion.precision = data["when"] or (None, Precision.DAY)
        motion.yeas, motion.nays, motion.note = data["yeas"], data["nays"], data["note"]
        has_passed = data["outcome"] == "passed"
        voting.record_old_vote(request.visitor.name, motion, has_passed, request.club.today)
        return done(request, f"The old vote is on record: {motion.when}.", motion)

    form = OldVoteForm(posted(request))
    return form_page(
        request,
        form,
        save,
        rests_on={MOTION_CHANGED: motion.content},
        title="An old vote",
        intro=motion.question,
        place="constitution",
    )


@allow(Role.SECRETARY)
def void(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)

    def save(data: dict[str, Any]) -> HttpResponse:
        voting.void(request.visitor.name, motion, data["reason"])
        return done(request, "The vote is voided.", motion)

    return form_page(
        request,
        ReasonForm(posted(request)),
        save,
        title="Void a vote",
        intro=f"“{motion.question}” stays on record. Games already played keep their rules.",
        button="Void the vote",
        place="constitution",
    )


@allow(Role.SECRETARY)
def reading(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        key, value = picked_value(data["rule"], data["value"], "value")
        motion = voting.record_reading(request.visitor.name, key, value, data["reason"])
        return done(
            request, "The reading is on record.", reverse("games:apply_old_vote", args=[motion.id])
        )

    return form_page(
        request,
        ReadingForm(posted(request), Timeline().on(date.min)),
        save,
        title="We never played it that way",
        intro="Correct one of the four switches for all dates. Next you see what it would do to "
        "the games on record, and choose whether to apply it to them.",
        place="constitution",
    )
