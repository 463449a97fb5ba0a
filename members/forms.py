import calendar
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from clubsite.common.formatting import short_date
from clubsite.common.web.forms import Day, Form, Line, Pick, Text, Ticks
from members.engine.standing import Happening
from members.models import NAME_LENGTH, MembershipEvent

LEAP_YEAR = 2000
# A longer absence takes leave from one date to another.
MOST_MISSED_NIGHTS = 60


class DetailsForm(Form):
    name = Line(max_length=NAME_LENGTH)
    short_name = Line(max_length=10, required=False, help_text="For narrow columns.")
    birth_month = Pick(dict(enumerate(calendar.month_name[1:], 1)), "Not known", required=False)
    birth_day = forms.IntegerField(
        label="Day of that month", min_value=1, max_value=31, required=False
    )
    birth_year = forms.IntegerField(
        min_value=1900, max_value=2999, required=False, help_text="Optional."
    )
    notes = Text(required=False)
    is_hidden = forms.BooleanField(
        label="No longer comes: hide from the pick lists", required=False
    )

    def clean(self) -> None:
        year, month, day = (
            self.cleaned_data.get(f"birth_{part}") for part in ("year", "month", "day")
        )
        try:
            if month or day:
                date(year or LEAP_YEAR, month or 0, day or 0)
        except ValueError:
            raise ValidationError({"birth_day": "That month and day are not a date."}) from None


class OtherPersonForm(Form):
    def __init__(self, data: Any, others: dict[int, str], label: str) -> None:
        super().__init__(data)
        self.fields["other"] = Pick(others, label=label)
        self.order_fields(["other"])


class CoupleForm(OtherPersonForm):
    since = Day(label="From", required=False, help_text="Blank for always.")
    until = Day(label="Last day", required=False, help_text="Blank while it lasts.")


class ExcuseForm(Form):
    first_day = Day(required=False, help_text="Blank for all earlier dates.")
    last_day = Day(
        required=False, help_text="The same date for one night. Blank for standing leave."
    )
    reason = Line()


class MissedNightsForm(Form):
    reason = Line()

    def __init__(self, data: Any, days: list[date]) -> None:
        super().__init__(data)
        nights = {day.toordinal(): short_date(day) for day in days[:MOST_MISSED_NIGHTS]}
        self.fields["nights"] = Ticks(nights, label="The nights that were missed")
        self.fields["nights"].required = True
        self.order_fields(["nights"])


class EventForm(Form):
    kind = forms.ChoiceField(
        label="What happened",
        choices={k: v for k, v in MembershipEvent.KINDS.items() if k != Happening.REMOVED},
    )
    day = Day(label="Date")
    reason = Line(required=False, help_text="Needed when you set someone's membership directly.")

    def clean(self) -> None:
        is_direct = self.cleaned_data.get("kind") in (
            Happening.ORIGINAL,
            Happening.SECONDARY,
            Happening.ENDED,
        )
        if is_direct and not self.cleaned_data.get("reason"):
            raise ValidationError({"reason": "Say why, since this takes the place of a vote."})
