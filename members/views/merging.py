"""Merging two records of one person, and separating them."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done, undo_by
from members.models import Person
from members.services import merging
from members.views.person import OtherPersonForm, others_than


@allow(Role.SECRETARY)
def merge(request: Request, number: int) -> HttpResponse:
    person = get_object_or_404(Person, id=number)

    def save(data: dict[str, Any]) -> HttpResponse:
        said = merging.merge(request.visitor.name, person, data["other"])
        undo = undo_by(reverse("members:unmerge", args=[person.id]))
        return done(
            request, said, Person(id=data["other"]), undo=undo, subject=f"merge-{person.id}"
        )

    return form_page(
        request,
        OtherPersonForm(posted(request), others_than(person), "Is the same person as"),
        save,
        title=f"Merge {person.name}",
        intro="The nights and money of both will show under the other name. It can be taken back.",
        button="Merge",
        place="members",
    )


@allow(Role.SECRETARY)
@require_POST
def unmerge(request: Request, number: int) -> HttpResponse:
    person = get_object_or_404(Person, id=number)
    undo = undo_by(reverse("members:merge", args=[person.id]), other=person.merged_into_id)
    return done(
        request,
        merging.unmerge(request.visitor.name, person),
        person,
        undo=undo,
        subject=f"merge-{person.id}",
    )
