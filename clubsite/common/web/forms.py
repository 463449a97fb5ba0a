"""The page flow that every form shares."""

import re
from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.text import Truncator

from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request
from clubsite.common.web.doubts import Doubt
from clubsite.common.web.fields import Form
from clubsite.common.writes import writing

REFUSED = 422
NOTHING: staleness.Facts = MappingProxyType({})


def posted(request: Request) -> Any:
    """The data to bind a form to: None unless the form was sent, even if it was sent empty."""
    return request.POST if request.method == "POST" else None


def number_in(data: QueryDict, name: str) -> int | None:
    """A whole number from a button or a hidden field."""
    text = data.get(name, "")
    if text and not re.fullmatch("[0-9]{1,12}", text):
        raise Refusal("The page sent something it should not have. Reload it and try again.")
    return int(text) if text else None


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
    save: Callable[[dict[str, Any]], HttpResponse],
    template: str = "common/form.html",
    *,
    rests_on: staleness.Facts = NOTHING,
    **context: Any,
) -> HttpResponse:
    """Show a form, or answer with what `save` gives. A refusal keeps what was typed."""
    request.holds_typing = True
    if form.is_bound and (sentences := staleness.changed_by_others(request, rests_on)):
        form.add_error(None, " ".join(["Not saved.", *sentences]))
    if form.is_valid():
        try:
            with writing():
                response = save(form.cleaned_data)
        except Doubt as doubt:
            context["doubt"] = doubt
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        else:
            if rests_on:
                request.submission.forget_earlier()
            return response
    context |= {"form": form, "seen": staleness.seen(rests_on)}
    return render(
        request, template, context, status=REFUSED if form.errors or "doubt" in context else 200
    )


def edit_page(
    request: Request,
    form: forms.BaseForm,
    save: Callable[[dict[str, Any]], HttpResponse],
    template: str = "common/form.html",
    **context: Any,
) -> HttpResponse:
    """A form over stored values, which rests on each of them."""
    sentences = {name: _now_reads(form[name]) for name in form.initial}
    facts = {sentence: form.initial[name] for name, sentence in sentences.items()}
    if form.is_bound and (changed := staleness.changed_by_others(request, facts)):
        typed, data = filters(form), request.POST.copy()
        # A field that was left alone takes the other phone's value, or saving would undo that.
        for name, sentence in sentences.items():
            if changed.get(sentence) == staleness.digest(typed[name]):
                data[name] = "" if form.initial[name] is None else str(form.initial[name])
        form.data = data
        form.full_clean()
    return form_page(request, form, save, template, rests_on=facts, **context)


def _now_reads(field: forms.BoundField) -> str:
    value = field.initial
    words = dict(getattr(field.field, "choices", ())).get(value, value)
    if isinstance(value, bool):
        words = "ticked" if value else "not ticked"
    now = Truncator(words or "blank").chars(200)
    return f"“{field.label}” was changed while this page was open, to: {now}."


def question_page(
    request: Request,
    act: Callable[[], HttpResponse],
    *,
    title: str,
    consequences: Sequence[str],
    button: str,
    back: str,
    **context: Any,
) -> HttpResponse:
    """Ask before doing something, and again if what it would do has changed meanwhile."""
    return form_page(
        request,
        Form(posted(request)),
        lambda _: act(),
        "common/question.html",
        rests_on={"Things have changed. Read this again first.": consequences},
        **{"title": title, "consequences": consequences, "button": button, "back": back, **context},
    )
