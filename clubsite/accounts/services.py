"""Accounts and one-time links. A secretary is a Django superuser."""

import hashlib
import secrets
from datetime import timedelta

from axes.models import AccessAttempt
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from clubsite.common.formatting import find_name
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from clubsite.models import Link

LINK_LASTS = timedelta(days=7)
_PAGES = {
    Link.Purpose.SET_UP: "setup:set_up",
    Link.Purpose.PASSWORD: "accounts:welcome",
    Link.Purpose.SAMPLE: "accounts:sample",
}


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@writing()
def make_link(purpose: Link.Purpose, user: User | None = None) -> str:
    """The path of a new link, which replaces any earlier one of its kind."""
    Link.objects.filter(purpose=purpose, user=user).delete()
    link = Link(purpose=purpose, user=user, seed=secrets.token_hex(16))
    link.digest, link.expires_at = _digest(_token(link)), timezone.now() + LINK_LASTS
    link.save()
    return path_of(link)


def _token(link: Link) -> str:
    return salted_hmac("link", link.seed, algorithm="sha256").hexdigest()[:40]


def path_of(link: Link) -> str:
    return reverse(_PAGES[Link.Purpose(link.purpose)], args=[_token(link)])


def unused_link(user: User) -> Link | None:
    """The password link that can still be shown."""
    links = Link.objects.filter(user=user, purpose=Link.Purpose.PASSWORD).exclude(seed="")
    return links.filter(expires_at__gt=timezone.now()).first()


def find_link(purpose: Link.Purpose, token: str) -> Link:
    live = Link.objects.filter(
        digest=_digest(token), purpose=purpose, expires_at__gt=timezone.now()
    )
    link = live.exclude(user__is_active=False).first()
    if link is None or (purpose == Link.Purpose.SET_UP and has_secretary()):
        raise Refusal("This link has been used or has expired.")
    return link


def has_secretary(other_than: User | None = None) -> bool:
    secretaries = User.objects.filter(is_superuser=True, is_active=True)
    return any(user.has_usable_password() and user != other_than for user in secretaries)


def named(name: str) -> User | None:
    """The account of this name, whatever a phone's keyboard did to it."""
    return find_name(name, {user.username: user for user in User.objects.all()})


@writing()
def invite(who: str, name: str, *, is_secretary: bool = False) -> User:
    if named(name):
        raise Refusal(f"{name} already has an account.", "name")
    log(who, f"Made an account for {name}{', as a secretary' * is_secretary}.")
    return User.objects.create_user(name, is_superuser=is_secretary)


@writing()
def end_access(user: User, but_session: str | None = None) -> None:
    """Sign an account out everywhere, and end its links."""
    Link.objects.filter(user=user).delete()
    for session in Session.objects.exclude(session_key=but_session or ""):
        if session.get_decoded().get(SESSION_KEY) == str(user.id):
            session.delete()


class EndLinksOnNewPassword:
    """As a password validator, it hears of a change made on any page or by command."""

    def validate(self, password: str, user: User | None = None) -> None:
        """It has no objection to any password."""

    def get_help_text(self) -> str:
        return "A new password ends any link that was made for choosing one."

    def password_changed(self, password: str, user: User) -> None:
        Link.objects.filter(user=user, purpose=Link.Purpose.PASSWORD).delete()


def forget_wrong_tries(user: User, address: str | None) -> None:
    """Tries at someone else's account still count, or any member could guess on for ever."""
    others = User.objects.exclude(id=user.id).values("username")
    AccessAttempt.objects.filter(ip_address=address).exclude(username__in=others).delete()


@writing()
def set_password(purpose: Link.Purpose, token: str, user: User, password: str) -> None:
    find_link(purpose, token).delete()
    user.set_password(password)
    user.save(update_fields=["password"])
    log(user.username, "Chose a password.")


@writing()
def change_account(who: str, user: User, field: str, value: bool) -> str:
    """Switch `is_active` or `is_superuser` on or off, and say so."""
    if not value and not has_secretary(other_than=user):
        raise Refusal("The club needs one secretary who can sign in, and this is the last.")
    User.objects.filter(id=user.id).update(**{field: value})
    if field == "is_active":
        if not value:
            end_access(user)
        return log(who, f"Switched the account of {user.username} {'on' if value else 'off'}.")
    return log(who, f"{user.username} is {'now' if value else 'no longer'} a secretary.")
