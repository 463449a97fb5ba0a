import pytest

from games.engine.scoring import PlayKind
from games.models import Entry
from tests.support.helpers import ORIGINALS, Table, assert_books_agree, person, text_of


@pytest.fixture
def table(club):
    return Table().deal().hand("Joey", 20, 30, 40).hand("Pam", 5, 50, 50)


def correct(client, table, index, out=None, choice=None, **cells):
    plays = table.played.plays
    old = plays[index]
    form = {"kind": old.kind, "out": person(out) if out else old.player, "player": old.player}
    form |= {f"p{player}": points for player, points in old.scores.items()}
    form |= {f"p{person(n)}" if n in ORIGINALS else n: value for n, value in cells.items()}
    form |= {"choice": choice} if choice else {}
    return client.post(f"{table.game_url}entries/{old.id}/", form)


def test_a_preview_shows_totals_and_money_and_stores_nothing(member, table):
    page = text_of(correct(member, table, 0, Artie=0))
    assert "In hand 1, Artie held 0 (written: 20)" in page
    assert "Artie 70 50 −$0.45 −$0.35" in page
    assert Entry.objects.count() == 2


def test_what_follows_a_corrected_hand_is_replayed(member, table):
    correct(member, table, 0, Artie=0, choice="play-on")
    assert list(table.played.sheet.totals.values()) == [5, 50, 80, 40]
    assert Entry.objects.filter(is_struck=True).count() == 1
    assert "Joey · " in text_of(member.get(f"{table.url}history/"))
    assert_books_agree()


def test_later_hands_that_no_longer_fit_are_named(member, table):
    page = text_of(correct(member, table, 0, Mark=101))
    assert "There is a score for Mark, who was not holding cards" in page
    assert "Let the game stand as played" in page


def test_playing_on_invents_no_buy_in_and_keeps_the_struck_hand(member, table):
    lost = table.played.plays[1]
    correct(member, table, 0, Mark=101, choice="play-on")
    assert (table.played.sheet.undecided, table.played.sheet.kitty) == ([person("Mark")], 100)
    table.enter(PlayKind.BUY_IN, "Mark")
    form = member.get(f"{table.game_url}insert/?again={lost.id}").context["form"]
    again = {field.name: field.value() or "" for field in form}
    member.post(
        f"{table.game_url}insert/",
        again | {"choice": "play-on"},
    )
    assert list(table.played.sheet.totals.values()) == [5, 70, 90, 40]
    assert_books_agree()


def test_a_game_that_stands_as_played_only_gains_a_note(member, table):
    before = table.winnings, table.played.sheet.totals
    correct(member, table, 0, Mark=101, choice="stand")
    assert (table.winnings, table.played.sheet.totals) == before
    assert "Mark held 101 (written: 30). The game stands as played." in table.played.plays[-1].note


def test_a_buy_in_that_is_no_longer_needed_goes_alone(member, table):
    table.hand("Joey", 1, 30, 1).enter(PlayKind.BUY_IN, "Mark").hand("Joey", 1, 1, 1)
    correct(member, table, 2, Mark=3, choice="play-on")
    assert (table.played.sheet.hands, table.played.sheet.kitty) == (4, 100)


def test_a_hand_can_be_struck(member, table):
    correct(member, table, 0, strike="1", choice="play-on")
    assert list(table.played.sheet.totals.values()) == [5, 50, 50, 0]


def test_a_correction_that_is_itself_wrong_is_refused(member, table):
    assert "There is no score for Mark" in text_of(
        correct(member, table, 0, Mark="", choice="play-on")
    )


def test_a_confirmed_correction_sent_twice_acts_once(member, table):
    form = {"kind": "hand", "position": 0, "out": person("Joey"), "choice": "play-on"}
    form |= {f"p{person(name)}": 1 for name in ORIGINALS[1:]} | {"token": "t"}
    assert [member.post(f"{table.game_url}insert/", form).status_code for _ in "12"] == [302, 302]
    assert table.played.sheet.hands == 3


def test_the_right_player_takes_over_a_seat(member, table):
    seats = {f"seat_{at}": person(n) for at, n in enumerate(["Joey", "Artie", "Mike Blom", "Pam"])}
    form = {"is_first": "on", "choice": "play-on"}
    member.post(f"{table.game_url}players/", seats | form)
    assert table.played.sheet.totals[person("Mike Blom")] == 80
    assert (table.winnings["Mike Blom"], "Mark" in table.winnings) == (-70, False)
    assert_books_agree()


def test_correcting_an_earlier_game_brings_it_back_into_play(member, club):
    table = Table().win("Joey")
    (entry,) = table.played.plays
    url = table.game_url
    table.deal().hand("Pam", 1, 2, 3)
    form = {f"p{player}": 10 for player in entry.scores} | {"kind": "hand", "out": entry.player}
    member.post(f"{url}entries/{entry.id}/", form | {"choice": "play-on"})
    assert "Game 1 · Hand 2" in text_of(member.get("/"))
    table.hand("Joey", 99, 99, 99)
    assert "Game 2 · Hand 2" in text_of(member.get("/"))
    assert_books_agree()


@pytest.mark.parametrize("stray", [{"kind": "buy-in", "player": 999}, {"p6": 5}])
def test_a_correction_that_names_someone_outside_the_game_is_refused(member, table, stray):
    stray = {name.replace("6", str(person("Mike Blom"))): value for name, value in stray.items()}
    assert correct(member, table, 0, choice="play-on", **stray).status_code == 422
