"""Reading and printing the constitution."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.formatting import folded
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import edit_page, filters, posted, valid
from clubsite.common.web.submissions import done
from clubsite.common.writes import log
from constitution.display import documents
from constitution.engine import rule_specs
from constitution.forms import EditionForm, FixForm, FoundingTextForm
from constitution.models import Article
from constitution.queries.editions import Book
from constitution.queries.timeline import Timeline
from constitution.services import drafting, founding


def _asked_day(request: Request) -> date:
    return valid(EditionForm(request.GET))["on"] or request.club.today


@allow(Role.TABLE_PASS)
def edition(request: Request) -> HttpResponse:
    form, book = EditionForm(request.GET), Book.load()
    wanted = filters(form)
    day, words = wanted["on"] or request.club.today, folded(wanted["q"] or "").split()
    articles = [p for p in book.edition(day) if all(word in folded(p.whole) for word in words)]
    context = {"form": form, "day": day, "articles": articles, "is_adopted": book.is_adopted(day)}
    return render(request, "constitution/edition.html", context | wanted)


@allow(Role.TABLE_PASS)
def article(request: Request, slug: str) -> HttpResponse:
    found, book = get_object_or_404(Article, slug=slug), Book.load()
    day = _asked_day(request)
    printed = next((p for p in book.edition(day) if p.article == found), None)
    context = {"article": found, "printed": printed, "steps": book.history(found)[::-1], "day": day}
    return render(request, "constitution/article.html", context)


@allow(Role.TABLE_PASS)
def amendments(request: Request) -> HttpResponse:
    book = Book.load()
    steps = [step for found in Article.objects.order_by("number") for step in book.history(found)]
    dated = [step for step in steps if step.since > date.min or step.motion]
    newest_first = sorted(dated, key=lambda step: (step.since, step.when), reverse=True)
    return render(request, "constitution/amendments.html", {"steps": newest_first})


@allow(Role.TABLE_PASS)
def rulings(request: Request) -> HttpResponse:
    rules = Timeline().on(request.club.today)

    def line(text: str, switch: str = "") -> tuple[str, str]:
        return text, switch and rule_specs.TERMS[switch].words(getattr(rules, switch))

    topics = [
        (topic["topic"], topic["article"], [line(**point) for point in topic["points"]])
        for topic in founding.shipped("rulings")
    ]
    return render(request, "constitution/rulings.html", {"topics": topics})


@allow(Role.TABLE_PASS)
def founding_text(request: Request) -> HttpResponse:
    return render(request, "constitution/founding_text.html")


@allow(Role.SECRETARY)
def edit_founding_text(request: Request) -> HttpResponse:
    old = request.club.founding_text

    def save(data: dict[str, Any]) -> HttpResponse:
        # A browser cannot hand back the line breaks of an uploaded file, so those are no change.
        if data["founding_text"].splitlines() != old.splitlines():
            Club.objects.update(founding_text=data["founding_text"])
            log(request.visitor.name, "Entered the club's original wording.")
        return done(request, "The founding text is saved.", "founding_text")

    form = FoundingTextForm(posted(request), request.FILES or None, initial={"founding_text": old})
    return edit_page(request, form, save, title="The founding text", place="constitution")


@allow(Role.SECRETARY)
def fix_article(request: Request, slug: str) -> HttpResponse:
    found, today = get_object_or_404(Article, slug=slug), request.club.today
    current = Book.load().wording(today).get(found.number)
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
    return documents.constitution(_asked_day(request), request.club.today).response(request.club)


@allow(Role.TABLE_PASS)
def table_card_pdf(request: Request) -> HttpResponse:
    return documents.table_card(_asked_day(request)).response(request.club)


def founding_text_pdf(request: Request) -> HttpResponse:
    return documents.founding_text(request.club).response(request.club)
