from datetime import date, timedelta

import pytest

from games.engine.scoring import PlayKind
from games.records.leaderboard import Span, trend
from members.models import Night
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    Table,
    import_file,
    pdf_text,
    person,
    text_of,
    today,
)
from tests.support.pages import Page


@pytest.fixture
def examples(club):
    import_file(EXAMPLES / "nights.csv")


def test_standings_for_a_year(member, examples):
    joey = member.get("/records/?year=1990").context["table"].data[0]
    assert (joey["name"], joey["net"], joey["win_rate"], joey["expected_rate"]) == (
        "Joey",
        255,
        1,
        0.25,
    )
    assert (joey["went_out"], joey["average"], joey["shut_outs"]) == (3, 1.2, 1)


def test_the_hall_of_fame_links_to_sheets_and_shares_ties(member, examples):
    records = {record.kind: record for record in member.get("/records/hall/").context["records"]}
    assert (records["kitty"].value, records["kitty"].holders[0].url) == (
        "$2.80",
        "/nights/2026-01-03/#game-1",
    )
    assert [(h.name, h.date) for h in records["winning-streak"].holders] == [
        ("Joey", date(1990, 6, 2))
    ]
    assert len(records["attendance-streak"].holders) == 5
    assert "Jan 3, 2026 The table 2" in text_of(member.get("/records/hall/return-to-zero/"))


def test_a_winning_streak_runs_across_years(member):
    for day in (date(2024, 12, 28), date(2025, 1, 4)):
        Table(day=day).win("Pam").win("Pam").close()
    assert "Longest winning streak 4 games Pam Jan 4, 2025" in text_of(member.get("/records/hall/"))


def test_the_table_is_told_when_a_record_falls_but_not_for_a_tie(member):
    Table(day=today() - timedelta(7)).win("Pam").close()
    table = Table().win("Joey")
    assert "New club record" not in text_of(member.get("/"))
    table.win("Mark", is_last=True)
    assert "New club record! Biggest kitty: $2.00, Mark." in text_of(member.get("/"))


@pytest.mark.parametrize(
    ("query", "days"),
    [
        ("year=1990", ["1990-06-02"]),
        ("event=four-zeros", ["2026-01-03"]),
        ("q=KITTY+back", ["2026-01-10"]),
        ("player={mike}&sort=hands", ["2026-01-10", "2026-01-03"]),
    ],
)
def test_searching_the_archive(member, examples, query, days):
    page = member.get("/nights/?" + query.format(mike=person("Mike Blom"))).context["page"]
    assert [str(row.record.date) for row in page] == days


def test_a_note_is_searchable_until_it_is_undone(member):
    table = Table().deal().enter(PlayKind.NOTE, note="ÉCLAIRS")
    assert member.get("/nights/?q=éclairs").context["page"].paginator.count == 1
    table.undo()
    assert member.get("/nights/?q=éclairs").context["page"].paginator.count == 0


def test_a_long_trend_is_by_year_and_respects_its_ends(examples):
    found = trend(Span(date(1990, 3, 1), date(2026, 1, 5)), [person("Joey")])
    assert (found.labels, found.net[person("Joey")]) == (["Start", "1990", "2026"], [0, 255, 160])


def test_a_chart_says_in_words_what_it_shows(member, examples):
    assert (
        b'aria-label="Running winnings, ending at: Joey $7.90'
        in member.get("/records/charts/").content
    )


def test_the_yearbook(member, examples):
    text = pdf_text(member.get("/records/yearbook-2026.pdf").content)
    for part in (
        "Yearbook 2026",
        "+$5.35, with 2 wins in 5 games",
        "Biggest kitty $2.80",
        "Joey sweeps",
        "Desert Joe",
    ):
        assert part in text
    assert "No game was finished in 2001" in text_of(member.get("/records/yearbook-2001.pdf"))


@pytest.mark.parametrize("url", ["/records/", "/records/charts/", "/records/hall/", "/nights/"])
def test_a_club_with_no_games_is_told_what_to_do(member, url):
    assert "No games yet" in text_of(member.get(url))


def test_a_tie_with_an_earlier_game_of_the_night_is_no_new_record(member):
    Table(day=today() - timedelta(7)).win("Pam").close()
    assert "New club record" in text_of(member.get(Table().win("Joey", is_first=True).url))
    Table.on(Night.objects.last()).win("Mark", is_last=True)
    assert "New club record" not in text_of(member.get("/"))


def test_the_archive_names_all_who_tie_and_counts_games_as_the_yearbook_does(member):
    Table().win("Joey").win("Pam").deal().enter(PlayKind.ABANDONED).close()
    assert "Joey and Pam +$1.00 2 2 0" in text_of(member.get("/nights/"))
    assert "2 games · 1 abandoned" in text_of(member.get("/"))


def test_a_record_names_everyone_who_shares_it_and_buy_ins_are_the_tables(member):
    table = Table([*ORIGINALS, "Zoë", "Lou"]).deal().hand("Joey", 101, 1, 1, 1, 1)
    table.enter(PlayKind.BUY_IN, "Artie").hand("Joey", *[101] * 5).close()
    records = {record.kind: record for record in member.get("/records/hall/").context["records"]}
    assert len(records["worst-hand"].holders) == 5
    assert [holder.name for holder in records["most-buy-ins"].holders] == ["The table"]


def test_the_winnings_chart_has_the_leaders_however_seldom_they_came(member):
    regulars = [f"Regular{number}" for number in range(10)]
    Table(regulars, today() - timedelta(2)).win("Regular0").close()
    Table(regulars, today() - timedelta(1)).win("Regular0").close()
    Table([*regulars[:9], "Zoë"]).win("Zoë").close()
    assert "Zoë $4.50" in member.get("/records/charts/").context["charts"]["winnings"]


def test_the_archives_export_can_be_imported(member, examples, tmp_path):
    link = Page(member, "/nights/?year=2026").find("a", "CSV")["href"]
    (tmp_path / "nights.csv").write_bytes(member.get(f"/nights/{link}").getvalue())
    assert import_file(tmp_path / "nights.csv").counts == {"new": 0, "same": 2, "differs": 0}


def test_a_filter_keeps_the_order_of_its_list(member):
    Table().win("Joey").close()
    assert Page(member, "/nights/?sort=-hands").value("sort") == ["-hands"]
