from datetime import date, timedelta

import pytest

from clubsite.common.refusal import Refusal
from constitution.models import Article, Motion
from constitution.queries.editions import Constitution
from constitution.queries.history import history
from constitution.queries.timeline import Timeline
from constitution.services import drafting
from games.engine.scoring import PlayKind as Entry
from games.services import leaving, nights, rescoring, table
from ledger.models import Transfer
from members.models import Person
from members.queries.directory import Directory
from members.services import attendance, people
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    WHO,
    Table,
    assert_books_agree,
    debts,
    import_file,
    old_vote,
    pdf_text,
    person,
    propose,
    section,
    standing,
    text_of,
    today,
    void,
)
from tests.support.pages import Page

Kind = Motion.Kind


def amend(kind, slug, **fields):
    return propose(kind, article=Article.objects.get(slug=slug), title="Title", **fields)


def buy_in(cents):
    return propose(rule_values={"buy_in_cents": cents})


def listed_voters(client, motion):
    return [field.label for field in client.get(motion.get_absolute_url()).context["form"]]


def attend(weeks_back, names):
    days = [today() - timedelta(weeks=back) for back in weeks_back]
    nights.add_past_nights(WHO, days, today(), [person(name) for name in names])


def test_a_pass_changes_text_and_scoring_together_from_the_next_game(club):
    at = Table().deal().hand("Joey", 101, 1, 1)
    at.vote(buy_in(20))
    assert at.enter(Entry.BUY_IN, "Artie").played.sheet.kitty == 115
    at.enter(Entry.ABANDONED).deal().hand("Joey", 101, 1, 1).enter(Entry.BUY_IN, "Artie")
    assert at.played.sheet.kitty == 120
    assert "costs 20¢" in section("buy-ins").text
    assert "costs 15¢" in section("buy-ins", today() - timedelta(1)).text


def test_the_score_sheet_lists_the_nights_votes(member):
    at = Table()
    at.vote(buy_in(20), ORIGINALS[:3], ORIGINALS[3:])
    assert "Test of rules unknown 3–1 Passed" in pdf_text(member.get(f"{at.url}sheet.pdf").content)


def test_a_tie_fails(club):
    assert Table().vote(buy_in(20), ORIGINALS[:2], ORIGINALS[2:]).state == "defeated"
    assert Timeline().on(today()).buy_in_cents == 15


def test_without_an_original_there_is_no_vote(member):
    at, motion = Table(), buy_in(20)
    leaving.leave(WHO, at.night, today(), person("Mark"))
    assert "No vote can be held without Mark" in text_of(member.get(motion.get_absolute_url()))
    with pytest.raises(Refusal, match="without Mark"):
        at.vote(motion)


def test_the_ballot_lists_exactly_the_members_at_the_table(member):
    at, motion = Table([*ORIGINALS, "Mike Blom", "Desert Joe", "Zoë"]), buy_in(20)
    leaving.leave(WHO, at.night, today(), person("Desert Joe"))
    assert listed_voters(member, motion) == [*ORIGINALS, "Mike Blom"]
    for yeas in (ORIGINALS, [*ORIGINALS, "Mike Blom", "Zoë"]):
        with pytest.raises(Refusal, match="from exactly"):
            at.vote(motion, yeas)


def test_all_yea_does_not_speak_for_someone_who_arrived_since(member):
    at, motion = Table(), buy_in(20)
    ballot = Page(member, motion.get_absolute_url())
    table.arrive(WHO, at.night, [person("Mike Blom")])
    again = ballot.tap("All yea")
    assert "The table has changed" in again and again.value(f"voter_{person('Mike Blom')}") == []


def test_a_lapsed_original_is_not_needed_and_has_no_vote(member):
    others = ["Joey", "Artie", "Pam", "Zoë"]
    attend([6], ORIGINALS), attend(range(1, 6), others)
    at, motion = Table(others), buy_in(20)
    assert listed_voters(member, motion) == others[:3]
    table.arrive(WHO, at.night, [person("Mark")])
    assert at.vote(motion, others[:3]).state == "passed"


