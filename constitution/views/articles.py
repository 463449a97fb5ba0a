"""Reading and printing the constitution."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.formatting import folded, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import DayField, Form, LineField, TextField
from clubsite.common.web.forms import edit_page, filters, posted, valid
from clubsite.common.web.submissions import done
from constitution.display import documents
from constitution.engine.rules import RULE_SPECS
from constitution.models import Article
from constitution.queries.editions import Constitution
from constitution.queries.timeline import Timeline
from constitution.services import drafting, founding
from constitution.views.rule_fields import ARTICLE_LENGTH, SLOT_HELP


class FixForm(Form):
    title = LineField(max_length=80)
    body = TextField(label="Wording", max_length=ARTICLE_LENGTH, rows=12, help_text=SLOT_HELP)
    why = LineField(label="What this fixes")


class EditionForm(Form):
    q = LineField(label="Search", required=False, widget=forms.TextInput({"type": "search"}))
    on = DayField(label="As of", required=False)


def _asked_day(request: Request) -> date:
    return valid(EditionForm(request.GET))["on"] or request.club.today


@allow(Role.TABLE_PASS)
def edition(request: Request) -> HttpResponse:
    form, constitution = EditionForm(request.GET), Constitution.load()
    wanted = filters(form)
    day, words = wanted["on"] or request.club.today, folded(wanted["q"] or "").split()
    articles = [
        p for p in constitution.edition(day) if all(word in folded(p.whole) for word in words)
    ]
    standing = "As" if constitution.is_adopted(day) else "A restatement, as"
    context = {
        "form": form,
        "day": day,
        "articles": articles,
        "subheading": f"{standing} of {long_date(day)}",
    }
    return render(request, "constitution/edition.html", context | wanted)


@allow(Role.TABLE_PASS)
def article(request: Request, slug: str) -> HttpResponse:
    found, constitution = get_object_or_404(Article, slug=slug), Constitution.load()
    day = _asked_day(request)
    rendered = next((p for p in constitution.edition(day) if p.article == found), None)
    context = {
        "article": found,
        "rendered": rendered,
        "steps": constitution.history(found)[::-1],
        "day": day,
    }
    return render(request, "constitution/article.html", context)


@allow(Role.TABLE_PASS)
def amendments(request: Request) -> HttpResponse:
    constitution = Constitution.load()
    steps = [
        step for found in Article.objects.order_by("number") for step in constitution.history(found)
    ]
    dated = [step for step in steps if step.since > date.min or step.motion]
    newest_first = sorted(dated, key=lambda step: (step.since, step.when), reverse=True)
    return render(request, "constitution/amendments.html", {"steps": newest_first})


@allow(Role.TABLE_PASS)
def rulings(request: Request) -> HttpResponse:
    rules = Timeline().on(request.club.today)

    def line(text: str, switch: str = "") -> tuple[str, str]:
        return text, switch and RULE_SPECS[switch].words(getattr(rules, switch))

    topics = [
        (topic["topic"], topic["article"], [line(**point) for point in topic["points"]])
        for topic in founding.shipped("rulings")
    ]
    return render(request, "constitution/rulings.html", {"topics": topics})


@allow(Role.SECRETARY)
def fix_article(request: Request, slug: str) -> HttpResponse:
    found, today = get_object_or_404(Article, slug=slug), request.club.today
    current = Constitution.load().wording(today).get(found.number)
    if current is None:
        raise Refusal("This article is not in force.")

    def save(data: dict[str, Any]) -> HttpResponse:
        drafting.fix_wording(request.visitor.name, found, today=today, **data)
        return done(request, "The wording is saved.", found)

    return edit_page(
        request,
        FixForm(posted(request), initial={"title": current.title, "body": current.body}),
        save,
        title="Editorial fix",
        intro="For spelling and clarity. It is logged, and can change no rule value.",
        place="constitution",
    )


def constitution_pdf(request: Request) -> HttpResponse:
    return documents.constitution_book(_asked_day(request), request.club.today).response(
        request.club
    )


@allow(Role.TABLE_PASS)
def table_card_pdf(request: Request) -> HttpResponse:
    return documents.table_card(_asked_day(request)).response(request.club)
