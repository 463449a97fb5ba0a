from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from clubsite.common.dates import read_dates
from clubsite.common.formatting import listed
from clubsite.common.refusal import Refusal
from clubsite.common.web.forms import (
    NOTE_LENGTH,
    Day,
    Form,
    Line,
    Pick,
    Text,
    Ticks,
    clean_lines,
    number_in,
)
from games.engine.points import is_blank, parse_points
from games.engine.scoring import Kind, Play
from games.services.clashes import TypedHand
from games.services.play import Seen
from members.queries.directory import Directory

MOST_PAST_NIGHTS = 60
PLAY_KINDS = {
    Kind.HAND.value: "A hand",
    Kind.BUY_IN.value: "A buy-in",
    Kind.FOUR_ZEROS.value: "Four zeros",
    Kind.LEAVES.value: "Leaving the game",
    Kind.NOTE.value: "A note",
}


def read_play(data: QueryDict, people: Directory) -> Play:
    """A play from the score page's fields, which are too hot a path for a Django form."""
    kind = data.get("kind", Kind.HAND.value)
    note = clean_lines(data.get("note", ""))
    if kind not in set(Kind):
        raise Refusal("That is not a kind of entry.")
    if len(note) > NOTE_LENGTH or (kind == Kind.NOTE and not note):
        raise Refusal(f"A note takes 1 to {NOTE_LENGTH:,} characters.", "note")
    if kind in (Kind.NOTE, Kind.ABANDONED):
        return Play(Kind(kind), note=note)
    if kind != Kind.HAND:
        player = number_in(data, "player")
        return Play(Kind(kind), player if player in people else None, note=note)
    hand = _read_hand(data, people)
    if hand.player is None:
        raise Refusal("Say who went out.", "out")
    return hand._replace(note=note)


def _read_hand(data: QueryDict, people: Directory) -> Play:
    fields = {f"p{person}": person for person in people.records}
    went_out = [fields[f"p{text}"] for text in data.getlist("out") if f"p{text}" in fields]
    if len(went_out) > 1:
        raise Refusal(f"Only one can go out, not {listed(map(people.name, went_out))}.", "out")
    scores = {}
    for field, person in fields.items():
        if not is_blank(text := data.get(field, "").strip()):
            if person in went_out:
                raise Refusal(f"{people.name(person)} went out, and so has no score.", field)
            try:
                scores[person] = parse_points(text)
            except Refusal as refusal:
                raise Refusal(f"{people.name(person)}: {refusal}", field) from None
    return Play(Kind.HAND, next(iter(went_out), None), scores)


def read_seen(data: QueryDict) -> Seen:
    return Seen(number_in(data, "revision") or 0, number_in(data, "hands"))


def read_typed_hand(data: QueryDict, game_id: int, people: Directory) -> TypedHand:
    return TypedHand(game_id, _read_hand(data, people), read_seen(data))


class PlayForm(Form):
    """A play on a page of its own. `read_play` reads what it sends."""

    kind = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, play: Play, players: Mapping[int, str]) -> None:
        initial = {
            "kind": play.kind.value,
            "out": play.player,
            "player": play.player,
            "note": play.note,
        }
        initial |= {f"p{player}": points for player, points in play.scores.items()}
        super().__init__(data, initial=initial)
        if play.kind == Kind.HAND:
            self.fields["out"] = Pick(players, label="Who went out")
            for player, name in players.items():
                widget = forms.TextInput({"inputmode": "tel", "class": "points"})
                self.fields[f"p{player}"] = Line(
                    label=name, required=False, widget=widget, max_length=400
                )
        elif play.kind not in (Kind.NOTE, Kind.ABANDONED):
            self.fields["player"] = Pick(players, label="Who")
        if play.kind != Kind.SITS_OUT:
            self.fields["note"] = Text(required=play.kind == Kind.NOTE, rows=2)


class WhoIsHereForm(Form):
    guests = Line(label="A guest's name", required=False, help_text="For several, use commas.")

    def __init__(self, data: Any, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["present"] = Ticks(names, label="Who is here?")
        self.order_fields(["present", "guests"])

    def clean_guests(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["guests"].split(",") if name.strip()]


class OpenNightForm(WhoIsHereForm):
    date = Day()


class ArrivalForm(WhoIsHereForm):
    watching = forms.BooleanField(label="Only watching, not playing", required=False)


class PastNightsForm(WhoIsHereForm):
    dates = Text(rows=6, help_text="One a line, such as 2026-01-03 or Jan 3, 2026.")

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


class DealForm(Form):
    number = forms.IntegerField(min_value=1, max_value=9999)
    is_first = forms.BooleanField(required=False)
    is_last = forms.BooleanField(required=False)
    dealer = forms.IntegerField(required=False)


class GameDetailsForm(Form):
    note = Text(label="Note on the game", required=False)

    def __init__(self, data: Any, players: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["dealer"] = Pick(players, "Not noted", required=False)
        self.fields["keeper"] = Pick(players, "Not noted", label="Keeps score", required=False)


class PlayersForm(Form):
    is_first = forms.BooleanField(label="It was the first game", required=False)
    is_last = forms.BooleanField(label="It was the last game", required=False)

    def __init__(self, data: Any, seats: int, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for seat in range(seats):
            self.fields[f"seat_{seat}"] = Pick(
                names, "Nobody", label=f"Seat {seat + 1}", required=False
            )

    def seats(self) -> list[int | None]:
        return [value for name, value in self.cleaned_data.items() if name.startswith("seat_")]


class NoteForm(Form):
    note = Text(required=False, rows=5, max_length=20_000)


class CellForm(Form):
    reason = Line(label="Reason, if excused", required=False)


class DateForm(Form):
    date = Day(label="The right date")


class PersonForm(Form):
    def __init__(self, data: Any, names: Mapping[int, str], label: str) -> None:
        super().__init__(data)
        self.fields["person"] = Pick(names, label=label)


class SeatsForm(Form):
    why = Line(label="If a couple must sit together, say why", required=False)

    def __init__(self, data: Any, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["birthday"] = Pick(names, "Nobody", label="Birthday player", required=False)
