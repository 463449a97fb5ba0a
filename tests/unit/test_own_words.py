"""Dividing a club's text, finding its rules, and reading its figures."""

import io
import tomllib
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubsite.common.files.documents import words_in
from clubsite.common.refusal import Refusal
from constitution.engine import figures, outline, prose
from constitution.engine.founding import BLANK_CLUB_RULES
from constitution.engine.rules import RULE_SPECS
from constitution.engine.statements import change_in_words, statement
from constitution.engine.topics import TOPICS

TEXTS = Path(__file__).parent.parent / "examples" / "texts"
LABELS = tomllib.loads((TEXTS / "texts.toml").read_text())


def titles(text):
    return [part.title for part in outline.propose(outline.own_words(text))]


@pytest.mark.parametrize(
    ("name", "headings", "topics"), [("by-laws", 8, 26), ("numbered", 22, 24), ("chatty", 9, 24)]
)
def test_invented_constitutions_are_divided_and_understood(name, headings, topics):
    text = outline.own_words((TEXTS / f"{name}.txt").read_text())
    parts = outline.propose(text)
    bodies = dict(zip(dict(parts), outline.bodies(text, parts), strict=True))
    first_lines = [body.splitlines()[0] for body in bodies.values()][1:]
    assert set(first_lines) <= set(LABELS[name]["headings"]) and len(first_lines) == headings
    found, stated = outline.point(text, parts), LABELS[name]["states"]
    assert found.keys() <= {*stated, "dues"}
    assert (
        sum(stated[topic] in bodies[start] for topic, start in found.items() if topic in stated)
        >= topics
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "ARTICLE I\nName\n\nWe are us.\n\nARTICLE II\nDues\n\n1. None.\n2. Ever.",
            ["ARTICLE I Name", "ARTICLE II Dues"],
        ),
        (
            "Money\n\n1. Ante is a quarter\n\n2. Pay up\n\nCards\n\nWild\t50\nSkip\t20",
            ["Money", "Cards"],
        ),
        ("# Money\nA dime a hand.\n\n# Seats\nAnywhere.", ["Money", "Seats"]),
        (
            "Money: it is a dime a hand, paid at once.\n\nSeats: sit anywhere you like.",
            ["Money", "Seats"],
        ),
        ("Points:\n\nWilds: 50\n\nSkips: 20\n\nSeats:\n\nAnywhere.", ["Points", "Seats"]),
        (
            "You may buy back in once.\n\nBring a pie or else some cake.",
            ["Buy-ins", "Bring a pie or else some"],
        ),
    ],
)
def test_other_ways_of_heading(text, expected):
    assert titles(text) == expected


PIECES = [
    "ARTICLE I",
    "1. ",
    "Money",
    ": ",
    "(*) 1991",
    "a dime.",
    "\n",
    "\n\n",
    "\t",
    " ",
    "# ",
    "é",
    "---",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join).filter(str.strip))
def test_no_letter_of_a_text_is_lost_or_moved(text):
    words = outline.own_words(text)
    parts, shown = outline.propose(words), ""
    for part, body in zip(parts, outline.bodies(words, parts), strict=True):
        heading, rest = outline.heading_and_rest(part.title, body)
        shown += heading * (rest != body)
        for spans, head, rows, _ in prose.blocks(rest):
            cells = (cell for row in (head or [], *(rows or [])) for cell in row)
            shown += "".join([*(span.words for span in spans), *cells])
    assert "".join(shown.split()) == "".join(text.split())


def test_one_huge_paragraph_can_be_split_at_its_sentences():
    assert (
        len(outline.split_points("We play on Saturdays, and bring pie. " * 40 + "The end.")) == 41
    )


def test_marks_are_set_with_their_dates():
    spans = prose.spans("Yes ($)(*) 1983, 1992 and (*)July 22, 1995 or (*) so (*)3/9/91.")
    marks = ["($)(*) 1983, 1992", "(*)July 22, 1995", "(*)", "(*)3/9/91"]
    assert [span.words for span in spans if span.kind] == marks


@pytest.mark.parametrize(
    ("old", "new", "asked"),
    [
        ("Buy in is .15 cents.", "Buy in is .25 cents.", [(25, "buy_in_cents")]),
        ("Buy in is .15 cents.", "Buy in is $1.", [(100, "buy_in_cents")]),
        ("Buy in is .15 cents.", "Buying in costs fifteen cents (*) May 5, 2001.", []),
        ("Buy in is .10 cents.", "Buy in is .15 cents.", []),
        ("", "Everybody has the radio for half an hour.", [(30, "radio_minutes")]),
        ("Yell UNO or draw two cards.", "Yell UNO or draw four cards.", [(4, "caught_uno_cards")]),
        ("Yell UNO or draw two cards.", "Yell UNO, even on a Draw Four, or draw two cards.", []),
        ("Buy in is .10 cents.", "Buy in is .25 cents.", [(25, "buy_in_cents")]),
        ("Buy in is .10 cents.", "To buy in is 10¢.", [(10, "buy_in_cents")]),
        ("Buy in is .15 cents.", "Buy in is free.", [(0, "buy_in_cents")]),
        (
            "Stay under 101 points, not over 100 points.",
            "Stay under 151 points, not over 150 points.",
            [(150, "score_limit")],
        ),
        ("", "We start at 7 and bring 2 pies.", []),
    ],
)
def test_figures_that_differ_from_a_rule(old, new, asked):
    found = figures.questions(old, new, ["ante_cents", "buy_in_cents"], BLANK_CLUB_RULES)
    assert [(question.figure.value, question.keys[0]) for question in found] == asked


@pytest.mark.parametrize("key", RULE_SPECS)
def test_each_value_of_a_rule_has_a_sentence_of_its_own(key):
    spec = RULE_SPECS[key]
    values = list(spec.phrases) or [spec.parse(str(n)) for n in (spec.low, spec.low + 1, spec.high)]
    sentences = {str(statement(key, value)) for value in values}
    assert len(sentences) == len(values) and spec.topic in TOPICS
    said = " ".join([*sentences, change_in_words(key, *values[:2])])
    assert not any(slip in said for slip in ("None", "True", "False", "_", " 1 cards", " 1 nights"))


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_a_word_document_gives_its_words_numbers_and_tables():
    document = docx.Document()
    document.add_heading("Money")
    for words in ("A dime, “Zoë”.", "A quarter."):
        document.add_paragraph(words, "List Number")
    document.add_paragraph("Pie", "List Bullet")
    for row, cells in zip(document.add_table(2, 2).rows, ["Skip 20", "Wild 50"], strict=True):
        row.cells[0].text, row.cells[1].text = cells.split()
    expected = "Money\n\n1. A dime, “Zoë”.\n\n2. A quarter.\n\n• Pie\n\nSkip\t20\nWild\t50"
    assert words_in(saved(document)) == expected


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7", b"{\\rtf1", b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0\0\0"]
)
def test_other_files_are_refused(data):
    with pytest.raises(Refusal, match=r"not a \.txt or \.docx"):
        words_in(data)
