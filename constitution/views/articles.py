"""Reading and printing the constitution."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from clubsite.common.formatting import long_date
from clubsite.common.models import Club
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import DayField, Form, LineField
from clubsite.common.web.forms import edit_page, filters, posted, valid
from clubsite.common.web.submissions import done, undo_by
from constitution.display import documents
from constitution.engine.topics import TOPICS
from constitution.models import Article
from constitution.queries.editions import Constitution, find_section
from constitution.queries.history import all_amendments, history
from constitution.queries.searching import answers
from constitution.services import drafting
from constitution.views.rule_fields import title_field, wording_field

SEARCH_BOX = {
    "type": "search",
    "placeholder": "Ask, or type a word",
    "aria-label": "Search the rules",
}


class FixForm(Form):
    title = title_field()
    body = wording_field()
    why = LineField(label="What this fixes")


class SearchForm(Form):
    q = LineField(label="Search", required=False, widget=forms.TextInput(SEARCH_BOX))


class EditionForm(SearchForm):
    on = DayField(label="As of", required=False)
    on.widget.attrs["aria-label"] = "As of"


def _asked_day(request: Request) -> date:
    return valid(EditionForm(request.GET))["on"] or request.club.today


def _dated(request: Request, day: date) -> dict[str, Any]:
    is_today = day == request.club.today
    return {
        "day": day,
        "is_today": is_today,
        "as_played": "As played today" if is_today else "As played that day",
        "dated": "" if is_today else f"?on={day.isoformat()}",
    }


@allow(Role.TABLE_PASS)
def edition(request: Request) -> HttpResponse:
    form, constitution = EditionForm(request.GET), Constitution.load()
    wanted, charter = filters(form), constitution.charter
    day, question = wanted["on"] or request.club.today, wanted["q"]
    sections = constitution.edition(day)
    is_theirs = charter.has_own_text_on(day) or constitution.is_adopted(day)
    context = {
        "form": form,
        "question": question,
        "sections": answers(question, sections) if question else sections,
        "subheading": f"{'As' if is_theirs else 'A restatement, as'} of {long_date(day)}",
    }
    if request.visitor.is_secretary and not charter.is_text_in_use and not question:
        context["has_unused_text"] = Club.objects.exclude(founding_text="").exists()
    return render(request, "constitution/edition.html", context | _dated(request, day))


@allow(Role.TABLE_PASS)
def article(request: Request, slug: str) -> HttpResponse:
    constitution, day = Constitution.load(), _asked_day(request)
    section = find_section(constitution.edition(day), slug)
    home = TOPICS[slug].article if slug in TOPICS else slug
    found = section.article if section else get_object_or_404(Article, slug=home)
    steps = history(constitution, found)[::-1]
    context = {
        "article": found,
        "section": section,
        "name": section.name if section else steps[0].section.name if steps else "Not in force",
        "is_unstated": not section and slug in TOPICS and constitution.charter.has_own_text_on(day),
        "can_be_changed": section and section.text and day == request.club.today,
        "ruling": next(
            (TOPICS[topic].article for topic in (slug, *found.topics) if topic in TOPICS), ""
        ),
        "steps": steps,
    }
    return render(request, "constitution/article.html", context | _dated(request, day))


@allow(Role.TABLE_PASS)
def amendments(request: Request) -> HttpResponse:
    return render(
        request, "constitution/amendments.html", {"steps": all_amendments(Constitution.load())}
    )


@allow(Role.SECRETARY)
def fix_article(request: Request, slug: str) -> HttpResponse:
    found, today = get_object_or_404(Article, slug=slug), request.club.today
    current = drafting.in_force(Constitution.load(), found)

    def save(data: dict[str, Any]) -> HttpResponse:
        drafting.fix_wording(request.visitor.name, found, today=today, **data)
        return done(request, "The wording is saved.", found)

    return edit_page(
        request,
        FixForm(posted(request), initial={"title": current.title, "body": current.text.strip()}),
        save,
        title="Editorial fix",
        intro="For spelling and clarity. It is logged, and can change no rule value.",
        place="constitution",
    )


@require_POST
def put_on_card(request: Request, slug: str) -> HttpResponse:
    found, is_on = get_object_or_404(Article, slug=slug), request.POST.get("on") == "yes"
    return done(
        request,
        drafting.put_on_card(request.visitor.name, found, is_on),
        found,
        undo=undo_by(request.path, on="no" if is_on else "yes"),
        subject=f"card-{found.id}",
    )


def constitution_pdf(request: Request) -> HttpResponse:
    return documents.constitution_book(_asked_day(request), request.club.today).response(
        request.club
    )


@allow(Role.TABLE_PASS)
def table_card_pdf(request: Request) -> HttpResponse:
    return documents.table_card(_asked_day(request)).response(request.club)
