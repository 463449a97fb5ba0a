"""Games replayed under other rules: to see what a motion would do, or to apply an old vote."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from clubsite.common.formatting import counted, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.models import Motion
from constitution.queries.timeline import Timeline
from games.engine.scoring import Ending, IllegalPlay, check_deal
from games.models import Step
from games.queries.replay import ReplayedGame, ReplayedNight, replay_game, replay_nights
from games.services import books
from members.models import Night
from members.queries.directory import Directory


class Unfit(Exception):
    """A game could not have been played as written under the other rules."""


@dataclass
class Effect:
    before: Counter[int] = field(default_factory=Counter)
    after: Counter[int] = field(default_factory=Counter)
    games: int = 0
    nights: int = 0
    unfit: list[str] = field(default_factory=list)

    def add(self, old: ReplayedNight, new: ReplayedNight, people: Directory) -> None:
        self.before.update(old.winnings(people.canonical_id))
        self.after.update(new.winnings(people.canonical_id))
        self.nights += 1
        pairs = zip(old.games, new.games, strict=True)
        self.games += sum(a is not b for a, b in pairs if a.sheet.ending != Ending.ABANDONED)

    @property
    def extent(self) -> str:
        return f"{counted(self.games, 'game')} over {counted(self.nights, 'night')}"

    def rows(self, people: Directory) -> list[tuple[str, int, int, int]]:
        """Each player's name, winnings as played, winnings otherwise, and the difference."""
        rows = [
            (people.name(p), was, self.after[p], self.after[p] - was)
            for p, was in self.before.items()
        ]
        return sorted(rows, key=lambda row: -row[3])


def rescored(played: ReplayedGame, values: Mapping[str, Any], people: Directory) -> ReplayedGame:
    deal = played.sheet.deal
    rules = deal.rules.but(values)
    if rules == deal.rules:
        return played
    game = copy(played.game)
    game.deal = deal._replace(rules=rules)
    again = replay_game(game, played.plays)
    try:
        check_deal(again.sheet.deal)
        if again.sheet.illegal_plays:
            raise again.sheet.illegal_plays[0][1]
        if bool(again.sheet.ending) != bool(played.sheet.ending):
            raise IllegalPlay("It would not end where it does.")
    except IllegalPlay as illegal:
        reason = illegal.words(people.names(deal.players))
        raise Unfit(f"game {game.number} does not fit. {reason}") from None
    return again


def store_rules(games: Iterable[ReplayedGame]) -> None:
    for played in games:
        played.game.revision += 1
        played.game.save(update_fields=["rules", "revision"])
        # How it read before a correction may not fit the new rules.
        Step.objects.filter(night_id=played.game.night_id).delete()


def what_if(values: Mapping[str, Any], today: date, people: Directory) -> Effect:
    """The past year's finished games under other stakes. Nothing is stored."""
    effect = Effect()
    year = Night.objects.counted().filter(date__range=(today - timedelta(days=365), today))
    for replayed in (replayed.finished for replayed in replay_nights(year)):
        games = [rescored(played, values, people) for played in replayed.games]
        effect.add(replayed, ReplayedNight(replayed.night, games), people)
    return effect


def _governed(motion: Motion, people: Directory, effect: Effect) -> Iterator[ReplayedNight]:
    """Each night that an old vote would change, as it would be. Later votes keep their say."""
    if not motion.can_be_applied:
        raise Refusal("Only an old vote that passed and changes a rule value can be applied.")
    timeline = Timeline()
    (own,) = (change for change in timeline.changes if change.sequence == motion.sequence)
    later = timeline.changes[timeline.changes.index(own) + 1 :]
    for replayed in replay_nights(Night.objects.counted().filter(date__gte=own.since)):
        night, games = copy(replayed.night), []
        so_far = [change for change in later if change.since <= night.date]
        overruled = {
            key
            for change in so_far
            if change.since < night.date or not change.is_mid_night
            for key in change.values
        }
        values = {key: value for key, value in own.values.items() if key not in overruled}
        for played in replayed.games:
            # A game that carries the value of that night's own vote was dealt after it.
            rules = played.sheet.deal.rules
            voted = {
                k for c in so_far for k, value in c.values.items() if getattr(rules, k) == value
            }
            try:
                games.append(
                    rescored(played, {k: values[k] for k in values.keys() - voted}, people)
                )
            except Unfit as unfit:
                effect.unfit.append(f"{long_date(night.date)}: {unfit}")
                games.append(played)
        night.thresholds = night.thresholds.but(values)
        is_rescored = any(a is not b for a, b in zip(games, replayed.games, strict=True))
        if is_rescored or night.thresholds != replayed.night.thresholds:
            effect.add(replayed, ReplayedNight(night, games), people)
            yield ReplayedNight(night, games)


def effect_of(motion: Motion, people: Directory) -> Effect:
    effect = Effect()
    for _ in _governed(motion, people, effect):
        pass
    return effect


@writing()
def apply_old_vote(who: str, motion: Motion) -> Effect:
    motion.refresh_from_db()
    people, effect = Directory(), Effect()
    for replayed in _governed(motion, people, effect):
        replayed.night.save()
        store_rules(replayed.games)
        books.nights_changed([replayed], people)
        log(who, f"Rescored the night under “{motion.question}”.", replayed.night.id)
    log(who, f"Applied “{motion.question}” to {counted(effect.games, 'game')}.")
    return effect
