from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubsite.common.models import Club
from clubsite.setup.founding import found_club
from constitution.engine.rules import RULE_SPECS, Rules
from constitution.models import Motion
from constitution.queries import text
from constitution.queries.editions import Constitution
from games.records import reports
from members.models import Person
from tests.support.helpers import pdf_pages, pdf_text, text_of, today


def edition(day):
    return text.plain(" ".join(printed.whole for printed in Constitution.load().edition(day)))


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
        **{"buy_ins_allowed": True, "return_to_zero": True},
    }
    assert always.items() <= reports.report("rules", day, today()).items()


def test_every_rule_has_a_name_and_is_stated_in_an_article(club):
    assert RULE_SPECS.keys() == Rules().as_dict().keys()
    assert Constitution.load().unstated(today()) == set()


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


def test_a_blank_club_has_the_rules_and_none_of_the_names(empty):
    found_club("Test", is_blank=True)
    assert (Person.objects.count(), Motion.objects.count()) == (0, 0)
    assert "15¢" in edition(today())
    assert not any(name in edition(today()) for name in ("Joey", "Artie", "Desert"))


def test_an_article_is_substituted_and_never_run():
    body = "{ante_cents} {{ 7|add:1 }} {0.__class__} <script>x</script>"
    body += " ![a](b) [c](javascript:d) (*) e (*)"
    html = text.to_html(text.fill(body, Rules()))
    assert html.startswith("<p>25¢ {{ 7|add:1 }} {0.<strong>class</strong>} &lt;script&gt;")
    assert "<img" not in html and 'href="javascript' not in html and "<em>" not in html


def test_history_shows_changed_words_without_colour(member):
    page = member.get("/constitution/articles/radio/").content.decode()
    assert "<del>30</del> <ins>45</ins>" in " ".join(page.split())
    assert "November 1999 7. The object" in text_of(member.get("/constitution/amendments/"))


def test_search_and_reading_as_of_a_date(member):
    assert [p.title for p in member.get("/constitution/?q=DELUXE").context["articles"]] == [
        "The table and the trays"
    ]
    assert "30 minutes" in text_of(member.get("/constitution/?on=1995-01-01"))


def test_an_editorial_fix_is_logged_and_cannot_touch_a_value(secretary):
    url, form = "/constitution/articles/going-out/fix/", {"title": "Going out", "why": "Shorter"}
    assert "That takes a vote" in text_of(secretary.post(url, form | {"body": "Collect 20¢."}))
    page = text_of(secretary.post(url, form | {"body": "Collect {hand_cents} each."}, follow=True))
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
