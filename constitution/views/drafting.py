"""Drafting a motion: the form, its preview, and filing it."""

from copy import copy
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.formatting import leave_span
from clubsite.common.web import doubts, staleness
from clubsite.common.web.access import Request
from clubsite.common.web.fields import DayField, Form, LineField, PickField, TextField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from constitution.engine import rule_specs
from constitution.engine.rules import RULE_SPECS, Rules, describe_values
from constitution.models import Article, Motion
from constitution.queries import text
from constitution.queries.editions import Constitution
from constitution.services import drafting
from constitution.views.rule_fields import (
    ARTICLE_LENGTH,
    MOTION_CHANGED,
    SLOT_HELP,
    picked_value,
    rule_choices,
    value_field,
)
from members.engine.standing import EventKind
from members.models import Person
from members.queries.directory import Directory
from members.queries.nights import tonight
from members.queries.standings import standings_on
from members.services.people import record_event

Kind = Motion.Kind
RULE_ROWS = ("", "_2", "_3", "_4")
_ABOUT_A_PERSON = {
    Kind.ADMIT: "Admit {} as a member",
    Kind.OFF_TABLE: "Remove {} from the table",
    Kind.EXPEL: "Remove {} from the club",
    Kind.EXCUSE: "Excuse {}",
}


PROPOSABLE = {kind.value: kind.label for kind in Kind if kind != Kind.READING}


class MotionForm(Form):
    """The fields that one kind of motion needs."""

    def __init__(self, data: Any, motion: Motion, rules: Rules, people: Directory) -> None:
        super().__init__(data, initial=_initial(motion))
        self.motion, self.people = motion, people
        kind, fields = motion.kind, self.fields
        names = people.pick_list(filter(None, [motion.subject_id, motion.proposer_id]))
        if kind in _ABOUT_A_PERSON:
            fields["subject"] = PickField(names, label="Who")
        if kind == Kind.ADMIT:
            fields["has_asked"] = forms.BooleanField(
                label="They have asked to join", required=False
            )
        if kind == Kind.EXCUSE:
            fields["first_day"], fields["last_day"] = DayField(), DayField(required=False)
            fields["last_day"].help_text = "The same date for one night. Blank for standing leave."
            fields["body"] = LineField(label="Reason")
        if kind in (Kind.REWORD, Kind.ADD, Kind.POLICY):
            fields["title"] = LineField(max_length=80)
            fields["body"] = TextField(label="Wording", max_length=ARTICLE_LENGTH, rows=9)
            fields["body"].help_text = SLOT_HELP
        self.extra_names = ["question"]
        if kind in (Kind.RULES, Kind.REWORD, Kind.ADD, Kind.REPEAL):
            for row in RULE_ROWS:
                is_main = kind == Kind.RULES and not row
                label = "Rule" if is_main else "Also change"
                fields[f"rule{row}"] = forms.ChoiceField(
                    choices=rule_choices(rules), label=label, required=is_main
                )
                fields[f"value{row}"] = value_field()
                if not is_main:
                    self.extra_names += [f"rule{row}", f"value{row}"]
            fields[
                "value"
            ].help_text = (
                "For money, 20, 20¢ and $0.20 are all the same. A yes-or-no rule needs no value."
            )
            fields["differs_from_box"] = forms.BooleanField(
                label="It departs from the rules in the box ($)", required=False
            )
            self.extra_names.append("differs_from_box")
        fields["proposer"] = PickField(names, "Not recorded", label="Proposed by", required=False)
        fields["is_written_in"] = forms.BooleanField(label="Written in", required=False)
        fields["question"] = LineField(label="The question, in your own words", required=False)

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.extra_names]

    def extra_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.extra_names]

    def extras_matter(self) -> bool:
        return any(field.errors or field.value() for field in self.extra_fields())

    def draft(self) -> Motion:
        motion, data = copy(self.motion), self.cleaned_data
        for name in ("title", "body", "first_day", "last_day", "differs_from_box", "is_written_in"):
            if name in data:
                setattr(motion, name, data[name])
        motion.subject_id, motion.proposer_id = data.get("subject"), data["proposer"]
        motion.proposer_name = self.people.name(data["proposer"]) if data["proposer"] else ""
        motion.rule_values = dict(
            picked_value(data[f"rule{row}"], data[f"value{row}"], f"value{row}")
            for row in RULE_ROWS
            if data.get(f"rule{row}")
        )
        motion.question = data["question"] or plain_question(motion)
        return motion


def plain_question(motion: Motion) -> str:
    values = describe_values(motion.rule_values)
    if motion.subject:
        question = _ABOUT_A_PERSON[Kind(motion.kind)].format(motion.subject.name)
        if motion.kind == Kind.EXCUSE:
            question += f" {leave_span(motion.first_day, motion.last_day)}"
        return question
    if motion.kind == Kind.RULES:
        return values
    question = motion.title or motion.get_kind_display()
    if motion.article:
        question = f"{motion.kind.title()} article {motion.article.number}, {motion.title}"
    return f"{question}; {values}" if values else question


