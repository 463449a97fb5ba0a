"""Voiding a vote, undoing that, and entering and correcting old ones."""

from datetime import date, timedelta

import pytest

from clubsite.common.refusal import Refusal
from constitution.models import Article, Motion
from constitution.queries.timeline import Timeline
from constitution.services import drafting, voiding
from games.engine.scoring import PlayKind
from games.models import Game
from games.services import leaving, nights, rescoring
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    debts,
    import_file,
    old_vote,
    person,
    propose,
    recorded,
    section,
    standing,
    today,
    void,
)
from tests.support.pages import Page

Kind = Motion.Kind


def buy_in(when, cents):
    return old_vote(when, rule_values={"buy_in_cents": cents})


def prices():
    return {
        game.deal.rules.buy_in_cents for game in Game.objects.filter(night__date__year__gt=2001)
    }


def live_game_with_a_buy_in():
    at = Table().deal().hand("Joey", 101, 1, 1).enter(PlayKind.BUY_IN, "Artie")
    return at.hand("Joey", 101, 101, 101).close()


@pytest.mark.parametrize(
    ("key", "slug", "gone", "values"),
    [
        ("birthday-score", "keeping-score", "birthday", {"birthday_skips_scorekeeping": False}),
        ("deluxe-tray", "table-and-trays", "deluxe", {}),
        ("dealers-tray", "table-and-trays", "dealer chooses", {}),
        ("first-and-last", "kitty", "The whole table names", {}),
        ("song", "radio", "If a song", {}),
        ("longer-radio", "radio", "lengthened", {"radio_minutes": 30}),
    ],
)
def test_voiding_a_recorded_vote_takes_back_what_it_did(club, key, slug, gone, values):
    before, rules = section(slug).text, Timeline().on(today())
    motion = void(recorded(key))
    assert gone in before and gone not in section(slug).text
    assert Timeline().on(today()).differences_from(rules) == values
    voiding.undo_void(WHO, motion)
    assert (section(slug).text, Timeline().on(today())) == (before, rules)


def test_a_void_rescores_after_a_preview_and_can_be_undone(secretary):
    import_file(EXAMPLES / "nights.csv")
    live_game_with_a_buy_in()
    at_first, motion = debts(), buy_in("2001", 20)
    rescoring.apply_old_vote(WHO, motion)
    applied = debts()
    preview = Page(secretary, motion.get_absolute_url()).follow("Void it")
    assert "+$0.10" in preview and debts() == applied != at_first
    page = preview.tap("Void the vote", reason="Never held")
    assert (debts(), prices()) == (at_first, {15})
    page.tap("Undo")
    assert (debts(), prices()) == (applied, {20})
    assert_books_agree()


def test_imported_games_follow_a_void_and_live_ones_do_not(club):
    motion = buy_in("2001", 20)
    import_file(EXAMPLES / "nights.csv")
    live_game_with_a_buy_in()
    void(motion)
    assert [(g.is_copied, g.deal.rules.buy_in_cents) for g in Game.objects.order_by("-id")[:2]] == [
        (False, 20),
        (True, 15),
    ]
    assert_books_agree()


def test_undoing_a_void_leaves_games_that_the_vote_never_touched(club):
    import_file(EXAMPLES / "nights.csv")
    voiding.undo_void(WHO, void(buy_in("2001", 20)))
    assert prices() == {15}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_applied_votes_come_off_in_either_order(club, order):
    live_game_with_a_buy_in()
    votes = []
    for when, cents in (("1996", 20), ("2001", 25)):
        votes.append(buy_in(when, cents))
        rescoring.apply_old_vote(WHO, votes[-1])
    void(votes[order[0]])
    assert prices() == {votes[order[1]].rule_values["buy_in_cents"]}
    void(votes[order[1]])
    assert prices() == {15}


def test_a_later_vote_on_the_same_rule_stands(club):
    mistaken = buy_in("1996", 20)
    Table().vote(propose(rule_values={"buy_in_cents": 25}))
    void(mistaken)
    assert [Timeline().on(day).buy_in_cents for day in (date(2000, 1, 1), today())] == [15, 25]


def test_a_later_vote_that_needed_it_is_named(club):
    limit = old_vote("1996", rule_values={"score_limit": 150})
    old_vote("1997", rule_values={"return_to_zero_to": 140}, question="Zero at 140")
    pie = old_vote("1996", Kind.POLICY, title="Pie", body="Pie.")
    old_vote("1997", Kind.REWORD, article=pie.article, title="Pie", body="Cake.", question="Cake")
    for motion, later in ((limit, "“Zero at 140” .1997."), (pie, "“Cake” .1997.")):
        with pytest.raises(Refusal, match=f"Void it first: {later}"):
            void(motion)
    assert not Motion.objects.filter(state="void").exists()


@pytest.mark.parametrize(("nays", "is_needed"), [(ORIGINALS[:2], True), (ORIGINALS[:1], False)])
def test_an_admission_is_needed_by_a_motion_that_passed_on_that_vote(club, nays, is_needed):
    admission = old_vote("1996", Kind.ADMIT, subject_id=person("Zoë"))
    yeas = [name for name in (*ORIGINALS, "Zoë") if name not in nays]
    Table([*ORIGINALS, "Zoë"]).vote(propose(rule_values={"ante_cents": 30}), yeas, nays)
    if is_needed:
        with pytest.raises(Refusal, match=r"Test of rules.*passed on the vote of Zoë"):
            void(admission)
    else:
        void(admission)
    assert standing("Zoë").is_member == is_needed


