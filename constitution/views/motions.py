"""Listing, drafting and recording motions. The vote itself is in `games`, which it can affect."""

from datetime import date
from typing import Any

import django_tables2 as tables
from django import forms
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from clubsite.common.formatting import folded
from clubsite.common.web import doubts, staleness
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import Form, Line, filters, form_page, posted
from clubsite.common.web.submissions import done, undo_by
from clubsite.common.web.tables import Table, link, list_page
from constitution.forms import MotionForm, OldVoteForm, ReadingForm, ReasonForm, picked_value
from constitution.models import Article, Motion, Precision
from constitution.queries import text
from constitution.queries.editions import Book
from constitution.queries.timeline import Timeline
from constitution.services import drafting, voting
from members.engine.standing import Happening
from members.models import Person
from members.queries.directory import Directory
from members.queries.nights import tonight
from members.queries.standings import standings_on
from members.services.people import record_event

Kind = Motion.Kind
MOTION_CHANGED = "The motion has changed since this page was opened. Read it again."
PROPOSABLE = {kind.value: kind.label for kind in Kind if kind != Kind.READING}


class MotionTable(Table):
    question = tables.Column(order_by="sort_question")
    when = tables.Column("Date", order_by=("decided_on", "sequence"))
    state = tables.Column("Outcome", accessor="get_state_display", order_by="state")
    tally = tables.Column("Yea–nay", orderable=False)
    proposed_by = tables.Column(order_by="sort_proposer")

    def render_question(self, record: Motion) -> str:
        return link(record.get_absolute_url(), record.question)

    def value_question(self, value: str) -> str:
        return value


class MotionFilter(Form):
    q = Line(label="Search", required=False)
    state = forms.ChoiceField(
        label="Outcome", choices=[("", "Any"), *Motion.State.choices], required=False
    )


def motions(request: Request) -> HttpResponseBase:
    form = MotionFilter(request.GET)
    wanted = filters(form)
    everything = list(Motion.objects.all())
    shown = [
        motion
        for motion in sorted(everything, key=lambda m: (m.decided_on or date.min, m.id))[::-1]
        if wanted["state"] in ("", None, motion.state)
        and folded(wanted["q"] or "") in folded(motion.question)
    ]
    waiting = [motion for motion in everything if motion.state == Motion.State.WAITING]
    template = "constitution/motions.html"
    return list_page(request, MotionTable(shown), "motions", template, form=form, waiting=waiting)


def new_motion(request: Request, kind: str = Kind.RULES, slug: str = "") -> HttpResponse:
    about_an_article = kind in (Kind.REWORD, Kind.REPEAL)
    if kind not in PROPOSABLE or (slug and not about_an_article):
        raise Http404
    motion, book, today = Motion(kind=kind), Book.load(), request.club.today
    if (subject := request.GET.get("subject", "")).isdecimal():
        motion.subject = Person.objects.filter(id=subject[:12]).first()
    if about_an_article:
        if not slug:
            context = {"articles": book.edition(today), "kind": kind, "title": PROPOSABLE[kind]}
            return render(request, "constitution/pick_article.html", context)
        motion.article = get_object_or_404(Article, slug=slug)
        current = book.wording(today).get(motion.article.number)
        if current is None:
            raise Http404
        motion.title, motion.body = current.title, current.body * (kind == Kind.REWORD)
    return _draft_page(request, motion, book, kinds=PROPOSABLE)


def edit_motion(request: Request, number: int) -> HttpResponse:
    motion, book, today = get_object_or_404(Motion, id=number), Book.load(), request.club.today
    if request.method == "GET":
        drafting.require_waiting(motion)
    if not drafting.is_outdated(motion, book, today):
        return _draft_page(request, motion, book)
    now = drafting.touched_text(motion, book, today)
    context = {"meanwhile": text.differences(motion.drafted_against, now), "proposed": motion.body}
    # Starting from today's wording is what keeps this motion from erasing the one before it.
    if motion.article and (current := book.wording(today).get(motion.article.number)):
        motion.title, motion.body = current.title, current.body * (motion.kind == Kind.REWORD)
    return _draft_page(request, motion, book, **context)


