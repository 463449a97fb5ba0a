import re
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubsite.common.models import Club
from constitution.engine.rules import RULE_SPECS, Rules
from constitution.models import Motion
from constitution.queries.editions import Constitution
from games.records import reports
from tests.support.helpers import Table, pdf_pages, pdf_text, propose, section, text_of, today
from tests.support.pages import Page


def edition(day):
    return " ".join(printed.whole for printed in Constitution.load().edition(day))


@pytest.mark.parametrize(
    ("key", "since", "before", "after"),
    [
        ("four_zeros_wins", date(1991, 3, 9), False, True),
        ("first_last_ante_cents", date(1992, 1, 1), 25, 50),
        ("radio_minutes", date(1992, 1, 1), None, 30),
        ("birthday_skips_scorekeeping", date(1993, 1, 1), False, True),
        ("sweep_cents", date(1993, 5, 15), 0, 25),
        ("nights_to_qualify", date(1993, 5, 1), 12, 12),
        ("radio_minutes", date(1999, 10, 2), 30, 45),
        ("skip_two_draw_two_points", date(1999, 11, 13), 35, 40),
    ],
)
def test_the_rules_on_both_sides_of_each_date(club, key, since, before, after):
    days = (since - timedelta(1), since)
    assert [reports.report("rules", day, today())[key] for day in days] == [before, after]


@pytest.mark.parametrize("day", [date(1984, 1, 1), date(2026, 1, 1)])
def test_the_rules_that_have_never_changed(club, day):
    always = {
        **{"min_players": 4, "max_players": 10, "score_limit": 100, "ante_cents": 25},
        **{"buy_in_cents": 15, "hand_cents": 10, "shut_out_cents": 25, "misses_allowed": 4},
        **{"return_to_zero_from": 90, "return_to_zero_to": 99, "shut_out_paid_by": "starters"},
        **{"sweep_min_games": 2, "sweep_paid_for": "games_started", "votes_needed": "majority"},
        **{"buy_ins_allowed": True, "return_to_zero": True, "couples_apart": True},
    }
    assert always.items() <= reports.report("rules", day, today()).items()


def test_every_rule_has_a_name_and_is_stated_in_an_article(club):
    assert RULE_SPECS.keys() == Rules().as_dict().keys()
    stated = {key for each in Constitution.load().edition(today()) for key in each.keys}
    assert stated == RULE_SPECS.keys()


def test_the_1990_edition_holds_nothing_later(club):
    old = edition(date(1990, 12, 31))
    assert "Christmas Day, 1988" in old and "15¢" in old
    for later in ("199", "Skip Two", "Master of the Universe", "four zero", "{"):
        assert later not in old


def test_todays_edition_has_the_clubs_names_dates_and_amounts(club):
    facts = (
        "Joey|Artie|Mark|Pam|Desert Joe|Mike Blom|January 15, 1989|May 1, 1993|July 22, 1995|"
        "October 2, 1999|November 1999|November 13, 1999|September 16, 1995|March 5, 1994|"
        "March 9, 1991|May 15, 1993|1983, 1992|($) 1987|($) 1984|10¢|15¢|25¢|50¢|45 minutes|"
        "from 90 to 99|12 nights|more than 4 nights|112|114|seven cards|draws 6 cards|deluxe"
    )
    now = edition(today())
    assert [fact for fact in facts.split("|") if fact not in now] == []


def test_the_nine_recorded_votes_have_tallies_and_no_invented_voters(club):
    votes = Motion.objects.order_by("sequence")
    assert [(vote.when, vote.tally, vote.state) for vote in votes] == [
        ("1993", "2–4", "defeated"),
        ("1993", "3–3", "defeated"),
        ("date unknown", "3–3", "defeated"),
        ("1993", "4–1", "passed"),
        ("1993", "3–2", "passed"),
        ("1993", "4–1", "passed"),
        ("1994", "3–2", "passed"),
        ("July 22, 1995", "6–0", "passed"),
        ("October 2, 1999", "unanimous", "passed"),
    ]
    assert not votes.exclude(ballots=None).exists()


@pytest.mark.parametrize(
    ("values", "slug", "says", "no_longer"),
    [
        ({"buy_ins_allowed": False}, "buy-ins", "Nobody may buy in.", "comes back|costs"),
        ({"skip_two_draw_two_points": 50}, "scoring", "Draw Two counts 50.", "Raised"),
        (
            {"ante_cents": 50},
            "kitty",
            "Each player puts 50¢",
            "doubled|instead",
        ),
        ({"ante_cents": 30}, "kitty", "puts in 50¢ instead", "doubled"),
        ({"return_to_zero": False}, "return-to-zero", "never return", "from 90"),
        ({"buy_ins_allowed": False}, "return-to-zero", "carries on.", "buying in"),
        ({"radio_minutes": None}, "radio", "no set length", "runs out|lasts"),
        ({"hand_cents": 0}, "going-out", "nothing", "0¢"),
        ({"sweep_cents": 0}, "sweep", "nothing extra", "pays"),
        ({"combined_cards_in_deck": False}, "deck", "it has 110", "112|114"),
        ({"caught_uno_cards": 1}, "calling-uno", "draws 1 card.", "1 cards"),
    ],
)
def test_the_restatement_is_true_for_every_value(club, values, slug, says, no_longer):
    Table().vote(propose(rule_values=values))
    assert says in section(slug).text and not re.search(no_longer, section(slug).text)


