"""The code that lets other phones keep score, and joining by it."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from clubsite.common.access import Request, Role, allow
from clubsite.common.forms import form_page, posted
from clubsite.common.qr import qr_code
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from games import table
from games.forms import PersonForm
from members.directory import Directory
from members.models import Night
from members.nights import night_view, presence, require_open


def _join_url(request: Request, token: str) -> str:
    """Blank while the server is open to this computer alone."""
    own = f"{request.scheme}://{request.get_host()}"
    is_loopback = urlsplit(own).hostname in ("localhost", "127.0.0.1", "::1")
    base = settings.ROOM_URL if is_loopback else own
    return base and f"{base}/join/{token}/"


@night_view(Role.MEMBER)
def phones(request: Request, night: Night) -> HttpResponse:
    require_open(night)
    context: dict[str, Any] = {"night": night, "pass": table.live_pass(night=night)}
    if context["pass"] and (url := _join_url(request, context["pass"].token)):
        context |= {"join_url": url, "code": qr_code(url)}
    return render(request, "games/phones.html", context)


@night_view(Role.MEMBER)
@require_POST
def change_pass(request: Request, night: Night) -> HttpResponse:
    (table.revoke_pass if "revoke" in request.POST else table.issue_pass)(
        request.visitor.name, night
    )
    return redirect(f"{night.get_absolute_url()}phones/")


@allow(Role.ANYONE)
def join(request: Request, token: str) -> HttpResponse:
    found = table.live_pass(token=token)
    if found is None:
        raise Refusal("This code has ended. Ask a member to show tonight's.")
    night, people = found.night, Directory()
    if request.visitor.is_member:
        return redirect(night)

    @writing()
    def save(data: dict[str, Any]) -> str:
        name = f"{people.name(data['person'])} (table pass)"
        request.session.cycle_key()
        request.session[table.PASS_IN_SESSION] = [token, name]
        log(name, "Joined with the table's code.", night.id)
        return night.get_absolute_url()

    here = people.names(presence(night, people))
    return form_page(
        request, PersonForm(posted(request), here, "You"), save, "games/join.html", here=here
    )
