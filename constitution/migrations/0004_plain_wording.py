"""Move a club's dated rules into rows, and turn its stored Markdown into the plain text it read as."""

import re
from datetime import date
from typing import Any

from django.db import migrations
from markdown_it import MarkdownIt

from constitution.engine.founding import FOUNDING_CHANGES, RECORDED_VOTES
from constitution.engine.rules import RULE_SPECS, Rules

RESTATED_ARTICLES = 25
MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable(["image", "heading", "lheading", "reference"])
)


def inline_words(token: Any) -> str:
    words, address = "", ""
    for part in token.children:
        if part.type == "link_open" and part.markup != "autolink":
            address = f" ({part.attrs['href']})"
        elif part.type == "link_close":
            words, address = words + address, ""
        words += "\n" if part.type.endswith("break") else part.content
    return words


def plain(markdown: str) -> str:
    # Release 1.0.0 kept two bare marks from turning the words between them to italics.
    guarded = re.sub(r"(`[^`]*`)|\(\*\)", lambda found: found[1] or "`(*)`", markdown)
    text, counts = "", list[Any]()
    for token in MARKDOWN.parse(guarded):
        if token.type == "inline":
            text += inline_words(token)
        elif token.type in ("code_block", "fence"):
            text += token.content.replace("`(*)`", "(*)") + "\n"
        elif token.type.endswith("list_open"):
            counts.append(token.attrs.get("start", 1) if token.tag == "ol" else None)
        elif token.type == "list_item_open":
            text += "  " * (len(counts) - 1) + ("• " if counts[-1] is None else f"{counts[-1]}. ")
            counts[-1] = None if counts[-1] is None else counts[-1] + 1
        elif token.type.endswith("list_close"):
            counts.pop()
            text += "" if counts else "\n"
        elif token.type in ("th_close", "td_close"):
            text += "\t"
        elif token.type in ("tr_close", "table_close"):
            text = text.removesuffix("\t") + "\n"
        elif token.type == "paragraph_close":
            text += "\n" if counts else "\n\n"
    return text.strip()


def filled(motion: Any, passed: list[Any]) -> str:
    day = motion.decided_on or date.max
    changes = [(since, 0, values) for since, values in FOUNDING_CHANGES]
    changes += [(m.decided_on or date.min, m.sequence, m.rule_values) for m in passed]
    so_far = [values for since, _, values in sorted(changes, key=lambda c: c[:2]) if since <= day]
    rules = Rules(**{k: v for values in (*so_far, motion.rule_values) for k, v in values.items()})
    return re.sub(
        r"\{([a-z_]+)\}",
        lambda slot: (
            RULE_SPECS[slot[1]].words(getattr(rules, slot[1])) if slot[1] in RULE_SPECS else slot[0]
        ),
        motion.body,
    )


def forwards(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    articles, motions = rows("constitution.Article"), rows("constitution.Motion")
    if not articles.exists():
        return
    articles.filter(number__lte=RESTATED_ARTICLES).update(kind="restated")
    articles.create(kind="other", slug="other-rules")
    versions = rows("constitution.Version")
    versions.filter(motion=None, editorial_note="").delete()
    for version in versions.all():
        version.body, version.has_slots = plain(version.body), True
        version.save()

    passed = list(motions.filter(state="passed"))
    for motion in motions.all():
        if motion.kind != "excuse":
            motion.body = plain(filled(motion, passed))
        title, _, text = motion.drafted_against.partition("\n\n")
        motion.drafted_against = f"{title}\n\n{plain(text)}".strip()
        if motion.state == "void":
            was, _, motion.note = motion.note.partition(" before it was voided.")
            motion.state_before_void, motion.note = was.lower(), motion.note.strip()
            said = f"Voided the vote on “{motion.question}”: {motion.void_reason}"
            logged = rows("common.Change").filter(text=said).last()
            motion.voided_on = logged and logged.at.date()
        motion.save()
        rows("members.MembershipEvent").filter(motion_id=motion.id).update(
            precision=motion.precision
        )

    voted, origin = set(), "dates"
    for sequence, (key, record) in enumerate(RECORDED_VOTES.items(), 1):
        found = motions.filter(
            sequence=sequence, question=record["question"], article=None, title=""
        )
        origin = "records" if found.exists() else origin
        if vote := found.first():
            found.update(founding_key=key, rule_values=record.get("values", {}))
            # Voiding one used to change nothing, and the club keeps the rules that it had.
            found.filter(state_before_void="passed").update(is_void_unfinished=True)
            voted |= {(vote.decided_on, name) for name in record.get("values", {})}
    rows("constitution.Charter").create(origin=origin)
    for since, change in FOUNDING_CHANGES:
        if values := {name: value for name, value in change.items() if (since, name) not in voted}:
            precision = "year" if (since.month, since.day) == (1, 1) else "day"
            rows("constitution.RuleSetting").create(
                since=since, precision=precision, rule_values=values
            )


class Migration(migrations.Migration):
    dependencies = [
        ("common", "0005_summaries_as_of"),
        ("constitution", "0003_own_words"),
        ("members", "0003_rough_dates_and_fewest_players"),
    ]

    operations = [migrations.RunPython(forwards)]
