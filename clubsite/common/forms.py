"""Fields and the page flow that every form shares."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from clubsite.common.access import Request
from clubsite.common.refusal import Refusal
from clubsite.common.words import tidy

REFUSED = 422
NOTE_LENGTH = 2000
# Characters that XML, and so a spreadsheet or a chart, cannot hold.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")


def clean_lines(text: str) -> str:
    return UNPRINTABLE.sub(" ", "\n".join(text.splitlines())).strip()


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class Line(forms.CharField):
    def __init__(self, *, max_length: int = 200, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(UNPRINTABLE.sub(" ", super().to_python(value) or ""))


class Text(forms.CharField):
    def __init__(self, *, max_length: int = NOTE_LENGTH, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return clean_lines(super().to_python(value) or "")


class Day(forms.DateField):
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 1, 1))]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **kwargs)


class Pick(forms.TypedChoiceField):
    """One row, by its number."""

    def __init__(self, options: Mapping[int, str], blank: str | None = "Choose…", **kwargs: Any):
        choices: list[tuple[int | str, str]] = [("", blank)] if blank else []
        choices += options.items()
        super().__init__(choices=choices, coerce=int, empty_value=None, **kwargs)


class Ticks(forms.TypedMultipleChoiceField):
    """Several rows, by their numbers."""

    def __init__(self, options: Mapping[int, str], **kwargs: Any) -> None:
        widget = forms.CheckboxSelectMultiple({"class": "ticks"})
        choices = list(options.items())
        super().__init__(choices=choices, coerce=int, widget=widget, required=False, **kwargs)


def posted(request: Request) -> Any:
    """The data to bind a form to: None unless the form was sent, even if it was sent empty."""
    return request.POST if request.method == "POST" else None


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """A form's values, for one that has no page of its own to show errors on."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        label = f"{form[name].label}: " if name in form.fields else ""
        raise Refusal(f"{label}{errors[0]}")
    return form.cleaned_data


def filters(form: forms.BaseForm) -> dict[str, Any]:
    """The usable values of a filter form. The rest show their errors and filter nothing."""
    form.is_valid()
    return {name: form.cleaned_data.get(name) for name in form.fields}


def form_page(
    request: Request,
    form: forms.BaseForm,
    save: Callable[[dict[str, Any]], str | HttpResponse],
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or save it and go where `save` says. A refusal keeps what was typed."""
    if form.is_valid():
        try:
            result = save(form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        else:
            return redirect(result) if isinstance(result, str) else result
    status = REFUSED if form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)
