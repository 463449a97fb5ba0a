"""Signing in and out, and choosing a password."""

from typing import Any

from axes.helpers import get_client_ip_address
from django import forms
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.signals import user_logged_in
from django.contrib.auth.views import LoginView, LogoutView
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubsite.accounts import services as accounts
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import changes_no_records, done
from clubsite.common.writes import log
from clubsite.models import Link


def new_password_field() -> forms.CharField:
    return forms.CharField(
        label="Choose a password",
        help_text="Eight characters or more.",
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. The secretary can reset a password.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = "Name"

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        user = accounts.named(name)
        return user.username if user else name


class PasswordForm(Form):
    password = new_password_field()


sign_in = allow(Role.ANYONE)(
    changes_no_records(
        LoginView.as_view(template_name="clubsite/sign_in.html", authentication_form=SignInForm)
    )
)
sign_out = allow(Role.ANYONE)(changes_no_records(LogoutView.as_view()))


@receiver(user_logged_in)
def _forget_wrong_tries(request: HttpRequest, user: User, **_: object) -> None:
    accounts.forget_wrong_tries(user, get_client_ip_address(request))


def sign_in_as(request: Request, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


@allow(Role.ANYONE)
def welcome(request: Request, token: str) -> HttpResponse:
    user = accounts.find_link(Link.Purpose.PASSWORD, token).user
    assert user is not None

    def save(data: dict[str, Any]) -> HttpResponse:
        accounts.set_password(Link.Purpose.PASSWORD, token, user, data["password"])
        sign_in_as(request, user)
        return done(request, f"Your password is set. You are signed in as {user}.", "games:tonight")

    intro = f"You will sign in as {user.username}."
    return form_page(request, PasswordForm(posted(request)), save, title="Welcome", intro=intro)


@allow(Role.ANYONE)
def sample(request: Request, token: str) -> HttpResponse:
    user = accounts.find_link(Link.Purpose.SAMPLE, token).user
    if user is None or not request.club.is_sample:
        raise Http404
    sign_in_as(request, user)
    return redirect("games:tonight")


def password(request: Request) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PasswordChangeForm(request.user, posted(request), label_suffix="")
    form.fields["new_password1"].help_text = "Eight characters or more."

    def save(_: dict[str, Any]) -> HttpResponse:
        auth.update_session_auth_hash(request, form.save())
        log(request.visitor.name, "Chose a password.")
        return done(request, "Your password is changed.", "club:club")

    return form_page(request, form, save, title="Change your password", place="members")
