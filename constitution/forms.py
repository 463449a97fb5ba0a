from copy import copy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from clubsite.common.dates import RoughDate, read_rough_date
from clubsite.common.files.decoding import decoded
from clubsite.common.refusal import Refusal
from clubsite.common.web.forms import Day, Form, Line, Pick, Text, Upload, read_field
from constitution.engine import rule_specs
from constitution.engine.rules import Rules
from constitution.models import Motion
from members.queries.directory import Directory
from members.services.people import leave_span

Kind = Motion.Kind
ARTICLE_LENGTH = 8000
FOUNDING_TEXT_LENGTH = 200_000
RULE_ROWS = ("", "_2", "_3", "_4")
SLOT_HELP = "Markdown. A name in braces, such as {buy_in_cents}, is filled in from the rules."
_ABOUT_A_PERSON = {
    Kind.ADMIT: "Admit {} as a member",
    Kind.OFF_TABLE: "Remove {} from the table",
    Kind.EXPEL: "Remove {} from the club",
    Kind.EXCUSE: "Excuse {}",
}


def rule_choices(rules: Rules, keys: Any = rule_specs.TERMS) -> list[tuple[str, str]]:
    """A number is typed after picking its rule; each value of a choice is picked whole."""
    choices = [("", "Choose…")]
    for key in keys:
        term, now = rule_specs.TERMS[key], getattr(rules, key)
        if not term.phrases:
            choices.append((key, f"{term.label} (now {term.words(now)})"))
        for value, phrase in term.phrases.items():
            label = f"{term.label}: {phrase}{' (as now)' if value == now else ''}"
            choices.append((f"{key}={rule_specs.as_text(value)}", label))
    return choices


def picked_value(picked: str, typed: str, field: str) -> tuple[str, Any]:
    key, _, chosen = picked.partition("=")
    try:
        return key, rule_specs.parse(key, chosen or typed)
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None


def _value_field() -> Line:
    return Line(
        label="New value",
        required=False,
        max_length=20,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )


class MotionForm(Form):
    """The fields that one kind of motion needs."""

    def __init__(self, data: Any, motion: Motion, rules: Rules, people: Directory) -> None:
        super().__init__(data, initial=_initial(motion))
        self.motion, self.people = motion, people
        kind, fields = motion.kind, self.fields
        names = people.pick_list(filter(None, [motion.subject_id, motion.proposer_id]))
        if kind in _ABOUT_A_PERSON:
            fields["subject"] = Pick(names, label="Who")
        if kind == Kind.ADMIT:
            fields["has_asked"] = forms.BooleanField(
                label="They have asked to join", required=False
            )
        if kind == Kind.EXCUSE:
            fields["first_day"], fields["last_day"] = Day(), Day(required=False)
            fields["last_day"].help_text = "The same date for one night. Blank for standing leave."
            fields["body"] = Line(label="Reason")
        if kind in (Kind.REWORD, Kind.ADD, Kind.POLICY):
            fields["title"] = Line(max_length=80)
            fields["body"] = Text(label="Wording", max_length=ARTICLE_LENGTH, rows=9)
            fields["body"].help_text = SLOT_HELP
        self.extra_names = ["question"]
        if kind in (Kind.RULES, Kind.REWORD, Kind.ADD, Kind.REPEAL):
            for row in RULE_ROWS:
                is_main = kind == Kind.RULES and not row
                label = "Rule" if is_main else "Also change"
                fields[f"rule{row}"] = forms.ChoiceField(
                    choices=rule_choices(rules), label=label, required=is_main
                )
                fields[f"value{row}"] = _value_field()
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
        fields["proposer"] = Pick(names, "Not recorded", label="Proposed by", required=False)
        fields["is_written_in"] = forms.BooleanField(label="Written in", required=False)
        fields["question"] = Line(label="The question, in your own words", required=False)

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
    values = rule_specs.describe(motion.rule_values)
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
        if rule_specs.TERMS[key].phrases:
            initial[f"rule{row}"] = f"{key}={rule_specs.as_text(value)}"
        else:
            initial[f"rule{row}"], initial[f"value{row}"] = key, str(value or 0)
    return initial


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


class OldVoteForm(Form):
    when = Line(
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
    note = Line(required=False)

    def clean_when(self) -> RoughDate | None:
        text = self.cleaned_data["when"]
        return read_field(read_rough_date, text) if text else None

    def clean(self) -> None:
        yeas, nays = self.cleaned_data.get("yeas"), self.cleaned_data.get("nays")
        if (yeas is None and nays) or (yeas is not None and nays is None):
            raise ValidationError("Give both counts, or neither.")


class ReadingForm(Form):
    reason = Line(label="Who says so, and when")

    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        choices = rule_choices(rules, rule_specs.SWITCHES)
        self.fields["rule"] = forms.ChoiceField(choices=choices, label="The right reading")
        self.fields["value"] = _value_field()
        self.order_fields(["rule", "value"])


class ReasonForm(Form):
    reason = Line()


class FixForm(Form):
    title = Line(max_length=80)
    body = Text(label="Wording", max_length=ARTICLE_LENGTH, rows=12, help_text=SLOT_HELP)
    why = Line(label="What this fixes")


class EditionForm(Form):
    q = Line(label="Search", required=False, widget=forms.TextInput({"type": "search"}))
    on = Day(label="As of", required=False)


class FoundingTextForm(Form):
    founding_text = forms.CharField(
        label="The club's own original wording",
        help_text="Optional. Paste it, and it is kept letter for letter.",
        widget=forms.Textarea({"rows": 6}),
        max_length=FOUNDING_TEXT_LENGTH,
        strip=False,
        required=False,
    )
    founding_file = Upload(
        1_000_000, "Is it the right one?", label="Or choose a plain text file", required=False
    )

    def clean(self) -> None:
        pasted = self.cleaned_data.get("founding_text", "")
        # A browser sends every line break as CR LF, whatever was pasted.
        self.cleaned_data["founding_text"] = pasted.replace("\r\n", "\n")
        if upload := self.cleaned_data.get("founding_file"):
            text = decoded(upload.read())
            if len(text) > FOUNDING_TEXT_LENGTH:
                problem = f"The text can have at most {FOUNDING_TEXT_LENGTH:,} characters."
                raise ValidationError({"founding_file": problem})
            if "\x00" in text:
                problem = "That is not a plain text file. Save it as .txt, or paste its words."
                raise ValidationError({"founding_file": problem})
            self.cleaned_data["founding_text"] = text