def test_a_rewording_that_kept_a_voided_ones_words_needed_it(secretary):
    fallen = Article.objects.get(slug="fallen-card")
    first, _ = (
        old_vote(when, Kind.REWORD, article=fallen, title="Fallen", body=body, question=body)
        for when, body in (("1996", "Burn it."), ("1997", "Burn it, slowly."))
    )
    page = Page(secretary, f"{first.get_absolute_url()}void/").tap("Void", reason="A slip")
    assert "“Burn it, slowly.” (1997), which kept its words" in page and "Passed, 1996" in page


def test_a_removal_that_stands_again_takes_that_nights_later_ballot_with_it(club):
    everyone = [*ORIGINALS, "Mike Blom"]
    at = Table(everyone)
    removal = void(at.vote(propose(Kind.EXPEL, subject_id=person("Mike Blom")), everyone))
    at.vote(propose(rule_values={"ante_cents": 30}), everyone[2:], everyone[:2])
    with pytest.raises(Refusal, match="passed on the vote of Mike Blom"):
        voiding.undo_void(WHO, removal)


def test_voiding_a_removal_from_the_table_seats_them_again(club):
    at = Table([*ORIGINALS, "Zoë"]).deal()
    motion = void(at.vote(propose(Kind.OFF_TABLE, subject_id=person("Zoë"))))
    assert "Zoë" in at.playing and person("Zoë") in at.played.sheet.still_in
    voiding.undo_void(WHO, motion)
    assert "Zoë" not in at.playing


def test_a_void_is_not_undone_once_its_night_is_gone(club):
    at = Table()
    motion = void(at.vote(propose(rule_values={"ante_cents": 30})))
    nights.void(WHO, at.night)
    with pytest.raises(Refusal, match="since been voided"):
        voiding.undo_void(WHO, motion)


def test_an_old_votes_date_and_tally_are_corrected_with_a_log(secretary):
    motion = old_vote("1996", Kind.ADMIT, subject_id=person("Zoë"), tally=(4, 0))
    assert "Secondary member from 1996." in Page(secretary, f"/members/{person('Zoë')}/")
    form = Page(secretary, motion.get_absolute_url()).follow("Correct its date")
    assert "void the vote and bring it again" in form.tap("Save", yeas=1, nays=3)
    page = form.tap("Save", when="March 1997", yeas=3, nays=1)
    assert "Passed 3–1" in page and "to: March 1997, 3–1. It was: 1996, 4–0. By Pam" in page
    assert "Secondary member from March 1997." in Page(secretary, f"/members/{person('Zoë')}/")


def test_a_recorded_votes_paragraph_moves_with_its_date(secretary):
    Page(secretary, f"{recorded('song').get_absolute_url()}correct/").tap("Save", when="1994")
    assert "remote passed. (*) 1994" in section("radio", date(1994, 6, 1)).text


def test_a_later_date_takes_a_vote_back_from_the_games_between(secretary):
    motion = buy_in("2001", 20)
    import_file(EXAMPLES / "nights.csv")
    asked = Page(secretary, f"{motion.get_absolute_url()}correct/").tap("Save", when="June 2026")
    assert "That takes it back from" in asked and prices() == {20}
    asked.confirm("Save")
    assert prices() == {15}
    offer = Page(secretary, f"{motion.get_absolute_url()}correct/").tap("Save", when="2001")
    offer.tap("Rescore")
    assert prices() == {20}
    assert_books_agree()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"outcome": "defeated", "yeas": 5, "nays": 1}, "With 5 for and 1 against it passed"),
        ({"yeas": 2, "nays": 2}, "With 2 for and 2 against it failed"),
        ({"yeas": 400, "nays": 3}, "1 to 50 voters"),
        ({"yeas": 30, "nays": 3}, "33 voters, more than the club has on record"),
        ({"when": "1906"}, "no UNO before 1971"),
        ({"when": "{year}"}, "is held at the table"),
        ({"yeas": 3}, "Give both counts"),
    ],
)
def test_an_old_vote_that_cannot_be_is_not_recorded(member, typed, message):
    motion = propose(rule_values={"buy_in_cents": 20})
    typed = {
        name: str(value).format(year=today().year)
        for name, value in ({"when": "1996"} | typed).items()
    }
    assert message in Page(member, f"{motion.get_absolute_url()}old-vote/").tap("Save", **typed)
    assert Motion.objects.get(id=motion.id).state == "waiting"


def test_a_vote_that_lacked_a_member_is_no_old_vote(member):
    last_week = today() - timedelta(7)
    nights.add_past_nights(WHO, [last_week], today(), [person(n) for n in ORIGINALS[1:]])
    leaving.leave(WHO, Table().night, today(), person("Mark"))
    form = Page(member, f"{propose(rule_values={'ante_cents': 30}).get_absolute_url()}old-vote/")
    assert "on record without Joey" in form.tap("Save", when=last_week)
    assert "No vote can be held without Mark" in form.tap("Save", when="")
    assert Timeline().on(today()).ante_cents == 25


def test_ordinary_old_votes_are_taken(member):
    buy_in("", 20)
    assert "costs 20¢" in section("buy-ins", date(1985, 1, 1)).text
    preview = Page(member, "/motions/new/").tap("Preview", rule="radio_minutes", value=45)
    tally = preview.tap("It is an old vote")
    assert "Defeated 3–3" in tally.tap("Save", when="1994", outcome="defeated", yeas=3, nays=3)
    fallen = Article.objects.get(slug="fallen-card")
    drafting.fix_wording(WHO, fallen, "Fallen", "Take it or leave it.", "Shorter", today())
    old_vote("1996", Kind.REWORD, article=fallen, title="Fallen", body="Burn it.")
    assert (
        section("fallen-card").text == section("fallen-card", date(1997, 1, 1)).text == "Burn it."
    )
