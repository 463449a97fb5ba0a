from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from clubsite.accounts import services
from clubsite.common.models import Club
from clubsite.common.web.forms import MOST_UPLOAD_BYTES, Form, Line, Upload
from clubsite.common.zones import time_zones
from constitution.forms import FoundingTextForm


def _new_password() -> forms.CharField:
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
        user = services.named(name)
        return user.username if user else name


class PasswordForm(Form):
    password = _new_password()


class StartForm(FoundingTextForm):
    name = Line(label="Your name", max_length=40, help_text="You will sign in with it.")
    password = _new_password()
    time_zone = forms.ChoiceField(choices=time_zones, widget=forms.Select({"data-guess-zone": ""}))
    records = forms.ChoiceField(
        label="Start from",
        initial="founding",
        widget=forms.RadioSelect({"class": "options"}),
        choices={
            "founding": "The UNO Club's founding members, rules and votes",
            "blank": "A blank club: the same rules, with no people or votes",
        },
    )
    field_order = ["name", "password", "time_zone", "records"]


class SettingsForm(Form):
    name = Line(label="The club's name", max_length=60)
    time_zone = forms.ChoiceField(choices=time_zones)
    paper = forms.ChoiceField(choices=Club.Paper.choices)


class InviteForm(Form):
    name = Line(label="Invite someone by name", max_length=40)


class RestoreForm(Form):
    file = Upload(
        MOST_UPLOAD_BYTES,
        "The manual says how to restore a larger one on the club's computer.",
        label="Backup file",
    )