def _draft_page(request: Request, motion: Motion, book: Book, **context: Any) -> HttpResponse:
    """The form, then a preview that stores nothing, then filing."""
    who, today, people = request.visitor.name, request.club.today, Directory()
    form = MotionForm(posted(request), motion, book.timeline.on(today), people)
    rests_on = {
        MOTION_CHANGED: motion.content if motion.id else "",
        "The article has changed since this page was opened.": drafting.touched_text(
            Motion(article=motion.article), book, today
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
            drafting.check_draft(draft, book, today)
            shown |= {"changes": drafting.changes(draft, book, today), "motion": draft}
            shown["earlier"] = None if draft.id else earlier
            return render(request, "constitution/preview.html", shown)
        if data.get("has_asked") and not standings_on(today, people)[data["subject"]].has_asked:
            night = tonight(today)
            record_event(who, data["subject"], Happening.ASKED, night.date if night else today, "")
        said = (
            "The motion is changed." if draft.id else "The motion is filed, and waits for a vote."
        )
        filed = drafting.propose(who, draft, today)
        return done(request, said, filed, subject=f"motion-{filed.id}")

    return form_page(request, form, save, "constitution/draft.html", rests_on=rests_on, **context)


def _filed_by_this_form(request: Request) -> Motion | None:
    waiting = Motion.objects.filter(state=Motion.State.WAITING)
    return waiting.filter(id=request.submission.last_made()).first()


@require_POST
def withdraw(request: Request, number: int) -> HttpResponse:
    motion, who = get_object_or_404(Motion, id=number), request.visitor.name
    subject = f"motion-{motion.id}"
    if "undo" in request.POST:
        return done(request, drafting.undo_withdrawal(who, motion), motion, subject=subject)
    return done(
        request,
        drafting.withdraw(who, motion),
        motion,
        undo=undo_by(request.path, undo=1),
        subject=subject,
    )


def old_vote(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)

    def save(data: dict[str, Any]) -> HttpResponse:
        motion.decided_on, motion.precision = data["when"] or (None, Precision.DAY)
        motion.yeas, motion.nays, motion.note = data["yeas"], data["nays"], data["note"]
        has_passed = data["outcome"] == "passed"
        voting.record_old_vote(request.visitor.name, motion, has_passed, request.club.today)
        return done(request, f"The old vote is on record: {motion.when}.", motion)

    form = OldVoteForm(posted(request))
    return form_page(
        request,
        form,
        save,
        rests_on={MOTION_CHANGED: motion.content},
        title="An old vote",
        intro=motion.question,
        place="constitution",
    )


@allow(Role.SECRETARY)
def void(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)

    def save(data: dict[str, Any]) -> HttpResponse:
        voting.void(request.visitor.name, motion, data["reason"])
        return done(request, "The vote is voided.", motion)

    return form_page(
        request,
        ReasonForm(posted(request)),
        save,
        title="Void a vote",
        intro=f"“{motion.question}” stays on record. Games already played keep their rules.",
        button="Void the vote",
        place="constitution",
    )


@allow(Role.SECRETARY)
def reading(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        key, value = picked_value(data["rule"], data["value"], "value")
        motion = voting.record_reading(request.visitor.name, key, value, data["reason"])
        return done(request, "The reading is on record.", f"{motion.get_absolute_url()}apply/")

    return form_page(
        request,
        ReadingForm(posted(request), Timeline().on(date.min)),
        save,
        title="We never played it that way",
        intro="Correct one of the four switches for all dates. Next you see what it would do to "
        "the games on record, and choose whether to apply it to them.",
        place="constitution",
    )
