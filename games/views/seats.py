"""Arranging the seats. Each button sends the order back with one change; only Save stores it."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role
from clubsite.common.web.fields import Form, LineField, PickField
from clubsite.common.web.forms import REFUSED, posted
from clubsite.common.web.submissions import done
from constitution.queries.timeline import Timeline
from games.engine import seating
from games.services import table
from games.views import board
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import require_open
from members.queries.seats import Seats
from members.views.night_view import night_view


class SeatsForm(Form):
    why = LineField(label="If a couple must sit together, say why", required=False)

    def __init__(self, data: Any, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["birthday"] = PickField(
            names, "Nobody", label="Birthday player", required=False
        )


@night_view(Role.TABLE_PASS)
def seats(request: Request, night: Night) -> HttpResponse:
    require_open(night)
    request.holds_typing = True
    people, birthday = Directory(), table.table_of(night).birthday_id
    stored, birthday = Seats(night, people), birthday and people.canonical_id(birthday)
    here, order, problem = people.names(stored.here), stored.playing, ""
    rests_on = {"The table has changed": (stored.here, stored.playing, birthday)}
    form = SeatsForm(posted(request), here, initial={"birthday": birthday})
    if form.is_bound:
        order, action = _arranged(request, stored), request.POST.get("action", "")
        try:
            if staleness.changed_by_others(request, rests_on):
                now = listed(map(people.name, stored.playing)) or "nobody"
                raise Refusal(
                    f"The table has changed, and now seats {now}. Check the seats below, and save."
                )
            if action == "save" and form.is_valid():
                data = form.cleaned_data
                table.seat(request.visitor.name, night, order, data["birthday"], data["why"])
                request.submission.forget_earlier()
                return done(request, "The seats are saved for the next game.", night)
            order = _rearranged(order, action, here, table.couples_to_part(night, people))
        except Refusal as refusal:
            problem = str(refusal)
    context = {
        "night": night,
        "form": form,
        "seen": staleness.seen(rests_on),
        "problem": problem,
        "order": people.names(order),
        "watching": {p: name for p, name in here.items() if p not in order},
        "places": board.round_table(order, people),
        "deck": Timeline().on(night.date).deck(len(order))[0],
        "couples": table.couples_side_by_side(night, order, people),
        "birthdays": [people.name(person) for person in table.birthdays_near(night, here, people)],
    }
    return render(request, "games/seats.html", context, status=REFUSED if problem else 200)


def _arranged(request: Request, stored: Seats) -> list[int]:
    """The order on the page, less whoever has gone, and with whoever was seated since."""
    here = {str(person): person for person in stored.here}
    sent, watching = request.POST.getlist("seats"), request.POST.getlist("watching")
    unlisted = [person for person in stored.playing if str(person) not in watching]
    return list(dict.fromkeys([*(here[text] for text in sent if text in here), *unlisted]))


def _rearranged(
    order: list[int], action: str, here: dict[int, str], couples: seating.Couples
) -> list[int]:
    if action == "shuffle" and order:
        if (found := seating.shuffled(order, couples, SystemRandom())) is None:
            raise Refusal("No order of these players keeps every couple apart.")
        return found
    for person in here:
        rest = [other for other in order if other != person]
        if action == f"toggle-{person}":
            return rest if person in order else [*order, person]
        if action == f"up-{person}" and person in order:
            at = (order.index(person) - 1) % len(order)
            return [*rest[:at], person, *rest[at:]]
    return order
