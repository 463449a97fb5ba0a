"""The table's state is the night's own, the same on every phone and through merges and moves."""

from datetime import timedelta

import pytest

from clubsite.common.files import spreadsheets
from clubsite.common.refusal import Refusal
from games.engine.scoring import PlayKind
from games.services import leaving, nights, radio
from games.sheets.exporting import sheet_rows
from ledger import queries
from ledger.services import payments
from members.models import Excuse, Night, Person
from members.queries.directory import Directory
from members.services import merging, people
from tests.support.helpers import (
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    debts,
    import_file,
    person,
    propose,
    today,
)
from tests.support.pages import Page

FIVE = [*ORIGINALS, "Zoë"]
WITH_ARTY = ["Joey", "Arty", "Mark", "Pam"]


@pytest.fixture
def at(club):
    return Table(FIVE)


def leave_page(client, at, name):
    return Page(client, f"{at.url}leave/").follow(name)


def dealt(at):
    return list(Directory().names(at.played.game.players).values())


def merge_arty():
    arty = Person.objects.get(name="Arty")
    merging.merge(WHO, arty, person("Artie"))
    return arty


def test_an_early_last_game_reaches_every_phone_once_and_then_the_leaver_goes(
    member, secretary, at
):
    old_board = Page(secretary, at.win("Joey").url)
    leave_page(member, at, "Zoë").tap("Play the last game now")
    board = old_board.tap("Start game 2")
    assert "The plan for the last game has changed" in board
    board.tap("Start game 2")
    assert at.played.game.is_last and dealt(at) == FIVE
    board = Page(member, at.hand("Pam", *[101] * 4).url)
    assert "Zoë is going home" in board and board.value("is_last") == []
    assert dealt(at.deal()) == list(ORIGINALS)
    at.undo()
    Page(member, "/").tap("Zoë stays")
    assert dealt(at.deal()) == FIVE


def test_a_last_game_that_is_put_off_is_not_ticked_again(member, at):
    leaving.leave_after_last_game(WHO, at.night, person("Zoë"))
    assert Page(member, at.win("Joey").url).value("is_last") == []


@pytest.mark.parametrize("other_undo", ["#messages", "#undo"])
def test_undo_of_leaving_returns_someone_to_their_seat_and_their_vote(member, at, other_undo):
    board = leave_page(member, at.deal(), "Mark").tap("leaves now")
    board.soup.select_one(other_undo).decompose()
    board.tap("Undo")
    assert person("Mark") in at.played.sheet.still_in and at.playing == FIVE
    assert at.vote(propose(rule_values={"ante_cents": 5})).state == "passed"


def test_the_leave_screen_warns_of_a_shut_out_while_one_is_possible(member, at):
    assert "would cost Mark 25¢ more" in leave_page(member, at.deal(), "Mark")
    at.hand("Joey", 1, 1, 1, 1).hand("Pam", 1, 1, 1, 1)
    assert "shut-out" not in leave_page(member, at, "Mark")


def test_the_radio_and_the_pencil_pass_to_the_leavers_left(member, at):
    radio.work_radio(WHO, at.night, "give", person("Mark"))
    assert "Mark keeps score" in Page(member, at.deal(dealer=person("Pam")).url)
    board = leave_page(member, at, "Mark").tap("leaves now")
    assert "Pam keeps score" in board
    assert "Radio: Pam" in board.tap("pass the remote")


def test_a_reason_for_a_couple_is_kept_though_nobody_moves(member, at):
    people.add_couple(WHO, Person.objects.get(name="Joey"), person("Artie"), None, None)
    board = Page(member, "/").follow("Change seats").tap("Save", why="Bad back")
    assert "Side by side" not in board
    assert "Side by side: Joey and Artie. Bad back" in Page(member, f"{at.url}sheet/")


def test_a_move_takes_only_the_nights_own_excuses(club):
    people.excuse(WHO, person("Mike Blom"), today(), today(), "Given beforehand")
    at = Table()
    people.excuse(WHO, person("Zoë"), today(), today(), "For this night")
    nights.move(WHO, at.night, earlier := today() - timedelta(7), today())
    assert [e.first_day for e in Excuse.objects.exclude(first_day=None).order_by("id")] == [
        today(),
        earlier,
    ]


