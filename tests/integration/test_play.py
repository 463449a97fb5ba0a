"""The score page, through its addresses."""

from datetime import UTC, date, datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone

from clubsite.common.models import Change, Club
from clubsite.common.refusal import Refusal
from games.engine.scoring import PlayKind
from games.models import Entry
from games.services import nights
from ledger.models import Transfer
from members.models import Night
from tests.conftest import signed_in
from tests.support.helpers import (
    WHO,
    Table,
    assert_books_agree,
    pdf_text,
    person,
    standing,
    text_of,
    today,
)
from tests.support.pages import Page


@pytest.fixture
def table(club):
    return Table().deal()


def hand(table, out="Joey", token="a", **points):
    scores = {"Artie": "5", "Mark": "0", "Pam": "7+20"} | points
    form = {f"p{person(name)}": text for name, text in scores.items()}
    game, _, sheet = table.played
    return form | {
        "out": person(out),
        "revision": game.revision,
        "hands": sheet.hands,
        "token": token,
    }


def send(client, table, form):
    return client.post(f"{table.game_url}enter/", form, headers={"HX-Request": "true"})


def test_a_hand_is_announced_and_its_zero_is_kept(member, table):
    assert "Joey collected 20¢. Mark held a zero." in text_of(send(member, table, hand(table)))
    assert list(table.played.plays[0].scores.values()) == [5, 0, 27]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"Mark": ""}, "There is no score for Mark"),
        ({"Mark": "-4"}, "Mark: A score cannot be below 0"),
        ({"Mark": "ten"}, "Mark: “ten” is not a score"),
        ({"Mark": "1399"}, "the whole deck holds 1,400"),
        ({"Joey": "0"}, "Joey went out, and so has no score"),
        ({"Mike Blom": "3"}, "not in this game"),
    ],
)
def test_a_bad_hand_is_refused_with_the_typing_kept(member, table, typed, message):
    response = member.post(f"{table.game_url}enter/", hand(table, **typed))
    assert (response.status_code, Entry.objects.count()) == (422, 0)
    assert message in text_of(response)
    assert b'value="7+20"' in response.content


@pytest.mark.parametrize(
    ("out", "message"), [((), "Say who went out"), (("Joey", "Pam"), "Only one")]
)
def test_exactly_one_goes_out(member, table, out, message):
    assert message in text_of(send(member, table, hand(table) | {"out": [person(n) for n in out]}))


def test_an_unlikely_score_is_queried_once(member, table):
    assert "251 is a lot for Mark" in text_of(send(member, table, hand(table, Mark="251")))
    assert Entry.objects.count() == 0
    assert "Mark is over 100" in text_of(
        send(member, table, hand(table, Mark="251") | {"sure": "y"})
    )


def test_a_repeated_request_stores_one_hand(member, table):
    form = hand(table)
    assert [send(member, table, form).status_code for _ in range(3)] == [200] * 3
    assert Entry.objects.count() == 1


def test_a_repeat_does_not_bring_back_an_undone_hand(member, table):
    form = hand(table)
    send(member, table, form)
    table.undo()
    send(member, table, form)
    assert table.played.plays == []


def test_the_second_of_two_phones_is_shown_what_happened(member, secretary, table):
    first, same, other = hand(table), hand(table, token="b"), hand(table, token="c", Mark="9")
    send(member, table, first)
    assert "stored once" in text_of(send(secretary, table, same))
    clash = send(secretary, table, other)
    assert clash.status_code == 409 and "Joey saved this hand first" in text_of(clash)
    assert Entry.objects.count() == 1


def test_a_note_does_not_make_a_hand_stale(member, table):
    form = hand(table)
    table.enter(PlayKind.NOTE, note="Pie")
    assert send(member, table, form).status_code == 200


def test_the_same_undo_sent_twice_acts_once(member, table):
    table.hand("Joey", 1, 2, 3).hand("Pam", 4, 5, 6)
    one, another = Page(member, "/"), Page(member, "/")
    assert [page.tap("Undo").status for page in (one, one, another)] == [200, 200, 422]
    assert (table.played.sheet.hands, Entry.objects.count()) == (1, 2)


def test_undoing_a_win_reopens_the_game_and_takes_back_its_money(table):
    table.hand("Joey", 101, 101, 101).deal()
    table.undo(), table.undo()
    assert table.played.sheet.ending is None
    assert table.winnings == {"Joey": -25, "Artie": -25, "Mark": -25, "Pam": -25}
    assert_books_agree()


def test_reloading_or_dealing_twice_takes_one_ante(member, club):
    table = Table()
    for _ in range(2):
        member.post(f"{table.url}deal/", {"number": 1, "is_first": "on"})
        assert "Game 1 · Hand 1" in text_of(member.get("/"))
    assert [transfer.cents for transfer in Transfer.objects.all()] == [50] * 4


def test_three_cannot_start(member):
    table = Table(["Joey", "Artie", "Pam"])
    assert "this one has 3" in text_of(member.post(f"{table.url}deal/", {"number": 1}))


def test_a_night_has_one_last_game(club):
    with pytest.raises(Refusal, match="Game 1 is already the last"):
        Table().win("Pam", is_last=True).deal(is_last=True)


