"""Striking something from a person's record, after asking."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import question_page
from clubsite.common.web.submissions import done
from members.display import striking
from members.models import Couple, Excuse, MembershipEvent, Person
from members.services import people


def _ask_to_strike(
    request: Request, person: Person, consequences: list[str], strike: Callable[[str], str]
) -> HttpResponse:
    return question_page(
        request,
        lambda: done(request, strike(request.visitor.name), person),
        title="Strike this from the record?",
        consequences=consequences,
        button="Strike it",
        back=person.get_absolute_url(),
        place="members",
    )


def withdraw_excuse(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(Excuse, id=number)
    strike = partial(people.withdraw_excuse, granted=found)
    return _ask_to_strike(request, found.person, striking.consequences(found), strike)


@allow(Role.SECRETARY)
def withdraw_event(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(MembershipEvent, id=number)
    strike = partial(people.withdraw_event, event=found)
    return _ask_to_strike(request, found.person, striking.consequences(found), strike)


@allow(Role.SECRETARY)
def remove_couple(request: Request, number: int) -> HttpResponse:
    found = get_object_or_404(Couple, id=number)
    words = f"{found.person.name} and {found.partner.name} would no longer be seated apart."
    return _ask_to_strike(
        request, found.person, [words], partial(people.remove_couple, couple=found)
    )
