"""One game's page, and correcting it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.access import Request, Role
from clubsite.common.forms import Pick, form_page, posted
from clubsite.common.refusal import Refusal
from games import corrections, narration, play
from games.corrections import Correction, Preview
from games.display import ShownGame
from games.forms import PLAY_KINDS, GameDetailsForm, PlayersForm, PlayForm, number_in, read_play
from games.models import Game
from games.records.drawing import race
from games.replay import Played, load_game, plays_of
from games.scoring import Kind, Play
from games.sweep import winnings
from members.directory import Directory
from members.models import Night
from members.nights import night_view, presence, require_open


def _load(night: Night, game_id: int) -> Played:
    return load_game(get_object_or_404(Game, id=game_id, night=night))


def _url(night: Night, game_id: int) -> str:
    return f"{night.get_absolute_url()}games/{game_id}/"


@night_view(Role.TABLE_PASS)
def game_page(request: Request, night: Night, game_id: int) -> HttpResponse:
    played, people = _load(night, game_id), Directory()
    shown, names = ShownGame(played, people), people.all_names
    context = {
        "night": night,
        "url": _url(night, game_id),
        "shown": shown,
        "chart": race(played.sheet, shown.columns),
        "entries": [
            (
                line.play,
                line.hand if line.play.kind == Kind.HAND else "",
                narration.entry_words(line.play, names),
            )
            for line in played.sheet.lines
        ],
        "struck": [
            (p, narration.entry_words(p, names)) for p in plays_of(played.game, struck=True)
        ],
        "kinds": PLAY_KINDS,
        "can_change": night.is_open and not played.game.is_struck,
    }
    return render(request, "games/game.html", context)


@night_view(Role.TABLE_PASS)
def details(request: Request, night: Night, game_id: int) -> HttpResponse:
    game = _load(night, game_id).game

    def save(data: dict[str, Any]) -> str:
        play.describe_game(request.visitor.name, night, game_id, **data)
        return _url(night, game_id)

    initial = {"dealer": game.dealer_id, "keeper": game.keeper_id, "note": game.note}
    players = Directory().names(filter(None, [*game.players, game.keeper_id]))
    form = GameDetailsForm(posted(request), players, initial=initial)
    return form_page(request, form, save, title=f"Game {game.number}", night=night)


@night_view(Role.TABLE_PASS)
def edit_entry(request: Request, night: Night, game_id: int, entry_id: int) -> HttpResponse:
    played, people = _load(night, game_id), Directory()
    old = next((entry for entry in played.plays if entry.id == entry_id), None)
    if old is None:
        raise Refusal("That entry has been struck or corrected already.")
    names = people.all_names

    def build() -> Correction:
        if "strike" in request.POST:
            return corrections.striking(played, old, names)
        return corrections.replacing(played, old, read_play(request.POST, people), names)

    form = PlayForm(posted(request), old, people.names(played.game.players))
    return _correct(request, night, played, form, build, title="Correct an entry", can_strike=True)


@night_view(Role.TABLE_PASS)
def insert_entry(request: Request, night: Night, game_id: int) -> HttpResponse:
    played, people = _load(night, game_id), Directory()
    names, kind = people.all_names, request.GET.get("kind", Kind.HAND.value)
    if kind not in PLAY_KINDS:
        raise Http404
    again = number_in(request.GET, "again")
    start = next((p for p in plays_of(played.game, struck=True) if p.id == again), Play(Kind(kind)))
    form = PlayForm(posted(request), start, people.names(played.game.players))
    places = {
        at: f"After: {narration.entry_words(p, names)[:60]}" for at, p in enumerate(played.plays, 1)
    }
    form.fields["position"] = Pick(
        {0: "At the start", **places}, None, label="Where", initial=len(places)
    )
    form.order_fields(["position"])

    def build() -> Correction:
        new = read_play(request.POST, people)
        return corrections.inserting(played, form.cleaned_data["position"], new, names)

    return _correct(request, night, played, form, build, title="Insert an entry")


@night_view(Role.TABLE_PASS)
def players(request: Request, night: Night, game_id: int) -> HttpResponse:
    played, people = _load(night, game_id), Directory()
    game = played.game
    others = people.pick_list() if request.visitor.is_member else presence(night, people)
    initial = {f"seat_{at}": player for at, player in enumerate(game.players)}
    initial |= {"is_first": game.is_first, "is_last": game.is_last}
    names = people.names([*game.players, *others])
    form = PlayersForm(posted(request), len(game.players) + 1, names, initial=initial)

    def build() -> Correction:
        marks = (form.cleaned_data["is_first"], form.cleaned_data["is_last"])
        return corrections.redealing(played, form.seats(), marks, people)

    intro = "Put the right person in a seat, and they take over its scores."
    return _correct(request, night, played, form, build, title="Players and marks", intro=intro)


def _correct(
    request: Request,
    night: Night,
    played: Played,
    form: forms.BaseForm,
    build: Callable[[], Correction],
    **context: Any,
) -> HttpResponse:
    """The form, then a preview of what it changes, then the table's choice."""
    require_open(night)
    game, choice = played.game, request.POST.get("choice")
    context |= {"night": night, "back": _url(night, game.id), "revision": game.revision}

    def save(_: dict[str, Any]) -> str | HttpResponse:
        if choice == "edit":
            return render(request, "games/correct.html", {"form": form, **context})
        if number_in(request.POST, "revision") != game.revision:
            raise play.stale(night)
        correction, people = build(), Directory()
        if (correction.deal, correction.plays) == (played.sheet.deal, played.plays):
            return _url(night, game.id)
        if choice not in ("play-on", "stand"):
            found = corrections.preview(played, correction, people)
            shown = _preview_context(found, people) | {"form": form, "correction": correction}
            return render(request, "games/preview.html", context | shown)
        corrections.correct(
            request.visitor.name,
            night,
            played,
            game.revision,
            correction,
            stand_as_played=choice == "stand",
        )
        messages.info(
            request, "Noted. The game stands as played." if choice == "stand" else "Corrected."
        )
        return night.get_absolute_url()

    return form_page(request, form, save, "games/correct.html", **context)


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
