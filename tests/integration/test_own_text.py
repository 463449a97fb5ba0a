"""The club's own words as the constitution."""

import tomllib
from datetime import date

import pytest

from clubsite.common.formatting import long_date
from constitution.models import Article, Motion
from constitution.queries.editions import Constitution
from constitution.queries.searching import answers
from tests.support.helpers import (
    EXAMPLES,
    ORIGINALS,
    OUR_TEXT,
    Table,
    lines,
    old_vote,
    pdf_pages,
    pdf_text,
    person,
    propose,
    recorded,
    section,
    today,
    use_text,
    void,
)
from tests.support.pages import Page

Kind = Motion.Kind
QUESTIONS = tomllib.loads((EXAMPLES / "questions.toml").read_text())["questions"]
KITTY = OUR_TEXT.index("The kitty is")


def squeezed(text):
    return "".join(text.split())


def titles():
    return [each.title for each in Constitution.load().edition(today())]


def own_words_on(page):
    return squeezed(
        "".join(part.text for part in page.soup.select("article[id^=our] :is(h2, .typed)"))
    )


def test_a_pasted_text_becomes_the_page_the_links_the_card_and_the_book(secretary):
    form = Page(secretary, "/constitution/founding-text/edit/").tap("Next", founding_text=OUR_TEXT)
    assert form.value("current_to") == ["October 2, 1999"]
    assert "A restatement" in Page(secretary, "/constitution/")
    page = form.tap("make this our constitution")
    assert own_words_on(page) == squeezed(OUR_TEXT) and "restatement" not in page
    assert "Anybody who busts" in Page(secretary, "/constitution/articles/kitty/")
    assert "A restatement" in Page(secretary, "/constitution/?on=1999-10-01")
    cover, *book = pdf_pages(secretary.get("/constitution/constitution.pdf").content)
    assert "own words" in cover and "Coming Back In" in cover
    assert all(squeezed(part) in squeezed("".join(book)) for part in OUR_TEXT.split("\n\n"))
    (card,) = pdf_pages(secretary.get("/constitution/table-card.pdf").content)
    assert "Anybody who busts" in card and "The regulars meet" not in card
    assert "A restatement" in page.tap("Undo")


def test_a_vote_adds_a_line_and_leaves_the_words(member):
    use_text()
    motion = propose(rule_values={"buy_in_cents": 25}, proposer_name="Lou", is_written_in=True)
    Table().vote(motion, ORIGINALS[:3], ORIGINALS[3:])
    page = Page(member, "/constitution/")
    line = "A buy-in costs 25¢, in place of 15¢. Written in by Lou; passed 3 to 1."
    assert f"(*) {long_date(today())}. {line} As played today" in page
    assert own_words_on(page) == squeezed(OUR_TEXT)
    assert "25¢" not in pdf_text(member.get("/constitution/founding-text.pdf").content)
    void(motion)
    (said,) = lines("buy-ins")
    assert "is void. A buy-in costs 15¢. The reason: A mistake." in said


def test_votes_of_every_kind_have_their_lines(club):
    fallen = Article.objects.get(slug="calling-uno")
    at = Table([*ORIGINALS, "Mike Blom"])
    everyone = [*ORIGINALS, "Mike Blom"]
    at.vote(propose(Kind.REWORD, article=fallen, title="Calling UNO", body="Whisper it."), everyone)
    use_text()
    assert "on “Calling UNO”. Now reads: “Whisper it.”" in lines("calling-uno")[0]
    manners = section("couples")
    reworded = manners.text.replace("fine by us", "forbidden")
    at.vote(propose(Kind.REWORD, article=manners.article, title="Manners", body=reworded), everyone)
    assert (
        "“The deluxe tray is forbidden.” It had read: “The deluxe tray is fine by us.”"
        in lines("couples")[1]
    )
    at.vote(propose(Kind.POLICY, title="Pie", body="Bring pie."), everyone)
    at.vote(propose(Kind.REPEAL, article=section("four-zeros").article, title="Lucky"), everyone)
    assert "Repealed. Four zeros win nothing." in lines("four-zeros")[0]
    assert "Show four" not in section("four-zeros").whole
    at.vote(propose(Kind.EXPEL, subject_id=person("Mike Blom")), everyone)
    assert "Test of expel. Passed 5 to 0." in lines("membership")[0]
    at.vote(propose(rule_values={"sweep_cents": 50}))
    assert titles()[-2:] == ["Pie", "Other rules"] and "50¢, in place of 25¢" in lines("sweep")[0]


def test_voiding_a_vote_that_the_text_holds_says_so_on_every_later_date(club):
    use_text()
    void(recorded("longer-radio"))
    for day in (date(2005, 1, 1), today()):
        assert (
            "October 2, 1999" in lines("radio", day)[0] and "30 minutes" in lines("radio", day)[0]
        )


def test_only_votes_after_the_texts_date_have_lines(club):
    old_vote("2001", rule_values={"buy_in_cents": 20})
    old_vote("2005", rule_values={"buy_in_cents": 30})
    use_text(current_to="2003")
    assert lines("buy-ins") == ["2005 A buy-in costs 30¢, in place of 20¢. Passed."]
    assert lines("buy-ins", date(2004, 1, 1)) == []