def test_a_guest_is_admitted_on_her_twelfth_night_and_votes_next(member):
    attend(range(1, 12), [*ORIGINALS, "Zoë"])
    motion, at = propose(Kind.ADMIT, subject_id=person("Zoë")), Table()
    with pytest.raises(Refusal, match="not yet attended"):
        at.vote(motion)
    table.arrive(WHO, at.night, [person("Zoë")])
    with pytest.raises(Refusal, match="not asked"):
        at.vote(motion)
    member.post(
        f"{motion.get_absolute_url()}edit/",
        {"subject": person("Zoë"), "has_asked": "on", "choice": "file"},
    )
    at.vote(motion)
    assert standing("Zoë").status == "secondary"
    assert listed_voters(member, buy_in(20)) == [*ORIGINALS, "Zoë"]
    void(motion)
    assert (standing("Zoë").status, standing("Zoë").qualified) == ("guest", True)


def test_removal_from_the_table_and_from_the_club(club):
    everyone = [*ORIGINALS, "Mike Blom"]
    at = Table(everyone).deal()
    at.vote(propose(Kind.EXPEL, subject_id=person("Mike Blom")), ORIGINALS, ["Mike Blom"])
    at.vote(propose(Kind.OFF_TABLE, subject_id=person("Mike Blom")))
    assert standing("Mike Blom").status == "former"
    assert person("Mike Blom") not in [*at.played.sheet.still_in, *map(person, at.playing)]


def test_an_absence_excused_by_vote(club):
    attend([6], [*ORIGINALS, "Mike Blom"]), attend(range(1, 6), ORIGINALS)
    Table().vote(propose(Kind.EXCUSE, subject_id=person("Mike Blom"), body="At sea"))
    assert standing("Mike Blom").status == "secondary"


def test_a_policy_joins_the_constitution_marked_and_dated(member):
    at = Table()
    at.vote(propose(Kind.POLICY, title="Pie", body="The winner brings pie.", differs_from_box=True))
    assert f"26. Pie The winner brings pie. (*) ($) {today():%B}" in text_of(
        member.get("/constitution/")
    )
    at.vote(propose(Kind.ADOPT))
    assert "restatement" not in pdf_text(member.get("/constitution/constitution.pdf").content)


def test_a_second_amendment_never_silently_erases_the_first(member):
    at = Table()
    first, second = (
        amend(Kind.REWORD, "fallen-card", body=body) for body in ("Take it.", "Burn it.")
    )
    at.vote(first)
    with pytest.raises(Refusal, match="Bring it up to date"):
        at.vote(second)
    url = f"{second.get_absolute_url()}edit/"
    assert member.get(url).context["form"]["body"].value() == "Take it."
    member.post(url, {"title": "Title", "body": "Take it. Then burn it.", "choice": "file"})
    at.vote(second)
    assert section("fallen-card").text == "Take it. Then burn it."
    void(second)
    assert section("fallen-card").text == "Take it."


@pytest.mark.parametrize(
    ("rule", "value", "message"),
    [
        ("buy_in_cents", "-5", "not an amount"),
        ("buy_in_cents", "1.50 cents", "dollars or cents"),
        ("buy_in_cents", "15", "would change nothing"),
        ("return_to_zero_to", "120", "above the limit"),
        ("score_limit", "80", "above the limit"),
        ("max_players", "3", "fewest players cannot be more"),
    ],
)
def test_senseless_values_are_refused(member, rule, value, message):
    assert message in text_of(member.post("/motions/new/", {"rule": rule, "value": value}))
    assert Motion.objects.count() == 9


@pytest.mark.parametrize(
    ("slug", "off"),
    [
        ("buy-ins", {"buy_ins_allowed": False}),
        ("kitty", {"ante_cents": 0, "first_last_ante_cents": 0}),
        ("sweep", {"sweep_cents": 0}),
        ("radio", {"radio_minutes": None}),
        ("shut-out", {"shut_out_cents": 10, "shut_out_paid_by": "last_hand"}),
        ("fallen-card", {}),
    ],
)
def test_a_repeal_switches_its_rules_off(club, slug, off):
    before = Timeline().on(today())
    Table().vote(amend(Kind.REPEAL, slug))
    assert section(slug) is None or section(slug).title == "Other rules"
    assert Timeline().on(today()).differences_from(before) == off


