"""The list of motions, and withdrawing one."""

import django_filters
import django_tables2 as tables
from django.db.models import F, QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from clubsite.common.formatting import folded
from clubsite.common.web.access import Request
from clubsite.common.web.filtering import ListFilter, WordsFilter
from clubsite.common.web.submissions import done, undo_by
from clubsite.common.web.tables import list_page
from constitution.models import Motion
from constitution.services import drafting


class MotionTable(tables.Table):
    question = tables.Column(order_by="sort_question", linkify=True)
    when = tables.Column("Date", order_by=("decided_on", "sequence"))
    state = tables.Column("Outcome", accessor="get_state_display", order_by="state")
    tally = tables.Column("Yea–nay", orderable=False)
    proposed_by = tables.Column(order_by="sort_proposer")


class MotionFilter(ListFilter):
    q = WordsFilter(label="Search", method="by_words")
    state = django_filters.ChoiceFilter(
        label="Outcome", empty_label="Any", choices=Motion.State.choices
    )

    def by_words(self, found: QuerySet[Motion], _: str, words: str) -> QuerySet[Motion]:
        questions = found.values_list("id", "question")
        return found.filter(
            id__in=[key for key, text in questions if folded(words) in folded(text)]
        )


def motions(request: Request) -> HttpResponseBase:
    newest_first = Motion.objects.order_by(F("decided_on").desc(nulls_last=True), "-id")
    found = MotionFilter(request.GET, newest_first)
    return list_page(
        request,
        # A list, because names sort without their case and accents.
        MotionTable(list(found.qs)),
        "motions",
        "constitution/motions.html",
        form=found.form,
        waiting=Motion.objects.filter(state=Motion.State.WAITING).order_by("id"),
    )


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
