"""Opening a night, and adding past ones."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.urls import reverse

from clubsite.common.dates import read_dates
from clubsite.common.formatting import counted, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.web import doubts
from clubsite.common.web.access import Request
from clubsite.common.web.fields import DayField, Form, LineField, TextField, TicksField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from games.services import nights
from members.models import Night
from members.queries import nights as calendar
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.services.people import find_or_add

MOST_PAST_NIGHTS = 60


class WhoIsHereForm(Form):
    guests = LineField(label="A guest's name", required=False, help_text="For several, use commas.")

    def __init__(self, data: Any, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["present"] = TicksField(names, label="Who is here?")
        self.order_fields(["present", "guests"])

    def clean_guests(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["guests"].split(",") if name.strip()]


class OpenNightForm(WhoIsHereForm):
    date = DayField()


class PastNightsForm(WhoIsHereForm):
    dates = TextField(rows=6, help_text="One a line, such as 2026-01-03 or Jan 3, 2026.")

    def __init__(self, data: Any, names: Mapping[int, str]) -> None:
        super().__init__(data, names)
        self.fields["present"].label = "Who came on all of these nights?"

    def clean_dates(self) -> list[Any]:
        lines = [line.strip() for line in self.cleaned_data["dates"].splitlines() if line.strip()]
        if len(lines) > MOST_PAST_NIGHTS:
            raise ValidationError(f"Add at most {MOST_PAST_NIGHTS} nights at a time.")
        try:
            dates = read_dates(lines, None)
        except Refusal:
            raise ValidationError("Spell the month, or put the year first: 2026-01-03.") from None
        if unread := [text for text, day in dates.items() if day is None]:
            raise ValidationError(f"“{unread[0]}” is not a whole date.")
        return sorted(set(filter(None, dates.values())))


def everyone_named(who: str, data: dict[str, Any]) -> list[int]:
    """Those who were ticked, and the guests who were typed in."""
    try:
        return list(
            dict.fromkeys([*data["present"], *(find_or_add(who, n) for n in data["guests"])])
        )
    except Refusal as refusal:
        raise Refusal(str(refusal), "guests") from None


def open_night(request: Request) -> HttpResponse:
    who, today, people = request.visitor.name, request.club.today, Directory()
    last = Night.objects.counted().filter(date__lte=today).last()
    seats = Seats(last, people).circle if last else []

    def save(data: dict[str, Any]) -> HttpResponse:
        doubts.query(request, doubts.wrong_clock(request) if data["date"] == today else [])
        # People tend to keep their chairs, so last time's order is the first guess.
        present = sorted(everyone_named(who, data), key=lambda p: [*seats, p].index(p))
        night = nights.open_night(who, data["date"], today, present)
        which = "" if night.date == today else f" of {long_date(night.date)}"
        return done(request, f"The night{which} is open.", night)

    form = OpenNightForm(posted(request), people.pick_list(), initial={"date": today})
    context: dict[str, Any] = {"still_open": calendar.open_nights(), "last": last}
    return form_page(request, form, save, "games/open_night.html", **context)


def past_nights(request: Request) -> HttpResponse:
    who = request.visitor.name

    def save(data: dict[str, Any]) -> HttpResponse:
        nights.add_past_nights(who, data["dates"], request.club.today, everyone_named(who, data))
        said = f"Added {counted(len(data['dates']), 'night')}. Tap a cell to change it."
        return done(request, said, reverse("members:grid", query={"year": data["dates"][-1].year}))

    return form_page(
        request,
        PastNightsForm(posted(request), Directory().pick_list(on=date.min)),
        save,
        title="Add past nights",
        intro="Attendance alone, to enter a streak. A tap on the grid then fixes exceptions.",
        place="members",
    )