def test_sections_are_split_joined_retitled_and_repointed_on_one_page(secretary):
    use_text()
    before, page = titles(), Page(secretary, "/constitution/sections/")
    page = page.tap("Split here", toggle=KITTY)
    page = page.tap("Join it", toggle=OUR_TEXT.index("The Pack"), **{f"title_{KITTY}": "The pot"})
    assert titles() == before
    shown = page.tap("Save", topic_sweep=KITTY)
    assert titles()[4:8] == ["Coming Back In", "The pot", "Manners", "Lucky Hands"]
    assert [section(slug).title for slug in ("buy-ins", "kitty", "sweep", "deck")] == [
        "Coming Back In",
        "The pot",
        "The pot",
        "Manners",
    ]
    assert own_words_on(shown).replace("Thepot", "") == squeezed(OUR_TEXT)


def test_a_reworded_section_is_not_split_and_outlives_its_text(secretary):
    use_text()
    motion = propose(Kind.REWORD, article=section("buy-ins").article, title="Back In", body="Ask.")
    Table().vote(motion)
    page = Page(secretary, "/constitution/sections/").tap("Split here", toggle=KITTY)
    assert "cannot be joined or split" in page
    use_text(OUR_TEXT.replace("worst", "highest"))
    assert "highest" in section("buy-ins").text and "Ask.”" in lines("buy-ins")[0]
    assert "is void" in Page(secretary, void(motion).get_absolute_url()).follow("All").follow(
        "Articles"
    )


def test_sections_of_a_text_that_was_replaced_meanwhile_are_not_saved(secretary):
    use_text()
    page = Page(secretary, "/constitution/sections/")
    use_text("One:\n\nA rule.\n\nTwo:\n\nAnother.")
    assert "Another text was supplied" in page.tap("Save")
    assert titles()[:2] == ["One", "Two"]


def test_a_text_supplied_again_waits_for_save_and_keeps_what_is_unchanged(secretary):
    use_text()
    Page(secretary, "/constitution/sections/").tap("Split here", toggle=KITTY).tap("Save")
    Table().vote(propose(Kind.REPEAL, article=section("four-zeros").article, title="Lucky Hands"))
    before, corrected = titles(), OUR_TEXT.replace("Saturdays", "Saturday nights")
    form = Page(secretary, "/constitution/founding-text/edit/")
    form.tap("Next", founding_text="Eggs and milk.").tap("Keep the text")
    page = form.tap("Next", founding_text=corrected)
    assert "Saturdays" in Page(secretary, "/constitution/founding-text/")
    assert "Saturday nights" in page.tap("Save") and titles() == before
    assert "Saturday nights" in Page(secretary, "/constitution/founding-text/")
    assert section("four-zeros").is_repealed and section("kitty").title == "The kitty"


def test_votes_that_the_text_cannot_hold_are_not_swallowed_by_it(club):
    old_vote("1996", Kind.POLICY, title="Snacks", body="Bring some.")
    old_vote("2004", rule_values={"buy_in_cents": 20})
    use_text()
    assert "Snacks" in titles() and "20¢, in place of 15¢" in lines("buy-ins")[0]


def test_figures_of_the_text_that_differ_from_the_apps_are_pointed_out(secretary):
    form = Page(secretary, "/constitution/founding-text/edit/")
    assert "The text names" not in form.tap("Next", founding_text=OUR_TEXT)
    page = form.tap("Next", founding_text=OUR_TEXT.replace("over 100", "over 200"))
    assert "The text names 200 points. The app has: A player is over on passing 100" in page


def test_a_long_section_answers_with_its_passage(member):
    use_text(OUR_TEXT.replace("Married folk", "Pies are cut in eight.\n\n" * 30 + "Married folk"))
    first = Page(member, "/constitution/?q=can+my+wife+sit+by+me").soup.select_one("article")
    assert "Married folk" in first.text and "Pies" not in first.text


def first_answers(questions):
    edition = Constitution.load().edition(today())
    return {q: found[0].article.topics if (found := answers(q, edition)) else [] for q in questions}


@pytest.mark.parametrize(("text", "least"), [("", 96), ("by-laws", 86), ("chatty", 83)])
def test_the_tables_questions_find_the_right_section_first(club, text, least):
    if text:
        use_text((EXAMPLES / "texts" / f"{text}.txt").read_text())
    right = [q for q, topics in first_answers(QUESTIONS).items() if set(topics) & set(QUESTIONS[q])]
    assert len(right) >= least


@pytest.mark.parametrize(
    ("question", "title", "marked"),
    [
        ("dime", "Going out", ["Going out"]),
        ("married", "Players and seats", ["Spouses", "couples"]),
        ("forgot to say uno", "Calling UNO", ["UNO", "UNO"]),
        ("draw 4", "Wilds and challenges", ["Draw", "Four"]),
        ("yell", "Calling UNO", ["Calling UNO", "shout “UNO"]),
        ("chalenge", "Wilds and challenges", ["challenges"]),
    ],
)
def test_the_best_section_comes_first_with_its_words_marked(member, question, title, marked):
    first = Page(member, f"/constitution/?q={question}").soup.select_one("article")
    assert title in " ".join(first.h2.text.split())
    assert [mark.text for mark in first.select("mark")][: len(marked)] == marked


def test_the_rules_button_shows_this_games_rules(member):
    at = Table().deal()
    at.vote(propose(rule_values={"buy_in_cents": 25}))
    rules = Page(member, at.url).follow("Rules")
    assert "The rules of game 1" in rules and "Buy-in 15¢" in rules
    answer = Page(member, f"{rules.url}?q=can+I+get+back+in").soup.select_one("article .as-played")
    assert "In this game" in answer.text and "15¢" in answer.text
