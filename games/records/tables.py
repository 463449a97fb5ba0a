import datetime
from typing import Any

import django_tables2 as tables

from clubsite.common.formatting import listed, short_date
from clubsite.common.web.tables import Gain, NightDate, Number, Percent, Table, link
from games.models import Feat
from games.records import hall
from members.queries.directory import Directory


class FormColumns(Table):
    net = Gain("Winnings")
    wins = Number("Wins")
    win_rate = Percent("Win rate")
    expected_rate = Percent("Expected")
    games = Number("Games")
    nights = Number("Nights")
    went_out = Number("Went out")
    average = Number("Points a hand")


class StandingsTable(FormColumns):
    name = tables.Column("Player", order_by="sort_name")
    buy_ins = Number("Buy-ins")
    buy_in_games = Number("Games bought into")
    buy_in_wins = Number("Of those, won")
    shut_outs = Number("Shut-outs")
    four_zeros = Number("Four zeros")
    sweeps = Number("Sweeps")

    class Meta:
        sequence = ("name", "...")

    def render_name(self, record: dict[str, Any]) -> str:
        return link(f"/records/players/{record['id']}/", record["name"])

    def value_name(self, value: str) -> str:
        return value


class YearsTable(Table):
    year = tables.Column()
    net = Gain("Winnings")
    wins = Number("Wins")
    win_rate = Percent("Win rate")
    expected_rate = Percent("Expected")


class TableOfPeople(Table):
    def __init__(self, rows: Any, people: Directory) -> None:
        super().__init__(rows)
        self.people = people


class ArchiveTable(TableOfPeople):
    date = NightDate("Night", initial_sort_descending=True)
    leaders = tables.Column("Best", orderable=False, empty_values=([],))
    leader_cents = Gain("Won", order_by=("leader_cents", "date"))
    games = Number(order_by=("games", "date"))
    hands = Number(order_by=("hands", "date"))
    buy_ins = Number("Buy-ins", order_by=("buy_ins", "date"))

    def render_leaders(self, value: list[int]) -> str:
        return listed(map(self.people.name, value))


class FeatTable(TableOfPeople):
    date = tables.Column("Night", initial_sort_descending=True)
    person_id = tables.Column("Who", orderable=False, empty_values=())
    game_number = Number("Game", orderable=False)

    def render_date(self, record: Feat) -> str:
        return link(hall.holder(record, self.people).url, short_date(record.date))

    def value_date(self, record: Feat) -> datetime.date:
        return record.date

    def render_person_id(self, record: Feat) -> str:
        return hall.holder(record, self.people).name
