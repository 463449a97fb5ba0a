"""Correcting a game: the form, a preview, and the table's choice."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role
from clubsite.common.web.fields import Form, LineField, PickField, TextField
from clubsite.common.web.forms import form_page, number_in, posted
from clubsite.common.web.submissions import done
from games.engine import narration
from games.engine.scoring import Play, PlayKind
from games.engine.sweep import winnings
from games.models import Entry
from games.queries.replay import ReplayedGame
from games.queries.struck import STANDS, struck_entries
from games.services import corrections, rewriting, table
from games.services.corrections import Correction, Preview
from games.views.games import load_or_404
from games.views.plays import PLAY_KINDS, read_correction
from games.views.scoring import step_subject
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import presence, require_open
from members.queries.seats import Seats
from members.views.night_view import night_view


class PlayForm(Form):
    """A play on a page of its own. `read_correction` reads what it sends."""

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
        if play.is_hand:
            is_sure = play.kind == PlayKind.HAND
            blank = "Choose…" if is_sure else "Nobody knows: one of those left blank"
            self.fields["out"] = PickField(players, blank, label="Who went out", required=is_sure)
            for player, name in players.items():
                widget = forms.TextInput({"inputmode": "tel", "class": "points"})
                self.fields[f"p{player}"] = LineField(
                    label=name, required=False, widget=widget, max_length=400
                )
        elif play.kind not in (PlayKind.NOTE, PlayKind.ABANDONED):
            self.fields["player"] = PickField(players, label="Who")
        if play.kind != PlayKind.SITS_OUT:
            self.fields["note"] = TextField(required=play.kind == PlayKind.NOTE, rows=2)


class PlayersForm(Form):
    is_first = forms.BooleanField(label="It was the first game", required=False)
    is_last = forms.BooleanField(label="It was the last game", required=False)

    def __init__(self, data: Any, seats: int, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for seat in range(seats):
            self.fields[f"seat_{seat}"] = PickField(
                names, "Nobody", label=f"Seat {seat + 1}", required=False
            )

    def seats(self) -> list[int | None]:
        return [value for name, value in self.cleaned_data.items() if name.startswith("seat_")]


@night_view(Role.TABLE_PASS)
def edit_entry(request: Request, night: Night, game_id: int, entry_id: int) -> HttpResponse:
    played, people = load_or_404(night, game_id), Directory()
    # If it has been corrected since the page was drawn, its correction is what stands.
    origin = rewriting.origin_of(get_object_or_404(Entry, id=entry_id, game=game_id).id)
    writings = {origin, *played.game.entries.filter(origin=origin).values_list("id", flat=True)}
    old = next((entry for entry in played.plays if entry.id in writings), None)
    if old is None:
        raise Refusal("That entry has been undone or struck.")
    names = people.all_names

    def build() -> Correction:
        if "strike" in request.POST:
            return corrections.striking(played, old, names)
        unsure = (p for line in played.sheet.lines if line.play.id == old.id for p in line.went_out)
        new = read_correction(request.POST, people, unsure)
        return corrections.replacing(played, old, new, names)

    form = PlayForm(posted(request), old, people.names(played.game.players))
    return _correct(request, night, played, form, build, title="Correct an entry", can_strike=True)


@night_view(Role.TABLE_PASS)
def insert_entry(request: Request, night: Night, game_id: int) -> HttpResponse:
    played, people = load_or_404(night, game_id), Directory()
    names, kind = people.all_names, request.GET.get("kind", PlayKind.HAND.value)
    if kind not in PLAY_KINDS:
        raise Http404
    again = number_in(request.GET, "again")
    struck = next((s for s in struck_entries(played) if s.play.id == again), None)
    if struck and not struck.can_be_put_back:
        raise Refusal("That entry is back on the sheet already.")
    form = PlayForm(
        posted(request),
        struck.play if struck else Play(PlayKind(kind)),
        people.names(played.game.players),
    )
    places = {
        at: f"After: {narration.entry_words(p, names)[:60]}" for at, p in enumerate(played.plays, 1)
    }
    form.fields["position"] = PickField(
        {0: "At the start", **places},
        None,
        label="Where",
        initial=struck.place_in(played) if struck else len(places),
    )
    form.order_fields(["position"])

    def build() -> Correction:
        new = read_correction(request.POST, people)._replace(
            replaces=struck.play.id if struck else 0
        )
        return corrections.inserting(played, form.cleaned_data["position"], new, names)

    return _correct(
        request,
        night,
        played,
        form,
        build,
        title="Put an entry back" if struck else "Insert an entry",
    )


@night_view(Role.TABLE_PASS)
def players(request: Request, night: Night, game_id: int) -> HttpResponse:
    played, people = load_or_404(night, game_id), Directory()
    game = played.game
    others = (
        people.pick_list(on=night.date) if request.visitor.is_member else presence(night, people)
    )
    initial = {f"seat_{at}": player for at, player in enumerate(game.players)}
    initial |= {"is_first": game.is_first, "is_last": game.is_last}
    seats, playing = Seats(night, people), set(map(people.canonical_id, game.players))
    names = people.names([*game.players, *(seats.record(p) for p in others if p not in playing)])
    form = PlayersForm(posted(request), len(game.players) + 1, names, initial=initial)

    def build() -> Correction:
        marks = (form.cleaned_data["is_first"], form.cleaned_data["is_last"])
        return corrections.redealing(played, form.seats(), marks, people)

    intro = "Put the right person in a seat, and they take over its scores."
    return _correct(request, night, played, form, build, title="Players and marks", intro=intro)


def _correct(
    request: Request,
    night: Night,
    played: ReplayedGame,
    form: forms.BaseForm,
    build: Callable[[], Correction],
    **context: Any,
) -> HttpResponse:
    """The form, then a preview of what it changes, then the table's choice."""
    if request.method == "GET":
        require_open(night)
    game, choice = played.game, request.POST.get("choice")
    scoring = [entry.id for entry in played.plays], played.sheet.deal
    rests_on = {f"Game {game.number} has changed. Check this against it once more.": scoring}
    context |= {"night": night, "back": game.get_absolute_url()}

    def save(_: dict[str, Any]) -> HttpResponse:
        require_open(night)
        shown = context | {"form": form, "seen": staleness.seen(rests_on)}
        if choice == "edit":
            return render(request, "games/correct.html", shown)
        correction, people = build(), Directory()
        if (correction.deal, correction.plays) == (played.sheet.deal, played.plays):
            return done(request, "That is how it reads already.", game.get_absolute_url())
        taken_out = _taken_out(played, correction, people) if request.visitor.is_member else {}
        if choice not in ("play-on", "stand"):
            shown |= _preview_context(corrections.preview(played, correction, people), people)
            shown |= {"correction": correction, "taken_out": taken_out}
            return render(request, "games/preview.html", shown)
        absent = [person for person in taken_out if str(person) in request.POST.getlist("absent")]
        stands = choice == "stand"
        corrections.correct(
            request.visitor.name, night, played, correction, stand_as_played=stands, absent=absent
        )
        return done(
            request,
            f"Noted. {STANDS}" if stands else "Corrected.",
            night,
            subject=step_subject(night),
        )

    return form_page(request, form, save, "games/correct.html", rests_on=rests_on, **context)


def _taken_out(
    played: ReplayedGame, correction: Correction, people: Directory
) -> dict[int, tuple[str, bool]]:
    """Who would then have played no game, and whether their name was likely just a wrong tick."""
    game, here = played.game, presence(played.game.night, people)
    return {
        player: (people.name(player), heir is not None and people.canonical_id(heir) not in here)
        for player, heir in correction.heirs.items()
        if player not in correction.deal.players
        and table.games_of(game.night, people.records_of(player)) == [game]
    }


def _preview_context(found: Preview, people: Directory) -> dict[str, Any]:
    before, after = found.before, found.after
    names = people.names([*before.deal.players, *after.deal.players])
    old_money, new_money = winnings([before], ()), winnings([after], ())
    return {
        "preview": found,
        "outcomes": [narration.outcome(sheet, names)[0] for sheet in (before, after)],
        "rows": [
            (
                name,
                before.totals.get(p, "–"),
                after.totals.get(p, "–"),
                old_money.get(p, 0),
                new_money.get(p, 0),
            )
            for p, name in names.items()
        ],
        "dropped": [(narration.entry_words(entry, names), why) for entry, why in found.dropped],
        "may_buy_in": [names[player] for player in after.undecided],
    }