def test_wording_prints_as_it_was_typed(member):
    body = "5*2 or 3*4 {ante_cents} {{ 7|add:1 }} `a` <b>_b_</b>\n\n1996. A year.\nA new line.\n\n"
    body += "        Indented, " + "and long " * 30 + "to the end."
    Table().vote(propose(Motion.Kind.POLICY, title="Odd", body=body))
    shown = Page(member, "/constitution/").soup.select("article")[-1].select("p.typed")
    assert [paragraph.text.rstrip() for paragraph in shown] == body.split("\n\n")
    printed = pdf_text(member.get("/constitution/constitution.pdf").content)
    assert " ".join(body.split()) in printed


def test_no_form_shows_a_brace_or_markup(secretary):
    for each in Constitution.load().edition(today()):
        slug = each.article.slug
        for url in (f"/motions/new/reword/{slug}/", f"/constitution/articles/{slug}/fix/"):
            assert not re.search(r"[{}`|]|Markdown", Page(secretary, url).text), url


@pytest.mark.parametrize(("answer", "cents"), [("buy_in_cents=25", 25), ("none", 15)])
def test_new_wording_with_another_figure_asks_about_the_rule(member, answer, cents):
    form = Page(member, "/motions/new/reword/buy-ins/")
    asked = form.tap("Preview", body="Coming back costs a quarter.")
    assert "names 25¢. Does the rule change too?" in asked
    assert "Yes. A buy-in costs 25¢, in place of 15¢." in asked
    asked.tap("Preview", figure_cents_25=answer).tap("File the motion")
    Table().vote(Motion.objects.get(state="waiting"))
    played = Page(member, "/constitution/articles/buy-ins/").soup.select_one(".as-played")
    assert f"A buy-in costs {cents}¢." in " ".join(played.text.split())


def test_a_house_rule_goes_on_the_table_card(member):
    pie = Table().vote(propose(Motion.Kind.POLICY, title="Pie", body="The winner brings pie."))

    def card():
        return pdf_text(member.get("/constitution/table-card.pdf").content)

    assert "brings pie" not in card()
    page = Page(member, pie.article.get_absolute_url()).tap("Put it on the table card")
    assert "brings pie" in card()
    page.tap("Undo")
    assert "brings pie" not in card()


def test_history_shows_changed_words_without_colour(member):
    page = member.get("/constitution/articles/radio/").content.decode()
    assert "<del>30</del> <ins>45</ins>" in " ".join(page.split())
    assert "November 1999 7. The object" in text_of(member.get("/constitution/amendments/"))


def test_search_and_reading_as_of_a_date(member):
    assert [p.title for p in member.get("/constitution/?q=DELUXE").context["sections"]] == [
        "The table and the trays"
    ]
    assert "30 minutes" in text_of(member.get("/constitution/?on=1995-01-01"))


def test_an_editorial_fix_is_logged_and_cannot_touch_a_value(secretary):
    url, form = "/constitution/articles/going-out/fix/", {"title": "Going out", "why": "Shorter"}
    assert "That takes a vote" in text_of(secretary.post(url, form | {"body": "Collect 20¢."}))
    page = text_of(secretary.post(url, form | {"body": "Collect 10¢ each."}, follow=True))
    assert "Collect 10¢ each." in page and "editorial fix: Shorter" in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_the_founding_text_is_kept_letter_for_letter(secretary, encoding):
    words = "  Rule *one*:\r\n\r\n<b>“Zoë”</b>  deals…  \r\n"
    upload = SimpleUploadedFile("rules.txt", words.encode(encoding))
    secretary.post("/constitution/founding-text/edit/", {"founding_file": upload})
    assert Club.objects.get().founding_text == words
    assert "<b>“Zoë”</b>" in pdf_text(secretary.get("/constitution/founding-text.pdf").content)


def test_the_printed_constitution(member):
    pages = pdf_pages(member.get("/constitution/constitution.pdf").content)
    assert "A restatement of the club" in pages[0] and "Buy-ins" in pages[0]
    assert f"page 2 of {len(pages)}" in pages[1]
    assert "Record of votes" in pages[-1] and "Desert Joe and Mike Blom" in pages[-1]
