"""The record book's lists."""

from typing import Any

import django_tables2 as tables

from clubsite.common.web.tables import (
    DayColumn,
    GainColumn,
    NumberColumn,
    PercentColumn,
)
from games.models import Feat
from games.records import hall
from members.queries.directory import Directory


class FormColumns(tables.Table):
    net = GainColumn("Winnings")
    wins = NumberColumn("Wins")
    win_rate = PercentColumn("Win rate")
    expected_rate = PercentColumn("Expected")
    games = NumberColumn("Games")
    nights = NumberColumn("Nights")
    went_out = NumberColumn("Went out")
    average = NumberColumn("Points a hand")


class StandingsTable(FormColumns):
    name = tables.Column("Player", order_by="sort_name", linkify=("games:player", [tables.A("id")]))
    buy_ins = NumberColumn("Buy-ins")
    buy_in_games = NumberColumn("Games bought into")
    buy_in_wins = NumberColumn("Of those, won")
    shut_outs = NumberColumn("Shut-outs")
    four_zeros = NumberColumn("Four zeros")
    sweeps = NumberColumn("Sweeps")
    results_only = NumberColumn("Games known by the winner alone")

    class Meta:
        sequence = ("name", "...")


class YearsTable(tables.Table):
    year = tables.Column()
    net = GainColumn("Winnings")
    wins = NumberColumn("Wins")
    win_rate = PercentColumn("Win rate")
    expected_rate = PercentColumn("Expected")


class TableOfPeople(tables.Table):
    def __init__(self, rows: Any, people: Directory) -> None:
        super().__init__(rows)
        self.people = people


class FeatTable(TableOfPeople):
    date = DayColumn(
        "Night",
        initial_sort_descending=True,
        linkify=lambda record, table: hall.holder(record, table.people).url,
    )
    person_id = tables.Column("Who", orderable=False, empty_values=())
    game_number = NumberColumn("Game", orderable=False)

    def render_person_id(self, record: Feat) -> str:
        return hall.holder(record, self.people).name
