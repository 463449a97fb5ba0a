"""The secretary's list of accounts."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clubsite.accounts import services as accounts
from clubsite.common.formatting import folded
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, LineField
from clubsite.common.web.forms import form_page, posted, question_page
from clubsite.common.web.qr import qr_code
from clubsite.common.web.submissions import done
from clubsite.common.writes import log
from clubsite.models import Link

_SWITCHES = {
    "switch-on": ("is_active", True),
    "switch-off": ("is_active", False),
    "promote": ("is_superuser", True),
    "demote": ("is_superuser", False),
}


class InviteForm(Form):
    name = LineField(label="Invite someone by name", max_length=40)


def _describe(user: User) -> str:
    role = "Secretary" if user.is_superuser else "Member"
    if not user.is_active:
        return f"{role} · switched off"
    return role if user.has_usable_password() else f"{role} · no password yet"


def _make_link(request: Request, user: User) -> HttpResponse:
    accounts.end_access(user, but_session=request.session.session_key)
    accounts.make_link(Link.Purpose.PASSWORD, user)
    said = log(request.visitor.name, f"Made a password link for {user.username}.")
    return done(request, said, reverse("accounts:account_link", args=[user.id]))


@allow(Role.SECRETARY)
def account_link(request: Request, number: int) -> HttpResponse:
    user = get_object_or_404(User, id=number)
    link = accounts.unused_link(user)
    if link is None:
        raise Refusal(f"The link for {user.username} has been used or has expired.")
    path = accounts.path_of(link)
    url = f"{settings.ROOM_URL}{path}" if settings.ROOM_URL else request.build_absolute_uri(path)
    context = {"account": user, "url": url, "code": qr_code(url), "expires_at": link.expires_at}
    return render(request, "clubsite/link.html", context)


@allow(Role.SECRETARY)
def account_list(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        return _make_link(request, accounts.invite(request.visitor.name, data["name"]))

    by_name = sorted(User.objects.all(), key=lambda user: folded(user.username))
    users = [(user, _describe(user), accounts.unused_link(user)) for user in by_name]
    return form_page(
        request, InviteForm(posted(request)), save, "clubsite/accounts.html", accounts=users
    )


@allow(Role.SECRETARY)
def change_account(request: Request, number: int) -> HttpResponse:
    user = get_object_or_404(User, id=number)
    action = request.POST.get("action") or request.GET.get("action")
    if action == "reset" and request.method == "POST":
        return _make_link(request, user)
    if action not in _SWITCHES:
        return redirect("accounts:accounts")

    def switch() -> HttpResponse:
        said = accounts.change_account(request.visitor.name, user, *_SWITCHES[action])
        return done(
            request,
            said,
            "games:tonight" if user == request.user else "accounts:accounts",
            subject=f"account-{user.id}",
        )

    if user != request.user:
        return switch() if request.method == "POST" else redirect("accounts:accounts")
    return question_page(
        request,
        switch,
        title="Change your own account?",
        consequences=["You will no longer be a secretary here. Only another one can undo that."],
        button="Switch my account off" if action == "switch-off" else "Make me a member",
        back=reverse("accounts:accounts"),
        place="members",
    )
