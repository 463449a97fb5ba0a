"""The fields of a motion."""

from copy import copy
from datetime import date
from typing import Any

from django import forms

from clubsite.common.formatting import leave_span
from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import DayField, Form, LineField, PickField, TextField
from constitution.engine import rule_specs
from constitution.engine.figures import Question
from constitution.engine.rules import RULE_SPECS, describe_values
from constitution.engine.statements import change_in_words
from constitution.models import Motion
from constitution.queries.editions import Constitution
from constitution.services import drafting
from constitution.views.rule_fields import (
    picked_value,
    rule_choices,
    title_field,
    value_field,
    wording_field,
)
from members.queries.directory import Directory

Kind = Motion.Kind
RULE_ROWS = ("", "_2", "_3", "_4")
REASONS_LENGTH = 8000
ONLY_THE_WORDS = "none"
_AS_TYPED = (
    "title",
    "body",
    "first_day",
    "last_day",
    "differs_from_box",
    "is_written_in",
    "reasons",
)
_ABOUT_A_PERSON = {
    Kind.ADMIT: "Admit {} as a member",
    Kind.OFF_TABLE: "Remove {} from the table",
    Kind.EXPEL: "Remove {} from the club",
    Kind.EXCUSE: "Excuse {}",
}


PROPOSABLE = {kind.value: kind.label for kind in Kind if kind != Kind.READING}


class MotionForm(Form):
    """The fields that one kind of motion needs."""

    def __init__(
        self, data: Any, motion: Motion, constitution: Constitution, people: Directory
    ) -> None:
        super().__init__(data, initial=_initial(motion))
        self.motion, self.constitution, self.people = motion, constitution, people
        rules = constitution.timeline.at(drafting.NOW)
        kind, fields = motion.kind, self.fields
        named = list(filter(None, [motion.subject_id, motion.proposer_id]))
        names = people.pick_list(named)
        # An old vote may be by or about someone who has died since.
        everyone = people.pick_list(named, on=date.min)
        names |= {
            person: f"{name} (died)" for person, name in everyone.items() if person not in names
        }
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
            fields["title"], fields["body"] = title_field(), wording_field()
        self.extra_names = ["question"]
        if kind in (Kind.RULES, Kind.REWORD, Kind.ADD):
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
        fields["reasons"] = TextField(
            label="Reasons, or the letter that was written in",
            max_length=REASONS_LENGTH,
            required=False,
        )
        fields["question"] = LineField(label="The question, in your own words", required=False)

    def clean(self) -> None:
        """A figure in the wording that differs from a rule becomes a question on the form."""
        if self.errors or self.motion.kind not in (Kind.REWORD, *drafting.NEW_ARTICLE):
            return
        try:
            questions = drafting.figure_questions(self.draft(), self.constitution)
        except Refusal as refusal:
            self.add_error(refusal.field, str(refusal))
            return
        for question in questions:
            self._ask(question)

    def _ask(self, question: Question) -> None:
        (unit, value), rules = question.figure, self.constitution.timeline.at(drafting.NOW)
        choices = {
            f"{key}={value}": f"Yes. {change_in_words(key, getattr(rules, key), value)}"
            for key in question.keys
        }
        name, amount = f"figure_{unit}_{value}", RULE_SPECS[question.keys[0]].amount(value)
        self.fields[name] = forms.ChoiceField(
            label=f"The wording names {amount}. Does the rule change too?",
            choices=choices | {ONLY_THE_WORDS: "No. Only the words change."},
            widget=forms.RadioSelect({"class": "options"}),
        )
        self.order_fields([name])
        if self.data.get(name) in (*choices, ONLY_THE_WORDS):
            self.cleaned_data[name] = self.data[name]
        else:
            self.add_error(name, "Choose one, and preview again.")

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.extra_names]

    def extra_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.extra_names]

    def extras_matter(self) -> bool:
        return any(field.errors or field.value() for field in self.extra_fields())

    def draft(self) -> Motion:
        motion, data = copy(self.motion), self.cleaned_data
        for name in _AS_TYPED:
            if name in data:
                setattr(motion, name, data[name])
        motion.subject_id, motion.proposer_id = data.get("subject"), data["proposer"]
        motion.proposer_name = self.people.name(data["proposer"]) if data["proposer"] else ""
        motion.rule_values = dict(
            picked_value(data[f"rule{row}"], data[f"value{row}"], f"value{row}")
            for row in RULE_ROWS
            if data.get(f"rule{row}")
        )
        for name, answer in data.items():
            if name.startswith("figure_") and answer != ONLY_THE_WORDS:
                motion.rule_values.update([picked_value(answer, "", name)])
        if motion.article and motion.kind == Kind.REPEAL:
            motion.rule_values = drafting.repealed_rules(self.constitution, motion.article)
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
    if motion.article and motion.kind in drafting.ON_AN_ARTICLE:
        number = motion.article.number
        which = f"article {number}, {motion.title}" if number else f"“{motion.title}”"
        question = f"{motion.kind.title()} {which}"
    return f"{question}; {values}" if values and motion.kind != Kind.REPEAL else question


def _initial(motion: Motion) -> dict[str, Any]:
    initial = {name: getattr(motion, name) for name in _AS_TYPED}
    initial |= {"subject": motion.subject_id, "proposer": motion.proposer_id}
    if motion.question and motion.question != plain_question(motion):
        initial["question"] = motion.question
    for row, (key, value) in zip(RULE_ROWS, motion.rule_values.items(), strict=False):
        if RULE_SPECS[key].phrases:
            initial[f"rule{row}"] = f"{key}={rule_specs.as_text(value)}"
        else:
            initial[f"rule{row}"], initial[f"value{row}"] = key, str(value or 0)
    return initial
