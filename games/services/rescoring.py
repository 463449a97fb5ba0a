"""Games replayed under other rules: to see what a motion would do, or to apply an old vote."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import islice
from typing import Any, NamedTuple

from clubsite.common.formatting import counted, long_date
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.engine.rules import Rules
from constitution.models import Motion
from constitution.queries.timeline import Timeline, just_before
from games.engine.scoring import Ending, IllegalPlay, check_deal
from games.models import Game, Rescoring, Step
from games.queries.replay import BATCH, ReplayedGame, ReplayedNight, load_nights, replay_game
from games.services import books
from members.engine.standing import Thresholds
from members.models import Night
from members.queries.directory import Directory

Values = dict[str, Any]


class Holder(NamedTuple):
    """What holds rule values: a game or, with none, its night."""

    night: Night
    game_id: int | None
    values: Values
    is_copied: bool


# The values that a holder should have in place of its own.
Wanted = Callable[[Holder], Mapping[str, Any]]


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
    rows = [played.game for played in games]
    for game in rows:
        game.revision += 1
    Game.objects.bulk_update(rows, ["rules", "revision"])
    # How a game read before a correction may not fit the new rules.
    Step.objects.filter(night__in={game.night_id for game in rows}).delete()


def _plan(since: date, until: date, wanted: Wanted) -> dict[Night, dict[int | None, Values]]:
    """What would change on each night, found without replaying any."""
    nights = {n.id: n for n in Night.objects.counted().filter(date__range=(since, until))}
    games = Game.objects.filter(night__date__range=(since, until), is_struck=False)
    rows = list(games.values_list("night", "id", "rules", "is_copied"))
    played_live, usual = {night for night, *_, is_copied in rows if not is_copied}, vars(Rules())
    holders = [
        *(
            Holder(n, None, n.thresholds._asdict(), not n.active_at and n.id not in played_live)
            for n in nights.values()
        ),
        *(
            Holder(nights[night], game, usual | rules, is_copied)
            for night, game, rules, is_copied in rows
            if night in nights
        ),
    ]
    plan: dict[Night, dict[int | None, Values]] = {night: {} for night in nights.values()}
    for holder in holders:
        own = holder.values
        if values := {k: v for k, v in wanted(holder).items() if k in own and own[k] != v}:
            plan[holder.night][holder.game_id] = values
    return {night: values for night, values in plan.items() if values}


def _replays(
    since: date, until: date, wanted: Wanted, effect: Effect
) -> Iterator[list[tuple[ReplayedNight, ReplayedNight]]]:
    """Each night that would change, as it is and as it would be, a batch at a time."""
    plan, people = _plan(since, until, wanted), Directory()
    nights = iter(plan)
    while batch := list(islice(nights, BATCH)):
        pairs = []
        for old in load_nights(batch):
            values, new = plan[old.night], ReplayedNight(copy(old.night), [])
            new.night.thresholds = old.night.thresholds.but(values.get(None, {}))
            for played in old.games:
                try:
                    new.games.append(rescored(played, values.get(played.game.id, {}), people))
                except Unfit as unfit:
                    effect.unfit.append(f"{long_date(old.night.date)}: {unfit}")
                    new.games.append(played)
            if new.night.thresholds != old.night.thresholds or _changed_games(old, new):
                effect.add(old.finished, new.finished, people)
                pairs.append((old, new))
        yield pairs


def _changed_games(
    old: ReplayedNight, new: ReplayedNight
) -> list[tuple[ReplayedGame, ReplayedGame]]:
    return [(a, b) for a, b in zip(old.games, new.games, strict=True) if a is not b]


def preview(since: date, wanted: Wanted, until: date = date.max) -> Effect:
    effect = Effect()
    for _ in _replays(since, until, wanted, effect):
        pass
    return effect


def rescore(who: str, since: date, wanted: Wanted, why: str) -> tuple[Effect, list[Rescoring]]:
    """Store what `preview` shows. The caller keeps the notes of it, if it may be taken back."""
    people, effect, notes = Directory(), Effect(), list[Rescoring]()
    for pairs in filter(None, _replays(since, date.max, wanted, effect)):
        Night.objects.bulk_update([new.night for _, new in pairs], Thresholds._fields)
        store_rules(game for pair in pairs for _, game in _changed_games(*pair))
        books.nights_changed([new for _, new in pairs], people)
        for old, new in pairs:
            notes += _notes(old, new)
            log(who, f"Rescored the night {why}.", new.night.id)
    return effect, notes


def _notes(old: ReplayedNight, new: ReplayedNight) -> Iterator[Rescoring]:
    sides: list[tuple[Game | None, Values, Values]] = [
        (None, old.night.thresholds._asdict(), new.night.thresholds._asdict()),
        *(
            (a.game, vars(a.sheet.deal.rules), vars(b.sheet.deal.rules))
            for a, b in _changed_games(old, new)
        ),
    ]
    for game, was, now in sides:
        if after := {key: value for key, value in now.items() if was[key] != value}:
            before = {key: was[key] for key in after}
            yield Rescoring(night=old.night, game=game, before=before, after=after)


def keep(notes: list[Rescoring], motion: Motion, *, is_by_void: bool = False) -> None:
    for note in notes:
        note.motion, note.is_by_void = motion, is_by_void
    Rescoring.objects.bulk_create(notes, batch_size=500)


def what_if(values: Mapping[str, Any], today: date) -> Effect:
    """The past year's finished games under other stakes. Nothing is stored."""
    return preview(today - timedelta(days=365), lambda _: values, today)


def had_it_failed(motion: Motion, today: date) -> Effect:
    """The past year's games that were played under a vote, with the values that it replaced."""
    earlier, own = vars(Timeline().at(just_before(motion))), motion.rule_values.items()
    return preview(
        max(today - timedelta(days=365), motion.moment[0]),
        lambda holder: {k: earlier[k] for k, value in own if holder.values.get(k) == value},
        today,
    )


def _governed(motion: Motion) -> Wanted:
    """An old vote's values, wherever no later change has had its say."""
    if not motion.can_be_applied:
        raise Refusal("Only an old vote that passed and changes a rule value can be applied.")
    later = [change for change in Timeline().changes if change[:2] > motion.moment]

    def is_overruled(key: str, holder: Holder) -> bool:
        day = holder.night.date
        # A game that carries the value of that night's own vote was dealt after it.
        return any(
            change.since < day
            or not change.is_mid_night
            or holder.values.get(key) == change.values[key]
            for change in later
            if change.since <= day and key in change.values
        )

    return lambda holder: {
        k: v for k, v in motion.rule_values.items() if not is_overruled(k, holder)
    }


def effect_of(motion: Motion) -> Effect:
    return preview(motion.moment[0], _governed(motion))


@writing()
def apply_old_vote(who: str, motion: Motion) -> Effect:
    motion.refresh_from_db()
    effect, notes = rescore(who, motion.moment[0], _governed(motion), f"under “{motion.question}”")
    keep(notes, motion)
    log(who, f"Applied “{motion.question}” to {counted(effect.games, 'game')}.")
    return effect
