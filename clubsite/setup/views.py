"""The first run."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from clubsite.accounts import services as accounts
from clubsite.accounts.sign_in import new_password_field, sign_in_as
from clubsite.common.models import Club
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, LineField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from clubsite.common.zones import time_zones
from clubsite.models import Link
from clubsite.setup.founding import found_club


class StartForm(Form):
    name = LineField(label="Your name", max_length=40, help_text="You will sign in with it.")
    password = new_password_field()
    time_zone = forms.ChoiceField(choices=time_zones, widget=forms.Select({"data-guess-zone": ""}))
    records = forms.ChoiceField(
        label="Start from",
        initial="founding",
        widget=forms.RadioSelect({"class": "options"}),
        choices={
            "founding": "The UNO Club's founding members, rules and votes",
            "blank": "A blank club: no people and no history, with stakes that you set next",
        },
    )


@allow(Role.ANYONE)
def set_up(request: Request, token: str) -> HttpResponse:
    accounts.find_link(Link.Purpose.SET_UP, token)
    return _start(request, token)


@allow(Role.SECRETARY)
def start(request: Request) -> HttpResponse:
    """For a secretary made by `createsuperuser` before there was a club."""
    return redirect("games:tonight") if request.club.is_founded else _start(request, "")


def _start(request: Request, token: str) -> HttpResponse:
    initial = {"time_zone": request.club.time_zone}
    form = StartForm(posted(request), initial=initial)
    if not token:
        del form.fields["name"], form.fields["password"]
    if request.club.is_founded:
        del form.fields["records"]

    def save(data: dict[str, Any]) -> HttpResponse:
        who = data.get("name", request.visitor.name)
        if "records" in data:
            found_club(who, is_blank=data["records"] == "blank")
        Club.objects.update(time_zone=data["time_zone"])
        if token:
            user = accounts.invite(who, who, is_secretary=True)
            accounts.set_password(Link.Purpose.SET_UP, token, user, data["password"])
            sign_in_as(request, user)
        return done(request, "The club is set up, with you as its secretary.", "members:roll_call")

    return form_page(request, form, save, "clubsite/start.html", token=token)
