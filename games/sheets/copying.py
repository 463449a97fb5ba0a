"""Reading a sheet that is being copied in the grid, and storing it."""

from datetime import date

from clubsite.common.dates import read_date
from clubsite.common.formatting import counted, find_name, listed, long_date, name_key
from clubsite.common.models import Change
from clubsite.common.refusal import Refusal
from clubsite.common.writes import log, writing
from constitution.queries.timeline import Timeline
from games.engine.points import is_blank
from games.services import nights
from games.sheets import limits
from games.sheets.completeness import Completeness, spaced
from games.sheets.paper import PaperNight, stored_papers
from games.sheets.rows import SheetRow, check_money, read_winnings
from games.sheets.storing import replace_night, restate_gaps, store_nights
from games.sheets.totals import TotalsReader
from games.sheets.typed import TypedSheet, has_games_missing
from members.models import Night
from members.queries.directory import Directory
from members.queries.nights import night_on
from members.services.people import check_name, find_or_add


def stored_paper(night: Night, people: Directory) -> PaperNight:
    return next(stored_papers(Night.objects.filter(id=night.id), people))


class Copy:
    """A typed sheet set beside the club's records. Someone unknown has a negative number.

    It is refused at once only for its date or names. `check` says the rest.
    """

    def __init__(self, typed: TypedSheet, today: date, reopened: Night | None = None) -> None:
        self.typed, self.reopened, self.people = typed, reopened, Directory()
        self.day = _read_day(typed.date, today)
        self.columns, self.names = dict[int, int](), dict[int, str]()
        self._read_names()
        self.stored = night_on(self.day)
        rules = Timeline().at_start_of(self.day)
        self.old = stored_paper(reopened, self.people) if reopened else None
        own_rules = []
        if self.old and self.old.date == self.day:
            usual = rules.but({"sweep_cents": 0} if has_games_missing(self.old, rules) else {})
            own_rules = [sheet.deal.rules.differences_from(usual) for sheet in self.old.sheets]
            rules = rules.with_thresholds(self.old.thresholds)
        self.reader = TotalsReader(
            self.day,
            1,
            rules,
            self.names,
            are_games_missing=typed.are_games_missing,
            own_rules=own_rules,
        )
        for number, row in enumerate(typed.rows, 1):
            self.reader.read(SheetRow(number, "", row.game, row.note, self._filled(row.cells)))
        self.reader.finish()
        self.night = self.reader.night
        self.night.note = f"{typed.note}\n{self.night.note}".strip()
        self.night.present.update(self.names)
        for at, game in enumerate(self.old.games[: len(self.night.games)] if self.old else ()):
            self.night.games[at] = self.night.games[at]._replace(note=game.note)

    def _read_names(self) -> None:
        for column, name in enumerate(self.typed.names):
            if name:
                check_name(name)
                known = find_name(name, self.people.spellings)
                shown = self.people.name(known) if known else name
                if name_key(shown) in map(name_key, self.names.values()):
                    raise Refusal(f"{shown} heads two columns.")
                self.columns[column] = known or -1 - column
                self.names[self.columns[column]] = shown
        if not self.names:
            raise Refusal("Type the names across the top.")

    def _filled(self, texts: list[str]) -> list[tuple[int, str]]:
        filled = {column: text for column, text in enumerate(texts) if not is_blank(text)}
        if nameless := filled.keys() - self.columns.keys():
            raise Refusal(f"Column {min(nameless) + 1} has no name at its top.")
        return [(self.columns[column], text) for column, text in filled.items()]

    @property
    def unknown_names(self) -> list[str]:
        return [name for number, name in self.names.items() if number < 0]

    @property
    def replaced(self) -> Night | None:
        """The night on its date, unless that is the one that was opened in the grid."""
        return None if self.stored == self.reopened else self.stored

    @property
    def other_winners(self) -> str:
        """Who won on the night that was reopened, if the sheet now says otherwise."""
        was = [sheet.winner for sheet in self.old.sheets if sheet.winner] if self.old else []
        now = [sheet.winner for sheet in self.night.sheets if sheet.winner]
        if now[: len(was)] == was:
            return ""
        return (
            f"The winners on record are {listed(map(self.people.name, was))}. This sheet differs."
        )

    def read_money(self) -> None:
        for person, text in self._filled(self.typed.money):
            try:
                self.night.money[person] = read_winnings(text)
            except Refusal as refusal:
                raise Refusal(f"The money of {self.names[person]}: {refusal}") from None
        check_money(self.night.money.values())
        self.night.query_money()

    def check(self) -> None:
        if self.reader.problems:
            raise Refusal(str(self.reader.problems[0]))
        self.read_money()
        if not (self.night.games or self.night.money):
            raise Refusal("There is nothing on the sheet yet.")
        limits.check_note(self.night.note)


def _read_day(text: str, today: date) -> date:
    if not text:
        raise Refusal("Type the date, and the sheet is read under the rules of that day.")
    nights.check_date(day := read_date(text))
    if day > today:
        raise Refusal(f"{long_date(day)} has not come yet.")
    return day


@writing()
def store(
    who: str, copy: Copy, today: date, *, is_paid: bool, was_miscopied: bool, completeness: str
) -> tuple[Night, str]:
    for name in copy.unknown_names:
        find_or_add(who, name)
    copy = Copy(copy.typed, today, copy.reopened)
    copy.check()
    paper, people, old = copy.night, copy.people, copy.reopened
    if completeness != Completeness.USUAL:
        *_, paper.gap_before, paper.gap_after = spaced(paper.spacing, completeness, date.min)
    if copy.replaced:
        paper.present |= stored_paper(copy.replaced, people).present
    if copy.stored is None:
        store_nights(who, [paper], people, is_paid)
    elif not paper.adds_nothing_to(stored_paper(copy.stored, people)):
        replace_night(who, paper, people, is_paid, was_miscopied=was_miscopied)
    restate_gaps([paper])
    night = Night.objects.counted().get(date=paper.date)
    if old and old != night:
        old.photos.update(night=night)
        nights.discard(who, old)
    played = counted(len(paper.games), "game") if paper.games else "its money"
    return night, log(who, f"Copied the sheet of {long_date(paper.date)}, with {played}.", night.id)


@writing()
def take_back(who: str, night: Night, desk: str) -> str:
    """Undo the copying of a new night."""
    last = Change.objects.filter(night_id=night.id).order_by("id").last()
    if not (night.is_from_paper and last and last.who == who and last.text.startswith("Copied")):
        raise Refusal("This night has changed since it was copied, so that cannot be undone.")
    nights.discard(who, night)
    night.photos.update(night=None, desk=desk)
    return f"{long_date(night.date)} is off the records, and back in the grid."
