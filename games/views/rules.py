"""The rules of the game in play, for settling an argument."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render

from clubsite.common.web.access import Request, Role
from clubsite.common.web.forms import filters
from constitution.display.documents import card_values, stakes
from constitution.engine.rules import Rules
from constitution.queries.editions import Constitution
from constitution.queries.searching import answers
from constitution.queries.sections import Section
from constitution.views.articles import SearchForm
from games.queries.replay import current_game
from members.models import Night
from members.views.night_view import night_view


@night_view(Role.TABLE_PASS)
def rules(request: Request, night: Night) -> HttpResponse:
    constitution, game, form = Constitution.load(), current_game(night), SearchForm(request.GET)
    coming = constitution.timeline.on(night.date).with_thresholds(night.thresholds)
    game = game if game and not game.is_finished else None
    played = game.deal.rules if game else coming
    sections = [_as_in(section, played) for section in constitution.edition(night.date)]
    question = filters(form)["q"]
    context = {
        "night": night,
        "game": game,
        "form": form,
        "question": question,
        "rules": played,
        "is_changing": played != coming,
        "cards": card_values(played),
        "stakes": stakes(played),
        "sections": answers(question, sections) if question else sections,
    }
    return render(request, "games/rules.html", context)


def _as_in(section: Section, played: Rules) -> Section:
    """Wording that a vote has changed since the deal gets this game's values beside it."""
    differs = played.differences_from(section.rules).keys() & set(section.keys)
    return replace(section, rules=played, is_generated=False) if differs else section
