"""Drafting a motion: its page, its preview, and filing it."""

from copy import copy
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clubsite.common.refusal import Refusal
from clubsite.common.web import doubts, staleness
from clubsite.common.web.access import Request
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from constitution.engine.differences import differences
from constitution.engine.outline import TITLE_LENGTH
from constitution.engine.rules import RULE_SPECS
from constitution.models import Article, Motion
from constitution.queries.editions import Constitution
from constitution.services import drafting
from constitution.views.motion_form import PROPOSABLE, MotionForm
from constitution.views.rule_fields import MOTION_CHANGED
from members.engine.standing import EventKind
from members.models import Person
from members.queries.directory import Directory
from members.queries.nights import tonight
from members.queries.standings import standings_on
from members.services.people import check_span, record_event

Kind = Motion.Kind
_PROPOSAL = (
    *("kind", "question", "title", "body", "rule_values", "differs_from_box", "drafted_against"),
    *("subject_id", "first_day", "last_day", "proposer_id", "is_written_in", "reasons"),
)


def new_motion(request: Request, kind: str = Kind.RULES, slug: str = "") -> HttpResponse:
    about_an_article = kind in drafting.ON_AN_ARTICLE
    if kind not in PROPOSABLE or (slug and not about_an_article):
        raise Http404
    motion, constitution = Motion(kind=kind), Constitution.load()
    kinds = dict(PROPOSABLE)
    if constitution.charter.is_text_in_use:
        del kinds[Kind.ADOPT]
    if (subject := request.GET.get("subject", "")).isdecimal():
        motion.subject = Person.objects.filter(id=subject[:12]).first()
    if (key := request.GET.get("rule", "")) in RULE_SPECS:
        motion.rule_values = {key: getattr(constitution.timeline.at(drafting.NOW), key)}
    if about_an_article and not slug:
        sections = [section for section in constitution.sections(drafting.NOW) if section.text]
        context = {"sections": sections, "kind": kind, "title": PROPOSABLE[kind]}
        return render(request, "constitution/pick_article.html", context)
    if about_an_article:
        motion.article = get_object_or_404(Article, slug=slug)
        _start_from_present_wording(motion, constitution)
    return _draft_page(request, motion, constitution, kinds=kinds)


def edit_motion(request: Request, number: int) -> HttpResponse:
    motion = get_object_or_404(Motion, id=number)
    if request.method == "GET":
        drafting.require_waiting(motion)
    return _redraft(request, motion)


def bring_again(request: Request, number: int) -> HttpResponse:
    old = get_object_or_404(Motion, id=number)
    if not old.can_be_brought_again:
        return redirect(old)
    motion = Motion(**{name: getattr(old, name) for name in _PROPOSAL})
    if old.kind in drafting.ON_AN_ARTICLE:
        motion.article = old.article
    elif old.kind == Kind.POLICY and not old.title:
        # One of the founding records, which have a question and no wording.
        motion.kind = Kind.RULES if old.rule_values else Kind.POLICY
        if not old.rule_values:
            motion.title, motion.body = old.question[:TITLE_LENGTH], f"{old.question}."
    return _redraft(request, motion)


def _redraft(request: Request, motion: Motion) -> HttpResponse:
    constitution, context = Constitution.load(), dict[str, Any]()
    if drafting.is_outdated(motion, constitution):
        now = drafting.present_wording(motion, constitution)
        context = {"meanwhile": differences(motion.drafted_against, now), "proposed": motion.body}
        # Starting from today's wording is what keeps this motion from erasing the one before it.
        _start_from_present_wording(motion, constitution)
    return _draft_page(request, motion, constitution, **context)


def _start_from_present_wording(motion: Motion, constitution: Constitution) -> None:
    assert motion.article is not None
    section = drafting.in_force(constitution, motion.article)
    motion.title, motion.body = section.title, section.text.strip() * (motion.kind == Kind.REWORD)


def _draft_page(
    request: Request, motion: Motion, constitution: Constitution, **context: Any
) -> HttpResponse:
    """The form, then a preview that stores nothing, then filing."""
    if motion.article and motion.kind == Kind.REPEAL:
        try:
            drafting.repealed_rules(constitution, motion.article)
        except Refusal as refusal:
            shown = {"motion": motion, "refusal": refusal}
            return render(request, "constitution/cannot_repeal.html", shown)
    form = MotionForm(posted(request), copy(motion), constitution, Directory())
    rests_on = {
        MOTION_CHANGED: motion.content if motion.id else "",
        "The article has changed since this page was opened.": drafting.present_wording(
            motion, constitution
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
        elif earlier and choice not in ("another", "old"):
            choice = None
        doubts.query(request, doubts.far_off(request, draft.first_day, draft.last_day))
        if choice:
            return _file(request, draft, data, is_old_vote=choice == "old")
        shown |= _preview(draft, constitution, request) | {"earlier": None if draft.id else earlier}
        return render(request, "constitution/preview.html", shown)

    return form_page(request, form, save, "constitution/draft.html", rests_on=rests_on, **context)


def _preview(draft: Motion, constitution: Constitution, request: Request) -> dict[str, Any]:
    """What cannot be put to the table today may still be an old vote."""
    check_span(draft.first_day, draft.last_day)
    try:
        drafting.check_for_the_table(draft, constitution, request.club.today)
    except Refusal as refusal:
        return {"motion": draft, "obstacle": refusal}
    return {"motion": draft, "changes": drafting.changes(draft, constitution, request.club.today)}


def _file(request: Request, draft: Motion, data: dict[str, Any], is_old_vote: bool) -> HttpResponse:
    who, today = request.visitor.name, request.club.today
    has_asked = data.get("has_asked") and not is_old_vote
    if has_asked and not standings_on(today, Directory())[data["subject"]].has_asked:
        night = tonight(today)
        record_event(who, data["subject"], EventKind.ASKED, night.date if night else today, "")
    said = "The motion is changed." if draft.id else "The motion is filed, and waits for a vote."
    filed = drafting.propose(who, draft, today, is_old_vote=is_old_vote)
    subject = f"motion-{filed.id}"
    if is_old_vote:
        tally = reverse("constitution:old_vote", args=[filed.id])
        return done(
            request, "The motion is filed. Now say how the vote went.", tally, subject=subject
        )
    return done(request, said, filed, subject=subject)


def _filed_by_this_form(request: Request) -> Motion | None:
    waiting = Motion.objects.filter(state=Motion.State.WAITING)
    return waiting.filter(id=request.submission.last_made()).first()