def _initial(motion: Motion) -> dict[str, Any]:
    names = ("title", "body", "first_day", "last_day", "differs_from_box", "is_written_in")
    initial = {name: getattr(motion, name) for name in names}
    initial |= {"subject": motion.subject_id, "proposer": motion.proposer_id}
    if motion.question and motion.question != plain_question(motion):
        initial["question"] = motion.question
    for row, (key, value) in zip(RULE_ROWS, motion.rule_values.items(), strict=False):
        if RULE_SPECS[key].phrases:
            initial[f"rule{row}"] = f"{key}={rule_specs.as_text(value)}"
        else:
            initial[f"rule{row}"], initial[f"value{row}"] = key, str(value or 0)
    return initial


def new_motion(request: Request, kind: str = Kind.RULES, slug: str = "") -> HttpResponse:
    about_an_article = kind in (Kind.REWORD, Kind.REPEAL)
    if kind not in PROPOSABLE or (slug and not about_an_article):
        raise Http404
    motion, constitution, today = Motion(kind=kind), Constitution.load(), request.club.today
    if (subject := request.GET.get("subject", "")).isdecimal():
        motion.subject = Person.objects.filter(id=subject[:12]).first()
    if about_an_article:
        if not slug:
            context = {
                "articles": constitution.edition(today),
                "kind": kind,
                "title": PROPOSABLE[kind],
            }
            return render(request, "constitution/pick_article.html", context)
        motion.article = get_object_or_404(Article, slug=slug)
        current = constitution.wording(today).get(motion.article.number)
        if current is None:
            raise Http404
        motion.title, motion.body = current.title, current.body * (kind == Kind.REWORD)
    return _draft_page(request, motion, constitution, kinds=PROPOSABLE)


def edit_motion(request: Request, number: int) -> HttpResponse:
    motion, constitution, today = (
        get_object_or_404(Motion, id=number),
        Constitution.load(),
        request.club.today,
    )
    if request.method == "GET":
        drafting.require_waiting(motion)
    if not drafting.is_outdated(motion, constitution, today):
        return _draft_page(request, motion, constitution)
    now = drafting.touched_text(motion, constitution, today)
    context = {"meanwhile": text.differences(motion.drafted_against, now), "proposed": motion.body}
    # Starting from today's wording is what keeps this motion from erasing the one before it.
    if motion.article and (current := constitution.wording(today).get(motion.article.number)):
        motion.title, motion.body = current.title, current.body * (motion.kind == Kind.REWORD)
    return _draft_page(request, motion, constitution, **context)


def _draft_page(
    request: Request, motion: Motion, constitution: Constitution, **context: Any
) -> HttpResponse:
    """The form, then a preview that stores nothing, then filing."""
    who, today, people = request.visitor.name, request.club.today, Directory()
    form = MotionForm(posted(request), motion, constitution.timeline.on(today), people)
    rests_on = {
        MOTION_CHANGED: motion.content if motion.id else "",
        "The article has changed since this page was opened.": drafting.touched_text(
            Motion(article=motion.article), constitution, today
        ),
    }
    context["motion"] = motion

    def save(data: dict[str, Any]) -> HttpResponse:
        choice, draft = request.POST.get("choice"), form.draft()
        shown = context | {"form": form, "seen": staleness.seen(rests_on)}
        if choice == "edit":
            return render(request, "constitution/draft.html", shown)
        earlier = None if motion.id else _filed_by_this_form(request)
        if earlier and (choice == "replace" or earlier.content == draft.content):
            draft.id = earlier.id
        elif earlier and choice != "another":
            choice = None
        doubts.query(request, doubts.far_off(request, draft.first_day, draft.last_day))
        if not choice:
            drafting.check_draft(draft, constitution, today)
            shown |= {"changes": drafting.changes(draft, constitution, today), "motion": draft}
            shown["earlier"] = None if draft.id else earlier
            return render(request, "constitution/preview.html", shown)
        if data.get("has_asked") and not standings_on(today, people)[data["subject"]].has_asked:
            night = tonight(today)
            record_event(who, data["subject"], EventKind.ASKED, night.date if night else today, "")
        said = (
            "The motion is changed." if draft.id else "The motion is filed, and waits for a vote."
        )
        filed = drafting.propose(who, draft, today)
        return done(request, said, filed, subject=f"motion-{filed.id}")

    return form_page(request, form, save, "constitution/draft.html", rests_on=rests_on, **context)


def _filed_by_this_form(request: Request) -> Motion | None:
    waiting = Motion.objects.filter(state=Motion.State.WAITING)
    return waiting.filter(id=request.submission.last_made()).first()
