"""After any run of votes, voids and corrections, each day's edition states that day's rules."""

import re
from contextlib import suppress
from datetime import date, timedelta

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from clubsite.common.dates import read_rough_date
from clubsite.common.refusal import Refusal
from constitution.engine.founding import FOUNDING_CHANGES
from constitution.engine.rules import Rules, rules_in_use
from constitution.engine.statements import matters, statement
from constitution.models import Motion
from constitution.queries.editions import Constitution
from constitution.services import old_votes, voiding
from tests.support.helpers import WHO, Table, old_vote, propose, section, today, use_text, void

Kind = Motion.Kind
VALUES = {
    "buy_in_cents": (15, 20, 25),
    "buy_ins_allowed": (True, False),
    "radio_minutes": (None, 30, 45, 60),
    "sweep_cents": (0, 25, 50),
    "birthday_skips_scorekeeping": (True, False),
    "skip_two_draw_two_points": (35, 40, 50),
    "first_last_ante_cents": (25, 50, 100),
}
WHENS = ("", "1990", "March 1993", "1996", "October 2, 1999", "2001", "2015")
DAYS = [date(year, 6, 1) for year in (1989, 1990, 1993, 1996, 2000, 2001, 2015)]
whens, picks = st.sampled_from(WHENS), st.integers(0, 30)
changes = st.sampled_from([(key, value) for key, values in VALUES.items() for value in values])
values = st.lists(changes, min_size=1, max_size=2).map(dict)
topics = st.sampled_from(["buy-ins", "radio", "sweep"])
steps = st.one_of(
    st.tuples(st.just("table"), values),
    st.tuples(st.just("old"), values, whens),
    st.tuples(st.sampled_from(["reword", "repeal"]), topics, whens),
    st.tuples(st.sampled_from(["void", "void", "restore"]), picks),
    st.tuples(st.just("correct"), picks, whens),
    st.tuples(st.just("text"), whens),
)


def pick(number, state):
    votes = list(Motion.objects.filter(state=state).order_by("-id"))
    if not votes:
        raise Refusal("There is none.")
    return votes[number % len(votes)]


def take(table, action, *given):
    if action == "table":
        table.vote(propose(rule_values=given[0]))
    elif action == "old":
        old_vote(given[1], rule_values=given[0])
    elif action in ("reword", "repeal") and (found := section(given[0])):
        old_vote(given[1], action, article=found.article, title="Title", body="As we please.")
    elif action == "void":
        void(pick(given[0], "passed"))
    elif action == "restore":
        voiding.undo_void(WHO, pick(given[0], "void"))
    elif action == "correct":
        when = read_rough_date(given[1]) if given[1] else None
        old_votes.correct(WHO, pick(given[0], "passed"), old_votes.Record(when), today())
    elif action == "text":
        use_text(current_to=given[0])


def rules_by_hand(day):
    """Worked out apart from the timeline. Two of the founding values rest on recorded votes."""
    by_vote = {
        (date(1993, 1, 1), "birthday_skips_scorekeeping"),
        (date(1999, 10, 2), "radio_minutes"),
    }
    found = [
        (since, 0, k, v)
        for since, own in FOUNDING_CHANGES
        for k, v in own.items()
        if (since, k) not in by_vote
    ]
    for vote in Motion.objects.filter(state="passed"):
        found += [
            (vote.decided_on or date.min, vote.sequence, *pair) for pair in vote.rule_values.items()
        ]
    return Rules(
        **{k: v for since, _, k, v in sorted(found, key=lambda each: each[:2]) if since <= day}
    )


def last_said(lines, key):
    """The value that the newest line to speak of a rule gives it."""
    for line in reversed(lines):
        now = re.sub("“.*?”", "", line.what)
        for value in VALUES[key]:
            if re.search(re.escape(str(statement(key, value))[:-1]) + "[.,]", now):
                return [value]
    return []


@pytest.mark.slow
@settings(max_examples=60)
@given(text_date=st.none() | whens, run=st.lists(steps, min_size=3, max_size=10))
def test_lines_and_as_played_state_each_days_rules(club, text_date, run):
    with transaction.atomic():
        table = Table(day=today() - timedelta(1))
        for step in [("text", text_date)] * (text_date is not None) + run:
            with suppress(Refusal):
                take(table, *step)
        constitution = Constitution.load()
        for day in (*DAYS, today()):
            check(constitution, day, rules_by_hand(day))
        transaction.set_rollback(True)


def check(constitution, day, rules):
    edition, charter = constitution.edition(day), constitution.charter
    is_own = charter.has_own_text_on(day)
    if is_own:
        assert rules_in_use(rules) <= {key for each in edition for key in each.keys}
    for each in edition:
        played = [statement(key, getattr(rules, key)) for key in each.keys if matters(key, rules)]
        assert each.as_played == played
        for key in VALUES.keys() & each.keys:
            assert last_said(each.lines, key) in ([], [getattr(rules, key)]), (day, key, each.lines)
    for vote in constitution.passed if is_own else ():
        if (charter.text_date or date.min) < vote.moment[0] <= day:
            told = [each for each in edition if vote in [line.motion for line in each.lines]]
            assert told and vote.rule_values.keys() <= {key for each in told for key in each.keys}
