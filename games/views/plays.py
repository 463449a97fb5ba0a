"""Reading a play from the fields that the score page and the corrections send."""

from collections.abc import Iterable

from django.http import QueryDict

from clubsite.common.formatting import clean_lines, listed
from clubsite.common.refusal import Refusal
from clubsite.common.web.fields import NOTE_LENGTH
from clubsite.common.web.forms import number_in
from games.engine.points import is_blank, parse_points
from games.engine.scoring import Play, PlayKind
from games.services.clashes import TypedHand
from games.services.play import Seen
from members.queries.directory import Directory

PLAY_KINDS = {
    PlayKind.HAND.value: "A hand",
    PlayKind.BUY_IN.value: "A buy-in",
    PlayKind.FOUR_ZEROS.value: "Four zeros",
    PlayKind.LEAVES.value: "Leaving the game",
    PlayKind.NOTE.value: "A note",
}


def read_play(data: QueryDict, people: Directory) -> Play:
    """A play from the score page's fields, which are too hot a path for a Django form."""
    kind = data.get("kind", PlayKind.HAND.value)
    note = clean_lines(data.get("note", ""))
    if kind not in set(PlayKind) - {PlayKind.UNSURE_HAND}:
        raise Refusal("That is not a kind of entry.")
    if len(note) > NOTE_LENGTH or (kind == PlayKind.NOTE and not note):
        raise Refusal(f"A note takes 1 to {NOTE_LENGTH:,} characters.", "note")
    if kind in (PlayKind.NOTE, PlayKind.ABANDONED):
        return Play(PlayKind(kind), note=note)
    if kind != PlayKind.HAND:
        player = number_in(data, "player")
        return Play(PlayKind(kind), player if player in people else None, note=note)
    hand = _read_hand(data, people)
    if hand.player is None:
        raise Refusal("Say who went out.", "out")
    return hand._replace(note=note)


def read_correction(data: QueryDict, people: Directory, unsure: Iterable[int] = ()) -> Play:
    """As `read_play`, but a hand in doubt may stay so. One of the `unsure` went out in it."""
    if data.get("kind") != PlayKind.UNSURE_HAND:
        return read_play(data, people)
    hand = _read_hand(data, people)._replace(note=clean_lines(data.get("note", "")))
    if hand.player is None:
        return hand._replace(kind=PlayKind.UNSURE_HAND)
    zeros = {player: 0 for player in unsure if player != hand.player}
    return hand._replace(scores={**zeros, **hand.scores})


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
    return Play(PlayKind.HAND, next(iter(went_out), None), scores)


def read_seen(data: QueryDict) -> Seen:
    return Seen(number_in(data, "revision") or 0, number_in(data, "hands"))


def read_typed_hand(data: QueryDict, game_id: int, people: Directory) -> TypedHand:
    return TypedHand(game_id, _read_hand(data, people), read_seen(data))
