"""Who is still with us: the whole roster on one page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.http import HttpResponse

from clubsite.common.formatting import counted
from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request, Role, allow
from clubsite.common.web.fields import Form, LineField, RoughDateField
from clubsite.common.web.forms import form_page, posted
from clubsite.common.web.submissions import done
from members.engine.standing import EventKind
from members.models import NAME_LENGTH, MembershipEvent
from members.queries.directory import Directory, PersonRef
from members.services import roll_call
from members.services.roll_call import Career

NEW_ROWS = 8
# Past this many people, a guest is listed only if something is on record of them.
MOST_LISTED = 40
JOINED_AS = {
    EventKind.ORIGINAL.value: "Original",
    EventKind.SECONDARY.value: "Secondary",
    "": "Guest",
}
ENDED_BY = {
    "": "Still with us",
    EventKind.ENDED.value: "Stopped coming",
    EventKind.RESIGNED.value: "Resigned",
    EventKind.DIED.value: "Died",
}
ROSTER_CHANGED = "The roster was changed on another phone. Open this page again to see how."


class Row(NamedTuple):
    name: str
    fields: list[forms.BoundField]


class RollForm(Form):
    """A row's fields end in its person's number, or in "new" and a count."""

    def __init__(self, data: Any, careers: dict[PersonRef, Career]) -> None:
        self.listed = {str(person.id): person for person in careers}
        self.new = [f"new{at}" for at in range(NEW_ROWS)]
        usual = Career(EventKind.SECONDARY if careers else EventKind.ORIGINAL)
        rows = {str(p.id): career for p, career in careers.items()} | dict.fromkeys(self.new, usual)
        initial = {f"{n}_{row}": v for row, each in rows.items() for n, v in each._asdict().items()}
        super().__init__(data, initial=initial)
        for row in rows:
            if row in self.new:
                self.fields[f"name_{row}"] = LineField(
                    label="Name", max_length=NAME_LENGTH, required=False
                )
            self.fields |= {
                f"joined_as_{row}": forms.ChoiceField(
                    label="Joined as", choices=JOINED_AS, required=False
                ),
                f"since_{row}": RoughDateField(label="Joined in"),
                f"ended_by_{row}": forms.ChoiceField(
                    label="Today", choices=ENDED_BY, required=False
                ),
                f"until_{row}": RoughDateField(label="If gone, since"),
            }

    def rows(self) -> list[Row]:
        return [Row(person.name, self._fields_of(row)) for row, person in self.listed.items()]

    def new_rows(self) -> list[Row]:
        return [Row("", [self[f"name_{row}"], *self._fields_of(row)]) for row in self.new]

    def problems(self) -> Iterator[tuple[str, forms.BoundField]]:
        """Each field that is wrong, and whose row it is in."""
        for name, fields in (*self.rows(), *self.new_rows()):
            yield from ((name or fields[0].value(), field) for field in fields if field.errors)

    def has_new_names(self) -> bool:
        return any(self.data.get(f"name_{row}") for row in self.new)

    def _fields_of(self, row: str) -> list[forms.BoundField]:
        return [self[f"{name}_{row}"] for name in Career._fields]

    def careers(self) -> Iterator[tuple[str, Career]]:
        for row in (*self.listed, *self.new):
            # Someone who was added since the page was drawn has no row on it.
            is_sent = f"joined_as_{row}" in self.data
            if is_sent and (row in self.listed or self.cleaned_data[f"name_{row}"]):
                yield row, Career(*(self.cleaned_data[f"{name}_{row}"] for name in Career._fields))


@allow(Role.SECRETARY)
def roll_call_page(request: Request) -> HttpResponse:
    who, today, people = request.visitor.name, request.club.today, Directory()
    events = defaultdict(list)
    for event in MembershipEvent.objects.order_by("id"):
        events[people.canonical_id(event.person_id)].append(event)
    is_small = len(people.everyone) <= MOST_LISTED
    listed = {
        p: roll_call.career(events[p.id]) for p in people.everyone if is_small or events[p.id]
    }
    careers = {person: career for person, career in listed.items() if career is not None}
    form = RollForm(posted(request), careers)

    def save(data: dict[str, Any]) -> HttpResponse:
        changed = 0
        for row, wanted in form.careers():
            try:
                if person := form.listed.get(row):
                    changed += roll_call.set_career(who, person.id, wanted, today)
                else:
                    changed += roll_call.add(who, data[f"name_{row}"], wanted, today)
            except Refusal as refusal:
                raise Refusal(str(refusal), f"{refusal.field}_{row}") from None
        said = f"The roster is saved, with {counted(changed, 'change')}."
        to = request.path if "more" in request.POST else "constitution:stakes"
        return done(request, said if changed else "The roster stands as it was.", to)

    return form_page(
        request,
        form,
        save,
        "members/roll_call.html",
        rests_on={ROSTER_CHANGED: list(careers.values())},
        others=[person for person, career in listed.items() if career is None],
    )