def test_a_repeal_that_cannot_says_why(member):
    page = Page(member, "/motions/new/repeal/scoring/")
    assert "cannot be repealed, because it states “Highest total still in”" in page


def test_a_repealed_rule_that_is_voted_back_is_stated_again(club):
    at = Table()
    at.vote(amend(Kind.REPEAL, "buy-ins"))
    at.vote(propose(rule_values={"buy_ins_allowed": True}))
    assert section("buy-ins").title == "Other rules"
    assert "may buy in" in section("buy-ins").whole and "costs 15¢" in section("buy-ins").whole


def test_couples_sit_together_once_that_rule_is_voted_out(member):
    people.add_couple(WHO, Person.objects.get(name="Joey"), person("Artie"), None, None)
    at = Table()
    assert "Side by side" in Page(member, at.url)
    at.vote(propose(rule_values={"couples_apart": False}))
    assert "Side by side" not in Page(member, at.url)
    table.seat(WHO, at.night, [person(name) for name in ("Artie", "Joey", "Mark", "Pam")], None)
    assert "may not" not in section("couples").text and "where they like" in section("couples").text


def test_a_motion_is_brought_up_to_date_once_on_a_past_night(member):
    at, motion = Table(day=today() - timedelta(1)), amend(Kind.REWORD, "fallen-card", body="A.")
    drafting.fix_wording(WHO, motion.article, "Title", "Fixed.", "Shorter", today())
    form = Page(member, motion.get_absolute_url()).follow("Bring it up to date")
    ballot = form.tap("Preview", body="Fixed, and more.").tap("Save the motion")
    assert "Bring it up to date" not in ballot
    assert at.vote(motion).state == "passed" and section("fallen-card").text == "Fixed, and more."


@pytest.mark.parametrize("end", ["defeated", "withdrawn", "void"])
def test_a_motion_that_came_to_nothing_is_read_and_brought_again(member, end):
    motion = propose(
        Kind.POLICY, title="Pie", body="5*2 slices.", reasons="Dear all,\nI am hungry."
    )
    if end == "withdrawn":
        drafting.withdraw(WHO, motion)
    else:
        Table().vote(motion, *(((), ORIGINALS) if end == "defeated" else ()))
    page = Page(member, (void(motion) if end == "void" else motion).get_absolute_url())
    assert "5*2 slices." in page and "I am hungry." in page
    again = page.follow("Bring it again").tap("Preview").tap("File the motion")
    assert "Waiting for a vote" in again and "5*2 slices." in again and again.url != page.url


def test_what_if_serves_the_money_switches_and_a_vote_that_has_passed(member):
    Table(day=today() - timedelta(7)).win("Pam").close()
    at = Table()
    url = at.vote(propose(rule_values={"sweep_min_games": 1})).get_absolute_url()
    at.win("Joey").close()
    page = Page(member, url).follow("What if")
    assert "all year Player As played Would be Change Pam +$1.50 +$2.25 +$0.75" in page
    assert "not passed" in page and "Joey +$2.25 +$1.50 −$0.75" in page


def test_each_of_the_four_switches_turns_by_vote(club):
    at = Table()
    switches = {
        "shut_out_paid_by": "last_hand",
        "sweep_min_games": 1,
        "sweep_paid_for": "all_games",
    }
    at.vote(propose(rule_values=switches | {"votes_needed": "unanimous"}))
    assert at.vote(buy_in(20), ORIGINALS[:3], ORIGINALS[3:]).state == "defeated"
    at.deal().hand("Joey", 101, 0, 0).hand("Joey", 101, 101).close()
    assert at.winnings == {"Joey": 210, "Artie": -60, "Mark": -75, "Pam": -75}
    assert "who was dealt the last hand" in section("shut-out").text
    assert (
        "at least 1" in section("sweep").text and "each game of the night" in section("sweep").text
    )
    assert "a yea from every voter" in section("votes").text


def test_attendance_thresholds_bind_from_the_next_night(club):
    at = Table([*ORIGINALS, "Zoë"], today() - timedelta(1))
    at.vote(propose(rule_values={"nights_to_qualify": 1}))
    assert not standing("Zoë").qualified
    Table([*ORIGINALS, "Zoë"])
    assert standing("Zoë").qualified


