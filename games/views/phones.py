"""The code that lets other phones keep score, and joining by it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import dateformat
from django.utils.timezone import localtime
from django.views.decorators.http import require_POST

from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, PickField
from clubsite.common.web.forms import form_page, posted, question_page
from clubsite.common.web.qr import qr_code
from clubsite.common.web.submissions import done
from clubsite.common.writes import log
from games.services import passes
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import presence, require_open
from members.views.night_view import night_view


class PersonForm(Form):
    def __init__(self, data: Any, names: Mapping[int, str], label: str) -> None:
        super().__init__(data)
        self.fields["person"] = PickField(names, label=label)


def _join_url(request: Request, token: str) -> str:
    """Blank while the server is open to this computer alone."""
    own = f"{request.scheme}://{request.get_host()}"
    is_loopback = urlsplit(own).hostname in ("localhost", "127.0.0.1", "::1")
    base = settings.ROOM_URL if is_loopback else own
    return base and base + reverse("games:join", args=[token])


@night_view(Role.MEMBER)
def phones(request: Request, night: Night) -> HttpResponse:
    require_open(night)
    context: dict[str, Any] = {"night": night, "pass": passes.live_pass(night=night)}
    if context["pass"] and (url := _join_url(request, context["pass"].token)):
        context |= {"join_url": url, "code": qr_code(url)}
    return render(request, "games/phones.html", context)


@night_view(Role.MEMBER)
@require_POST
def issue_pass(request: Request, night: Night) -> HttpResponse:
    # A second code would turn away every phone that has just joined by the first.
    if not passes.live_pass(night=night):
        passes.issue_pass(request.visitor.name, night)
    return done(request, "The code is ready.", reverse("games:phones", args=[night]))


@night_view(Role.MEMBER)
def end_pass(request: Request, night: Night) -> HttpResponse:
    back, found = reverse("games:phones", args=[night]), passes.live_pass(night=night)

    def end() -> HttpResponse:
        passes.revoke_pass(request.visitor.name, night)
        return done(request, "The code has ended on every phone.", back)

    words = "There is no working code now."
    if found:
        made = dateformat.format(localtime(found.expires_at - passes.PASS_LASTS), "g:i a")
        words = f"Every phone that joined by the code made at {made} will have to scan a new one."
    return question_page(
        request,
        end,
        title="End this code?",
        consequences=[words],
        button="End the code",
        back=back,
        night=night,
    )


@allow(Role.ANYONE)
def join(request: Request, token: str) -> HttpResponse:
    found = passes.live_pass(token=token, night__state=Night.State.OPEN)
    if found is None:
        raise Refusal("This code has ended. Ask a member to show tonight's.")
    night, people = found.night, Directory()
    if request.visitor.is_member:
        return redirect(night)

    def save(data: dict[str, Any]) -> HttpResponse:
        name = people.name(data["person"]) + passes.PASS_HOLDER
        request.session.cycle_key()
        request.session[passes.PASS_IN_SESSION] = [token, name]
        log(name, "Joined with the table's code.", night.id)
        return done(request, f"You are at the table as {people.name(data['person'])}.", night)

    here = people.names(presence(night, people))
    return form_page(
        request, PersonForm(posted(request), here, "You"), save, "games/join.html", here=here
    )
