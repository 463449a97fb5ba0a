"""The first run, signing in, and accounts."""

from typing import Any

from axes.helpers import get_client_ip_address
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.contrib.auth.views import LoginView, LogoutView
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clubsite.accounts import services
from clubsite.common.formatting import folded
from clubsite.common.models import Club
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.forms import form_page, posted, question_page
from clubsite.common.web.qr import qr_code
from clubsite.common.web.submissions import changes_no_records, done
from clubsite.common.writes import log
from clubsite.models import Link
from clubsite.setup.founding import found_club
from clubsite.views.forms import InviteForm, PasswordForm, SignInForm, StartForm

sign_in = allow(Role.ANYONE)(
    changes_no_records(
        LoginView.as_view(template_name="site/sign_in.html", authentication_form=SignInForm)
    )
)
sign_out = allow(Role.ANYONE)(changes_no_records(LogoutView.as_view()))
_SWITCHES = {
    "switch-on": ("is_active", True),
    "switch-off": ("is_active", False),
    "promote": ("is_superuser", True),
    "demote": ("is_superuser", False),
}


@receiver(user_logged_in)
def _forget_wrong_tries(request: HttpRequest, user: User, **_: object) -> None:
    services.forget_wrong_tries(user, get_client_ip_address(request))


def _sign_in_as(request: Request, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


@allow(Role.ANYONE)
def set_up(request: Request, token: str) -> HttpResponse:
    services.find_link(Link.Purpose.SET_UP, token)
    return _start(request, token)


@allow(Role.SECRETARY)
def start(request: Request) -> HttpResponse:
    """For a secretary made by `createsuperuser` before there was a club."""
    return redirect("tonight") if request.club.is_founded else _start(request, "")


def _start(request: Request, token: str) -> HttpResponse:
    initial = {"time_zone": request.club.time_zone}
    form = StartForm(posted(request), request.FILES or None, initial=initial)
    if not token:
        del form.fields["name"], form.fields["password"]
    if request.club.is_founded:
        del form.fields["records"]

    def save(data: dict[str, Any]) -> HttpResponse:
        who = data.get("name", request.visitor.name)
        if "records" in data:
            found_club(who, is_blank=data["records"] == "blank")
        text = data["founding_text"] or request.club.founding_text
        Club.objects.update(time_zone=data["time_zone"], founding_text=text)
        if token:
            user = services.invite(who, who, is_secretary=True)
            services.set_password(Link.Purpose.SET_UP, token, user, data["password"])
            _sign_in_as(request, user)
        return done(request, "The club is set up, with you as its secretary.", "tonight")

    return form_page(request, form, save, "site/start.html", token=token)


@allow(Role.ANYONE)
def welcome(request: Request, token: str) -> HttpResponse:
    user = services.find_link(Link.Purpose.PASSWORD, token).user
    assert user is not None

    def save(data: dict[str, Any]) -> HttpResponse:
        services.set_password(Link.Purpose.PASSWORD, token, user, data["password"])
        _sign_in_as(request, user)
        return done(request, f"Your password is set. You are signed in as {user}.", "tonight")

    intro = f"You will sign in as {user.username}."
    return form_page(request, PasswordForm(posted(request)), save, title="Welcome", intro=intro)


@allow(Role.ANYONE)
def sample(request: Request, token: str) -> HttpResponse:
    user = services.find_link(Link.Purpose.SAMPLE, token).user
    if user is None or not request.club.is_sample:
        raise Http404
    _sign_in_as(request, user)
    return redirect("tonight")


def password(request: Request) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PasswordChangeForm(request.user, posted(request), label_suffix="")
    form.fields["new_password1"].help_text = "Eight characters or more."

    def save(_: dict[str, Any]) -> HttpResponse:
        auth.update_session_auth_hash(request, form.save())
        log(request.visitor.name, "Chose a password.")
        return done(request, "Your password is changed.", "club")

    return form_page(request, form, save, title="Change your password", place="members")


def _make_link(request: Request, user: User) -> HttpResponse:
    services.end_access(user, but_session=request.session.session_key)
    services.make_link(Link.Purpose.PASSWORD, user)
    said = log(request.visitor.name, f"Made a password link for {user.username}.")
    return done(request, said, reverse("account_link", args=[user.id]))


@allow(Role.SECRETARY)
def account_link(request: Request, number: int) -> HttpResponse:
    user = get_object_or_404(User, id=number)
    link = services.unused_link(user)
    if link is None:
        raise Refusal(f"The link for {user.username} has been used or has expired.")
    path = services.path_of(link)
    url = f"{settings.ROOM_URL}{path}" if settings.ROOM_URL else request.build_absolute_uri(path)
    context = {"account": user, "url": url, "code": qr_code(url), "expires_at": link.expires_at}
    return render(request, "site/link.html", context)


@allow(Role.SECRETARY)
def account_list(request: Request) -> HttpResponse:
    def save(data: dict[str, Any]) -> HttpResponse:
        return _make_link(request, services.invite(request.visitor.name, data["name"]))

    by_name = sorted(User.objects.all(), key=lambda user: folded(user.username))
    users = [(user, services.unused_link(user)) for user in by_name]
    return form_page(
        request, InviteForm(posted(request)), save, "site/accounts.html", accounts=users
    )


@allow(Role.SECRETARY)
def change_account(request: Request, number: int) -> HttpResponse:
    user = get_object_or_404(User, id=number)
    action = request.POST.get("action") or request.GET.get("action")
    if action == "reset" and request.method == "POST":
        return _make_link(request, user)
    if action not in _SWITCHES:
        return redirect("accounts")

    def switch() -> HttpResponse:
        said = services.change_account(request.visitor.name, user, *_SWITCHES[action])
        return done(
            request,
            said,
            "tonight" if user == request.user else "accounts",
            subject=f"account-{user.id}",
        )

    if user != request.user:
        return switch() if request.method == "POST" else redirect("accounts")
    return question_page(
        request,
        switch,
        title="Change your own account?",
        consequences=["You will no longer be a secretary here. Only another one can undo that."],
        button="Switch my account off" if action == "switch-off" else "Make me a member",
        back=reverse("accounts"),
        place="members",
    )