def test_a_result_is_frozen(member):
    at = Table([*ORIGINALS, "Mike Blom"])
    motion = at.vote(buy_in(20), ORIGINALS, ["Mike Blom"])
    attendance.set_attendance(WHO, at.night, person("Mike Blom"), is_present=False)
    people.save_person(WHO, person("Mike Blom"), {"name": "Michael"})
    page = text_of(member.get(motion.get_absolute_url()))
    assert "Passed 4–1" in page and "Mike Blom Nay" in page


def test_games_keep_their_rules_when_a_vote_is_voided(secretary):
    at = Table()
    motion = at.vote(propose(rule_values={"ante_cents": 100}))
    at.win("Pam")
    secretary.post(f"{motion.get_absolute_url()}void/", {"reason": "Never held"})
    assert (at.played.sheet.kitty, at.deal().played.sheet.kitty) == (400, 100)
    assert "Voided: Never held" in text_of(secretary.get(motion.get_absolute_url()))


def test_a_withdrawn_motion_cannot_be_voted(member):
    motion = buy_in(20)
    member.post(f"{motion.get_absolute_url()}withdraw/")
    with pytest.raises(Refusal, match="already withdrawn"):
        Table().vote(motion)


def test_an_old_vote_is_applied_to_old_games_after_a_preview(secretary):
    import_file(EXAMPLES / "nights.csv")
    url = buy_in(20).get_absolute_url()
    secretary.post(
        f"{url}old-vote/", {"when": "2001-03", "outcome": "passed", "yeas": 3, "nays": 1}
    )
    assert "costs 20¢" in section("buy-ins", date(2001, 3, 1)).text
    assert "By vote, March 2001" in text_of(secretary.get("/constitution/"))
    assert "Mark −$2.50 −$2.60 −$0.10" in text_of(secretary.get(f"{url}apply/"))
    assert debts() == {}
    secretary.post(f"{url}apply/")
    assert debts() == {"Mark": -10, "Pam": 10}
    assert_books_agree()


def test_an_old_vote_leaves_games_that_would_not_fit_and_later_votes_alone(club):
    import_file(EXAMPLES / "nights.csv")
    at = Table()
    at.win("Pam").vote(propose(rule_values={"ante_cents": 30}))
    at.win("Joey")
    motion = old_vote("2000", rule_values={"ante_cents": 40, "four_zeros_wins": False})
    effect = rescoring.apply_old_vote(WHO, motion)
    assert [words[:30] for words in effect.unfit] == ["January 3, 2026: game 3 does n"]
    assert [
        t.cents for t in Transfer.objects.filter(date=today(), kind="kitty", reverses=None)
    ] == [100, 120, 160]
    assert_books_agree()


def test_a_switch_that_was_never_how_the_club_played(secretary):
    import_file(EXAMPLES / "nights.csv")
    preview = secretary.post("/motions/reading/", {"rule": "shut_out_paid_by=last_hand"})
    secretary.post(preview.url)
    assert debts() == {"Artie": 25, "Joey": -25}
    assert Timeline().on(date(1985, 1, 1)).shut_out_paid_by == "last_hand"
    assert_books_agree()


def test_what_if_replays_the_past_year_and_stores_nothing(member):
    for back in (400, 30):
        Table(day=today() - timedelta(back)).win("Pam").close()
    motion, transfers = propose(rule_values={"ante_cents": 100}), Transfer.objects.count()
    effect = rescoring.what_if(motion.rule_values, today())
    assert effect.rows(Directory())[0] == ("Pam", 150, 375, 225)
    assert "Pam +$1.50 +$3.75 +$2.25" in text_of(member.get(f"{motion.get_absolute_url()}what-if/"))
    assert Transfer.objects.count() == transfers


def test_history_keeps_a_fix_and_a_vote_of_one_day_in_their_order(club):
    fallen = Article.objects.get(slug="fallen-card")
    drafting.fix_wording(WHO, fallen, "Title", "First.", "Shorter", today())
    Table().vote(amend(Kind.REWORD, "fallen-card", body="Secnod."))
    drafting.fix_wording(WHO, fallen, "Title", "Second.", "Spelling", today())
    steps = history(Constitution.load(), fallen)[1:]
    assert [step.new.split()[-1] for step in steps] == ["First.", "Secnod.", "Second."]
