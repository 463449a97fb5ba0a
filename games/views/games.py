"""One game's page, and its details."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from clubsite.common.web.access import Request, Role
from clubsite.common.web.fields import Form, PickField, TextField
from clubsite.common.web.forms import edit_page, posted
from clubsite.common.web.submissions import done
from games.display.shown import ShownGame
from games.engine import narration
from games.models import Game
from games.queries.replay import ReplayedGame, load_game
from games.queries.struck import struck_entries
from games.records.drawing import race
from games.services import play
from games.views.plays import PLAY_KINDS
from members.models import Night
from members.queries.directory import Directory
from members.views.night_view import night_view


class GameDetailsForm(Form):
    note = TextField(label="Note on the game", required=False)

    def __init__(self, data: Any, players: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["dealer"] = PickField(players, "Not noted", required=False)
        self.fields["keeper"] = PickField(players, "Not noted", label="Keeps score", required=False)


def load_or_404(night: Night, game_id: int) -> ReplayedGame:
    return load_game(get_object_or_404(Game, id=game_id, night=night))


@night_view(Role.TABLE_PASS)
def game_page(request: Request, night: Night, game_id: int) -> HttpResponse:
    played, people = load_or_404(night, game_id), Directory()
    shown, names = ShownGame(played, people), people.all_names
    context = {
        "night": night,
        "shown": shown,
        "chart": race(played.sheet, shown.columns),
        "entries": [
            (
                line.play,
                line.hand if line.play.is_hand else "",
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
    game = load_or_404(night, game_id).game

    def save(data: dict[str, Any]) -> HttpResponse:
        play.describe_game(request.visitor.name, night, game_id, **data)
        return done(
            request, f"The details of game {game.number} are saved.", game.get_absolute_url()
        )

    initial = {"dealer": game.dealer_id, "keeper": game.keeper_id, "note": game.note}
    players = Directory().names(filter(None, [*game.players, game.keeper_id]))
    form = GameDetailsForm(posted(request), players, initial=initial)
    return edit_page(request, form, save, title=f"Game {game.number}", night=night)
