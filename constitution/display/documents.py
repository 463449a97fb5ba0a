"""The printed constitution, table card and founding text."""

from datetime import date

from django.db.models import F, Q, QuerySet

from clubsite.common.formatting import coins
from clubsite.common.models import Club
from clubsite.common.pdf.printing import Document
from clubsite.common.refusal import Refusal
from constitution.display import card
from constitution.engine import outline, prose
from constitution.engine.rules import RULE_SPECS, STAKES, Rules, rules_in_use
from constitution.models import Motion
from constitution.queries.editions import Constitution
from members.engine.standing import Status
from members.queries.directory import Directory
from members.queries.standings import standings_on


def decided() -> QuerySet[Motion]:
    votes = Motion.objects.filter(state__in=[Motion.State.PASSED, Motion.State.DEFEATED])
    return votes.order_by(F("decided_on").asc(nulls_last=True), "sequence")


def roll(day: date) -> list[tuple[str, list[str]]]:
    people = Directory()
    standings = standings_on(day, people)
    groups = [
        (status.title(), [people.name(p) for p, s in standings.items() if s.status == status])
        for status in (Status.ORIGINAL, Status.SECONDARY, Status.LAPSED, Status.FORMER)
    ]
    return [group for group in groups if group[1]]


def card_values(rules: Rules) -> list[tuple[str, object]]:
    values = [
        ("Number cards", "face value", True),
        ("Skip, Reverse, Draw Two", rules.action_card_points, True),
        (
            "Skip Draw Two, Reverse Draw Two",
            rules.combined_card_points,
            rules.combined_cards_in_deck,
        ),
        ("Skip Two Draw Two", rules.skip_two_draw_two_points, rules.skip_two_in_deck),
        ("Any Wild", rules.wild_points, True),
    ]
    return [(card, points) for card, points, in_deck in values if in_deck]


def stakes(rules: Rules) -> list[tuple[str, str]]:
    in_use = rules_in_use(rules)
    amounts = {key: getattr(rules, key) for key in STAKES if key in in_use}
    return [(RULE_SPECS[key].on_card, coins(cents)) for key, cents in amounts.items() if cents]


def constitution_book(day: date, today: date) -> Document:
    constitution = Constitution.load()
    # Nobody knows which old editions an undated vote belongs in.
    undated = Q(decided_on=None) if day >= today else Q()
    context = {
        "day": day,
        "edition": constitution.edition(day),
        "standing": _standing(constitution, day),
        "as_played": "As played today" if day >= today else "As played that day",
        "votes": decided().filter(Q(decided_on__lte=day) | undated),
        "roll": roll(day),
    }
    return Document(f"constitution-{day}", "constitution/print/constitution.html", context)


def _standing(constitution: Constitution, day: date) -> str:
    if constitution.charter.has_own_text_on(day):
        return "In the club's own words, as"
    if constitution.is_adopted(day):
        return "As adopted by the club, and"
    return "A restatement of the club's rules,"


def table_card(day: date) -> Document:
    constitution = Constitution.load()
    rules, sections = constitution.timeline.on(day), card.excerpts(constitution.edition(day))
    context = {
        "day": day,
        "rules": rules,
        "cards": card_values(rules),
        "stakes": stakes(rules),
        "sections": sections,
        "size": card.type_size(sections),
    }
    return Document(f"table-card-{day}", "constitution/print/table_card.html", context)


def founding_text(club: Club) -> Document:
    if not club.founding_text:
        raise Refusal("The club's original wording has not been entered yet.")
    blocks = list(prose.blocks(outline.own_words(club.founding_text)))
    return Document("founding-text", "constitution/print/founding_text.html", {"blocks": blocks})
