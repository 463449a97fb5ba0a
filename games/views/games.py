"""One game's page, and correcting it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.refusal import Refusal
from clubsite.common.web import staleness
from clubsite.common.web.access import Request, Role
from clubsite.common.web.forms import Pick, edit_page, form_page, number_in, posted
from clubsite.common.web.submissions import done
from games.display.shown import ShownGame
from games.engine import narration
from games.engine.scoring import Kind, Play
from games.engine.sweep import winnings
from games.forms import PLAY_KINDS, GameDetailsForm, PlayersForm, PlayForm, read_play
from games.models import Entry, Game
from games.queries.replay import Played, load_game
from games.queries.struck import struck_entries
from games.records.drawing import race
from games.services import corrections, play, rewriting, table
from games.services.corrections import Correction, Preview
from games.views.scoring import step_subject
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import night_view, presence, require_open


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
        "struck": [(s, narration.entry_words(s.play, names)) for s in struck_entries(played)],
        "kinds": PLAY_KINDS,
        "can_change": night.is_open and not played.game.is_struck,
    }
    return render(request, "games/game.html", context)


@night_view(Role.TABLE_PASS)
def details(request: Request, night: Night, game_id: int) -> HttpResponse:
    game = _load(night, game_id).game

    def save(data: dict[str, Any]) -> HttpResponse:
        play.describe_game(request.visitor.name, night, game_id, **data)
        return done(request, f"The details of game {game.number} are saved.", _url(night, game_id))

    initial = {"dealer": game.dealer_id, "keeper": game.keeper_id, "note": game.note}
    players = Directory().names(filter(None, [*game.players, game.keeper_id]))
    form = GameDetailsForm(posted(request), players, initial=initial)
    return edit_page(request, form, save, title=f"Game {game.number}", night=night)


@night_view(Role.TABLE_PASS)
def edit_entry(request: Request, night: Night, game_id: int, entry_id: int) -> HttpResponse:
    played, people = _load(night, game_id), Directory()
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
    struck = next((s for s in struck_entries(played) if s.play.id == again), None)
    if struck and not struck.can_be_put_back:
        raise Refusal("That entry is back on the sheet already.")
    form = PlayForm(
        posted(request),
        struck.play if struck else Play(Kind(kind)),
        people.names(played.game.players),
    )
    places = {
        at: f"After: {narration.entry_words(p, names)[:60]}" for at, p in enumerate(played.plays, 1)
    }
    form.fields["position"] = Pick(
        {0: "At the start", **places},
        None,
        label="Where",
        initial=struck.place_in(played) if struck else len(places),
    )
    form.order_fields(["position"])

    def build() -> Correction:
        new = read_play(request.POST, people)._replace(replaces=struck.play.id if struck else 0)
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
    played, people = _load(night, game_id), Directory()
    game = played.game
    others = people.pick_list() if request.visitor.is_member else presence(night, people)
    initial = {f"seat_{at}": player for at, player in enumerate(game.players)}
    initial |= {"is_first": game.is_first, "is_last": game.is_last}
    seats, playing = table.Seats(night, people), set(map(people.main, game.players))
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
    played: Played,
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
    context |= {"night": night, "back": _url(night, game.id)}

    def save(_: dict[str, Any]) -> HttpResponse:
        require_open(night)
        shown = context | {"form": form, "seen": staleness.seen(rests_on)}
        if choice == "edit":
            return render(request, "games/correct.html", shown)
        correction, people = build(), Directory()
        if (correction.deal, correction.plays) == (played.sheet.deal, played.plays):
            return done(request, "That is how it reads already.", _url(night, game.id))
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
            f"Noted. {corrections.STANDS}" if stands else "Corrected.",
            night,
            subject=step_subject(night),
        )

    return form_page(request, form, save, "games/correct.html", rests_on=rests_on, **context)


def _taken_out(
    played: Played, correction: Correction, people: Directory
) -> dict[int, tuple[str, bool]]:
    """Who would then have played no game, and whether their name was likely just a wrong tick."""
    game, here = played.game, presence(played.game.night, people)
    return {
        player: (people.name(player), heir is not None and people.main(heir) not in here)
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
