"""The form and the fields that every page shares."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError

from clubsite.common.dates import RoughDate, read_date, read_rough_date
from clubsite.common.formatting import UNPRINTABLE, clean_lines, megabytes, tidy
from clubsite.common.refusal import Refusal

Value = TypeVar("Value")
NOTE_LENGTH = 2000
MOST_UPLOAD_BYTES = 1_000_000_000
NO_LONGER_LISTED = "Someone you chose is no longer on this list. Check it and save again."


def read_field(reader: Callable[[str], Value], text: str) -> Value:
    """What one of the shared readers makes of a field, with its refusal as the field's error."""
    try:
        return reader(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class LineField(forms.CharField):
    def __init__(self, *, max_length: int = 200, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(UNPRINTABLE.sub(" ", super().to_python(value) or ""))


class TextField(forms.CharField):
    def __init__(self, *, max_length: int = NOTE_LENGTH, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return clean_lines(super().to_python(value) or "")


class DayField(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **kwargs)

    def to_python(self, value: Any) -> date | None:
        text = str(value or "").strip()
        return read_field(read_date, text) if text else None


class RoughDateField(LineField):
    """A day, a month or a year, or nothing."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=40, required=False, **kwargs)

    def clean(self, value: Any) -> RoughDate | None:
        text = re.sub(r"(?i)^(?:about|around|circa|in|c\.|~) ?|\?$", "", super().clean(value))
        return read_field(read_rough_date, text) if text else None


class YearField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.NumberInput({"placeholder": "All"})
        super().__init__(min_value=1900, max_value=2999, widget=widget, **kwargs)


class UploadField(forms.FileField):
    """The page checks the size too, which spares sending a file that would be refused."""

    def __init__(self, most_bytes: int, advice: str, **kwargs: Any) -> None:
        self.most_bytes = most_bytes
        self.too_large = f"The file is over the limit of {megabytes(most_bytes)}. {advice}"
        limit = {"data-most-bytes": most_bytes, "data-too-large": self.too_large}
        super().__init__(widget=forms.FileInput(limit), **kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > self.most_bytes:
            raise ValidationError(self.too_large)


class PickField(forms.TypedChoiceField):
    """One row, by its number."""

    default_error_messages = {"invalid_choice": NO_LONGER_LISTED}

    def __init__(self, options: Mapping[int, str], blank: str | None = "Choose…", **kwargs: Any):
        choices: list[tuple[int | str, str]] = [("", blank)] if blank else []
        choices += options.items()
        super().__init__(choices=choices, coerce=int, empty_value=None, **kwargs)


class TicksField(forms.TypedMultipleChoiceField):
    """Several rows, by their numbers."""

    default_error_messages = {"invalid_choice": NO_LONGER_LISTED}

    def __init__(self, options: Mapping[int, str], **kwargs: Any) -> None:
        widget = forms.CheckboxSelectMultiple({"class": "ticks"})
        choices = list(options.items())
        super().__init__(choices=choices, coerce=int, widget=widget, required=False, **kwargs)