def test_each_event_is_announced(member, table):
    table.hand("Joey", 95, 60, 101).enter(PlayKind.SITS_OUT, "Pam").hand("Artie", 95, 50)
    page = text_of(member.get("/"))
    assert "Everyone still in had 95, so they return to zero" in page
    assert "Mark is over 100" in page and "Buy in for 15¢" in page
    table.enter(PlayKind.BUY_IN, "Mark").enter(PlayKind.LEAVES, "Joey")
    assert "Joey left the game" in text_of(member.get("/"))
    table.enter(PlayKind.FOUR_ZEROS, "Mark")
    assert "Mark wins $1.15 Four zeros win on the spot" in text_of(member.get("/"))
    table.win("Pam")
    assert "A shut-out: Pam never scored" in text_of(member.get("/"))
    table.deal().enter(PlayKind.ABANDONED)
    assert "The $1.00 kitty went back" in text_of(member.get("/"))


def test_a_night_cannot_close_in_mid_game(table):
    with pytest.raises(Refusal, match="Game 1 is not finished"):
        table.close()


def test_a_closed_night_takes_no_hand(member, table):
    table.hand("Joey", 101, 101, 101).close()
    response = member.post(f"{table.game_url}enter/", hand(table), follow=True)
    assert "This night is closed" in text_of(response)


def test_eight_until_half_past_one_is_one_night(member):
    Club.objects.update(time_zone="America/Los_Angeles")
    evening = datetime(2026, 1, 4, 4, 0, tzinfo=UTC)
    with mock.patch("django.utils.timezone.now", return_value=evening) as now:
        table = Table().deal()
        now.return_value += timedelta(hours=5, minutes=30)
        assert "Game 1 · Hand 1" in text_of(member.get("/"))
        table.hand("Joey", 101, 101, 101).close()
        assert table.url == "/nights/2026-01-03/"
        assert "Saturday, January 3, 2026" in pdf_text(member.get(f"{table.url}sheet.pdf").content)
        Change.objects.update(at=now.return_value)
        assert "Jan 4, 2026, 1:30 a.m." in text_of(member.get(f"{table.url}history/"))
    assert {transfer.date for transfer in Transfer.objects.all()} == {date(2026, 1, 3)}


def test_a_night_left_open_asks_before_taking_hands(member):
    table = Table(day=today() - timedelta(7)).deal()
    Night.objects.update(active_at=timezone.now() - timedelta(7))
    assert "is still open" in text_of(member.get("/"))
    assert "Should new hands go into" in text_of(send(member, table, hand(table)))
    assert Entry.objects.count() == 0
    member.post(f"{table.url}resume/")
    assert send(member, table, hand(table)).status_code == 200


@pytest.mark.parametrize(
    ("day", "message"), [("1983-12-31", "before 1984"), ("2999-01-01", "not come")]
)
def test_a_night_needs_a_date_with_known_rules(member, day, message):
    response = member.post("/nights/new/", {"date": day, "guests": "Zoë"})
    assert message in text_of(response)
    assert b'value="Zo' in response.content
    assert not Change.objects.filter(text__contains="Zoë").exists()


def test_a_voided_night_counts_for_nothing_and_frees_its_date(table):
    table.hand("Joey", 101, 101, 101)
    nights.void(WHO, table.night)
    assert standing("Joey").attended_in_a_row == 0
    real = Table().win("Pam").close()
    assert real.winnings["Pam"] == 150
    with pytest.raises(Refusal, match="already a night"):
        nights.reopen(WHO, table.night)
    assert_books_agree()


def test_a_moved_night_takes_the_rules_of_its_true_date(club):
    table = Table().win("Joey", is_first=True)
    nights.move(WHO, table.night, date(1990, 6, 2), today())
    assert table.played.sheet.kitty == 100
    assert_books_agree()


def test_a_night_is_not_moved_to_rules_it_would_break(table):
    table.enter(PlayKind.FOUR_ZEROS, "Pam")
    with pytest.raises(Refusal, match="game 1 does not fit"):
        nights.move(WHO, table.night, date(1990, 6, 2), today())
    assert_books_agree()


def test_a_board_with_no_news_is_four_queries_and_no_body(member, table, django_assert_num_queries):
    revision = Club.objects.get().revision
    with django_assert_num_queries(4):
        assert member.get(f"{table.url}board/?seen={revision}").status_code == 204
    table.hand("Joey", 1, 2, 3)
    assert "Hand 2" in text_of(member.get(f"{table.url}board/?seen={revision}"))


def test_a_stale_hand_that_only_resembles_an_earlier_one_is_not_taken_for_it(member, table):
    table.hand("Joey", 5, 0, 27)
    form = hand(table)
    table.enter(PlayKind.LEAVES, "Pam").undo()
    assert send(member, table, form).status_code == 200
    assert table.played.sheet.hands == 2


@pytest.mark.parametrize("year", [2001, 2062])
def test_a_night_opened_under_a_wrong_clock_is_queried(club, year):
    with mock.patch("django.utils.timezone.now", return_value=datetime(year, 1, 1, tzinfo=UTC)):
        query = Page(signed_in("Joey"), "/").tap("Open the night", guests="Zoë")
        assert "Check its clock" in query and not Night.objects.exists()
        assert "Start game 1" in query.confirm("Open the night")


def test_a_clash_says_when_the_game_has_ended_since(member):
    at = Table().deal()
    hand = {"out": person("Joey")} | {f"p{person(name)}": 9 for name in ("Artie", "Mark", "Pam")}
    url, form = Page(member, at.url).request("Save the hand", **hand)
    at.hand("Joey", 1, 2, 3).hand("Joey", 101, 101, 101)
    assert "hand 1 of game 1, and the game has ended" in text_of(member.post(url, form))