def test_an_abandoned_last_game_is_dealt_again_and_survives_a_sheet_file(member, at, tmp_path):
    at.win("Joey").deal(is_last=True).enter(PlayKind.ABANDONED)
    Page(member, "/").tap("Start game 3")
    assert at.played.sheet.kitty == 250
    at.hand("Pam", *[101] * 4).close()
    with (tmp_path / "nights.csv").open("wb") as file:
        spreadsheets.write(file, sheet_rows(Night.objects.counted()), "csv")
    assert import_file(tmp_path / "nights.csv").counts["same"] == 1


def fix_players(client, at, *names):
    seats = {f"seat_{number}": person(name) for number, name in enumerate(names)}
    return Page(client, f"{at.game_url}players/").tap("See", **seats).tap("Make the correction")


def test_fixing_the_players_swaps_two_columns(member, at):
    fix_players(member, at.deal().hand("Joey", 10, 20, 30, 40), "Joey", "Mark", "Artie")
    assert [at.played.sheet.totals[person(name)] for name in ("Artie", "Mark")] == [20, 10]


def test_the_right_player_is_dealt_the_next_game_until_that_is_undone(member, at):
    at.win("Joey")
    fix_players(member, at, "Joey", "Mike Blom")
    assert at.playing == ["Joey", "Mike Blom", "Mark", "Pam", "Zoë"]
    assert not at.night.attendance.filter(person=person("Artie")).exists()
    at.undo()
    assert at.playing == dealt(at) == FIVE and at.night.attendance.count() == 5
    assert_books_agree()


def test_someone_replaced_by_an_import_is_deleted_cleanly(secretary, tmp_path):
    day = today() - timedelta(1)
    Table([*ORIGINALS, "Gsu"], day).close()
    (tmp_path / "night.csv").write_text(
        f"date,entry,Joey,Artie,Mark,Pam,Gus\n{day},present,x,x,x,x,x"
    )
    import_file(tmp_path / "night.csv", replace=True)
    people.delete_person(WHO, Person.objects.get(name="Gsu"))
    assert "Start game 1" in Page(secretary, "/").tap("Open the night", present=person("Gus"))


def test_someone_whom_only_a_struck_game_names_cannot_be_deleted(club):
    at = Table(FIVE)
    at.vote(propose(rule_values={"ante_cents": 0})), at.deal().undo()
    at.night.attendance.filter(person=person("Zoë")).delete()
    with pytest.raises(Refusal, match="cannot be deleted"):
        people.delete_person(WHO, Person.objects.get(name="Zoë"))


def test_two_records_merged_after_closing_take_one_seat(club):
    at = Table([*ORIGINALS, "Arty"]).close()
    merge_arty(), nights.reopen(WHO, at.night)
    assert dealt(at.deal()) == list(ORIGINALS) and at.played.sheet.kitty == 100


def test_a_merge_in_mid_night_can_be_played_through_and_separated(club):
    at = Table(WITH_ARTY).win("Joey")
    arty = merge_arty()
    at.win("Pam")
    merging.unmerge(WHO, arty)
    assert dealt(at) == at.playing == WITH_ARTY
    assert_books_agree()


@pytest.mark.parametrize("on_the_ledger", [False, True])
@pytest.mark.parametrize("artie_wins", [False, True])
def test_what_is_settled_while_merged_stays_settled_apart(club, on_the_ledger, artie_wins):
    earlier = Table(day=today() - timedelta(1)).win("Artie" if artie_wins else "Pam").close()
    later = Table(WITH_ARTY).win("Joey").close()
    arty = merge_arty()
    for night in [None] if on_the_ledger else [earlier.night, later.night]:
        payments.settle(WHO, night, today(), queries.plan(night, Directory()), "paid")
    merging.unmerge(WHO, arty)
    assert debts() == {} and queries.plan(later.night, Directory()) == []
    assert_books_agree()


def test_a_merge_shows_both_records_details_and_is_refused_for_a_couple(member, at):
    details = {
        "name": "Arty",
        "birth_month": today().month,
        "birth_day": today().day,
        "notes": "Likes pie",
    }
    people.save_person(WHO, person("Arty"), details)
    merge_arty()
    page = Page(member, f"/members/{person('Artie')}/")
    assert "Likes pie" in page and f"Birthday: {today():%B}" in page
    assert "Artie has a birthday" in Page(member, "/")
    people.add_couple(WHO, sue := Person.objects.get(id=person("Sue")), person("Susan"), None, None)
    with pytest.raises(Refusal, match="a couple"):
        merging.merge(WHO, sue, person("Susan"))
