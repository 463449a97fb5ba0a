"""Changing what is already on the sheet, after seeing what would follow from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from games import books, play, table
from games.models import Entry
from games.narration import entry_words
from games.replay import Played, as_entry, load_game, replayed
from games.scoring import Deal, Kind, Play, Sheet, score
from members.directory import Directory
from members.models import Night


class Correction(NamedTuple):
    """A game as it should read. A play with no id is new; `subject` is the one that was typed."""

    words: str
    deal: Deal
    plays: list[Play]
    subject: Play | None = None


@dataclass(frozen=True)
class Preview:
    before: Sheet
    after: Sheet
    # What the table would have to give up to play on from the correction, each with its reason.
    dropped: list[tuple[Play, str]]

    @property
    def needs_a_choice(self) -> bool:
        return bool(self.dropped) or bool(self.before.ending and not self.after.ending)


def replacing(played: Played, old: Play, new: Play, names: Mapping[int, str]) -> Correction:
    same_score = new[:3] == old[:3]
    new = new._replace(id=old.id if same_score else 0)
    words = f"“{entry_words(old, names)}” should read “{entry_words(new, names)}”"
    if old.kind == new.kind == Kind.HAND and not same_score:
        hand = next(line.hand for line in played.sheet.lines if line.play is old)
        words = f"In hand {hand}, {_hand_differences(old, new, names)}"
    elif same_score and old.kind != Kind.NOTE:
        words = f"The note on “{entry_words(old, names)}” was “{old.note}” and is “{new.note}”"
    return Correction(words, played.sheet.deal, [new if p is old else p for p in played.plays], new)


def _hand_differences(old: Play, new: Play, names: Mapping[int, str]) -> str:
    def held(hand: Play, player: int) -> str:
        return (
            "went out" if player == hand.player else f"held {hand.scores.get(player, 'no cards')}"
        )

    return "; ".join(
        f"{name} {held(new, player)} (written: {held(old, player).removeprefix('held ')})"
        for player, name in names.items()
        if held(old, player) != held(new, player)
    )


def inserting(played: Played, position: int, new: Play, names: Mapping[int, str]) -> Correction:
    plays = [*played.plays[:position], new, *played.plays[position:]]
    return Correction(f"“{entry_words(new, names)}” was left out", played.sheet.deal, plays, new)


def striking(played: Played, old: Play, names: Mapping[int, str]) -> Correction:
    plays = [other for other in played.plays if other is not old]
    return Correction(f"“{entry_words(old, names)}” did not happen", played.sheet.deal, plays)


def redealing(
    played: Played, seats: Sequence[int | None], marks: tuple[bool, bool], people: Directory
) -> Correction:
    """Fix the players or the marks. A newcomer in a leaver's seat takes over their scores."""
    old = played.sheet.deal
    deal = Deal(old.rules, tuple(filter(None, seats)), *marks)
    heir = {
        player: seat if seat not in old.players else None
        for player, seat in zip(old.players, seats, strict=False)
        if player not in deal.players
    }

    def inherited(entry: Play) -> Play:
        scores = {heir.get(p, p): points for p, points in entry.scores.items()}
        player = entry.player and (heir.get(entry.player) or entry.player)
        new = Play(entry.kind, player, {p: n for p, n in scores.items() if p}, entry.note)
        return entry if new[:3] == entry[:3] else new

    words = f"It was a {deal.label} between {', '.join(map(people.name, deal.players))}"
    return Correction(words, deal, [inherited(entry) for entry in played.plays])


def preview(played: Played, correction: Correction, people: Directory) -> Preview:
    deal = correction.deal
    names = people.all_names
    merged = deal._replace(players=tuple(map(people.main, deal.players)))
    play.require_fit(played.game.night, merged, played.game.id)
    reasons = {id(p): misfit.words(names) for p, misfit in score(deal, correction.plays).misfits}
    if id(correction.subject) in reasons:
        raise Refusal(reasons[id(correction.subject)])
    kept, dropped, is_broken = [], [], False
    for entry in correction.plays:
        if id(entry) in reasons or (is_broken and entry.kind != Kind.NOTE):
            dropped.append(
                (entry, reasons.get(id(entry), "It follows a hand that no longer fits."))
            )
            # A buy-in that is no longer needed leaves the hands after it standing.
            is_broken = is_broken or entry.kind == Kind.HAND
        else:
            kept.append(entry)
    return Preview(played.sheet, score(deal, kept), dropped)


@writing()
def correct(
    who: str,
    night: Night,
    seen: Played,
    revision: int,
    correction: Correction,
    *,
    stand_as_played: bool = False,
) -> None:
    played, people = load_game(play.open_game(night, seen.game.id)), Directory()
    game = played.game
    if revision != game.revision or played.plays != seen.plays:
        raise play.stale(night)
    if (correction.deal, correction.plays) == (played.sheet.deal, played.plays):
        return
    outcome = preview(played, correction, people)
    if stand_as_played:
        note = Play(Kind.NOTE, note=f"{correction.words}. The game stands as played.")
        _store(played, played.sheet.deal, [*played.plays, note], people)
        log(who, f"Game {game.number}: {note.note}", night.id)
        return
    table.mark_present(night, correction.deal.players, people)
    _store(played, correction.deal, [line.play for line in outcome.after.lines], people)
    names = people.all_names
    struck = "".join(f" Struck: {entry_words(entry, names)}." for entry, _ in outcome.dropped)
    log(who, f"Corrected game {game.number}: {correction.words}.{struck}", night.id)


def _store(played: Played, deal: Deal, plays: list[Play], people: Directory) -> None:
    game, stored = played.game, []
    for position, entry in enumerate(plays):
        if entry.id:
            Entry.objects.filter(id=entry.id).update(position=position, note=entry.note)
        else:
            row = as_entry(game, position, entry)
            row.save()
            entry = entry._replace(id=row.id)
        stored.append(entry)
    game.entries.exclude(id__in=[entry.id for entry in stored]).update(is_struck=True)
    game.deal = deal
    game.dealer_id = game.dealer_id if game.dealer_id in deal.players else None
    game.save()
    books.post_game(game.night, replayed(game, stored), people)
    if not game.is_finished:
        books.summarise(game.night, people)
