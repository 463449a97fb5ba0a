"""Changing what is already on the sheet, after seeing what would follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from clubsite.common.refusal import Refusal
from clubsite.common.web.staleness import Stale
from clubsite.common.writes import writing
from games.engine.narration import entry_words
from games.engine.scoring import Deal, Ending, Play, PlayKind, Sheet, score
from games.models import Entry
from games.queries.replay import ReplayedGame, live_games, load_game
from games.queries.struck import STANDS
from games.services import play, rewriting, table
from members.models import Night
from members.queries.directory import Directory
from members.queries.seats import Seats
from members.services.attendance import change_seat, mark_present, set_attendance

REDEALT = "It was a "


class Correction(NamedTuple):
    """A game as it should read. A play with no id is new; `subject` is the one that was typed."""

    words: str
    deal: Deal
    plays: list[Play]
    subject: Play | None = None
    # The entry whose scoring it changes or strikes.
    mistaken: Play | None = None
    # When the players are fixed: who takes over each old player's column, if anyone.
    heirs: Mapping[int, int | None] = {}


@dataclass(frozen=True)
class Preview:
    before: Sheet
    after: Sheet
    # What the table would have to give up to play on from the correction, each with its reason.
    dropped: list[tuple[Play, str]]

    @property
    def needs_a_choice(self) -> bool:
        return bool(self.dropped) or bool(self.before.ending and not self.after.ending)


def replacing(played: ReplayedGame, old: Play, new: Play, names: Mapping[int, str]) -> Correction:
    same_score = new.scores_like(old)
    new = new._replace(id=old.id) if same_score else new._replace(replaces=old.id)
    words = f"“{entry_words(old, names)}” should read “{entry_words(new, names)}”"
    if old.kind == new.kind == PlayKind.HAND and not same_score:
        hand = next(line.hand for line in played.sheet.lines if line.play is old)
        words = f"In hand {hand}, {_hand_differences(old, new, names)}"
    elif same_score and old.kind != PlayKind.NOTE:
        words = f"The note on “{entry_words(old, names)}” was “{old.note}” and is “{new.note}”"
    plays = [new if p is old else p for p in played.plays]
    return Correction(words, played.sheet.deal, plays, new, None if same_score else old)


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


def inserting(
    played: ReplayedGame, position: int, new: Play, names: Mapping[int, str]
) -> Correction:
    plays = [*played.plays[:position], new, *played.plays[position:]]
    words = f"“{entry_words(new, names)}” {'is put back' if new.replaces else 'was left out'}"
    return Correction(words, played.sheet.deal, plays, new)


def striking(played: ReplayedGame, old: Play, names: Mapping[int, str]) -> Correction:
    plays = [other for other in played.plays if other is not old]
    return Correction(
        f"“{entry_words(old, names)}” did not happen", played.sheet.deal, plays, mistaken=old
    )


def redealing(
    played: ReplayedGame, seats: Sequence[int | None], marks: tuple[bool, bool], people: Directory
) -> Correction:
    """Fix the players or the marks. Whoever is put in a seat takes over its scores."""
    old = played.sheet.deal
    deal = Deal(old.rules, tuple(filter(None, seats)), *marks)
    heirs = dict(zip(old.players, seats, strict=False))
    for player, heir in heirs.items():
        # Someone who only moved to the spare seat keeps their own.
        if heir is None and player in deal.players and player not in heirs.values():
            heirs[player] = player

    def inherited(entry: Play) -> Play:
        scores = {heir: points for p, points in entry.scores.items() if (heir := heirs[p])}
        new = Play(entry.kind, entry.player and heirs[entry.player], scores, entry.note)
        return entry if new.scores_like(entry) else new._replace(replaces=entry.id)

    words = f"{REDEALT}{deal.label} between {', '.join(map(people.name, deal.players))}"
    return Correction(words, deal, [inherited(entry) for entry in played.plays], heirs=heirs)


def require_sound_deal(played: ReplayedGame, sheet: Sheet, people: Directory) -> None:
    deal = sheet.deal._replace(players=tuple(map(people.canonical_id, sheet.deal.players)))
    if sheet.ending == Ending.ABANDONED:
        deal = deal._replace(is_first=False, is_last=False)
    play.require_fit(played.game.night, deal, played.game.id)


def preview(played: ReplayedGame, correction: Correction, people: Directory) -> Preview:
    deal, names = correction.deal, people.all_names
    reasons = {
        id(p): illegal.words(names) for p, illegal in score(deal, correction.plays).illegal_plays
    }
    if id(correction.subject) in reasons:
        raise Refusal(reasons[id(correction.subject)])
    kept, dropped, is_broken = [], [], False
    for entry in correction.plays:
        if id(entry) in reasons or (is_broken and entry.kind != PlayKind.NOTE):
            dropped.append(
                (entry, reasons.get(id(entry), "It follows a hand that no longer fits."))
            )
            # A buy-in that is no longer needed leaves the hands after it standing.
            is_broken = is_broken or entry.is_hand
        else:
            kept.append(entry)
    after = score(deal, kept)
    require_sound_deal(played, after, people)
    return Preview(played.sheet, after, dropped)


@writing()
def correct(
    who: str,
    night: Night,
    seen: ReplayedGame,
    correction: Correction,
    *,
    stand_as_played: bool = False,
    absent: Iterable[int] = (),
) -> str:
    """`absent` are people whom the correction takes out of the game and who never came."""
    played, people = load_game(play.open_game(night, seen.game.id)), Directory()
    game = played.game
    if (played.sheet.deal, played.plays) != (seen.sheet.deal, seen.plays):
        raise Stale("The game changed first.")
    outcome = preview(played, correction, people)
    before, attendance = rewriting.snapshot(played), table.attendance_rows(night)
    concerns = rewriting.origin_of(correction.mistaken.id) if correction.mistaken else None
    if stand_as_played:
        note = Play(PlayKind.NOTE, note=f"{correction.words}. {STANDS}")
        *_, note = rewriting.store(played, played.sheet.deal, [*played.plays, note], people)
        Entry.objects.filter(id=note.id).update(concerns=concerns)
        words = f"Game {game.number}: {note.note}"
    else:
        outdated = _outdated_notes(played, correction, concerns)
        plays = [line.play for line in outcome.after.lines if line.play.id not in outdated]
        _follow_at_the_table(played, correction, people)
        rewriting.store(played, correction.deal, plays, people)
        for person in absent:
            set_attendance(who, night, people.canonical_id(person), is_present=False)
        names = people.all_names
        struck = "".join(f" Struck: {entry_words(entry, names)}." for entry, _ in outcome.dropped)
        words = f"Corrected game {game.number}: {correction.words}.{struck}"
    now = table.attendance_rows(night)
    moved = [p for p in attendance | now if attendance.get(p) != now.get(p)]
    before["attendance"] = [(person, attendance.get(person)) for person in moved]
    play.record_step(who, game, words, before=before)
    return words


def _outdated_notes(played: ReplayedGame, correction: Correction, concerns: int | None) -> set[int]:
    """The notes that let stand the very mistake that is now being corrected."""
    same = Q(note__startswith=REDEALT if correction.heirs else correction.words)
    if concerns:
        same |= Q(concerns=concerns)
    notes = played.game.entries.filter(same, kind=PlayKind.NOTE, note__endswith=STANDS)
    return set(notes.values_list("id", flat=True))


def _follow_at_the_table(played: ReplayedGame, correction: Correction, people: Directory) -> None:
    game, old, new = played.game, played.sheet.deal.players, correction.deal.players
    mark_present(game.night, new, people)
    seats, struck = Seats(game.night, people), correction.mistaken
    if struck and not correction.subject:
        table.return_with(struck, seats)
    if new == old:
        return
    game.dealer_id, game.keeper_id = (
        correction.heirs.get(person or 0, person) for person in (game.dealer_id, game.keeper_id)
    )
    if live_games(game.night).filter(number__gt=game.number).exists():
        return
    # The next game is dealt from the seats, which had the same mistake.
    for person in set(old) - set(new):
        change_seat(seats, person, is_playing=False)
    for person in set(new) - set(old):
        change_seat(seats, person, is_playing=True)
    for person, heir in correction.heirs.items():
        if heir and heir != person:
            change_seat(seats, heir, seat=seats.rows[people.canonical_id(person)].seat)
