"""An article's text: filling in rule values, Markdown, and what changed between two wordings."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from constitution.engine.rule_specs import TERMS
from constitution.engine.rules import Rules

_SLOT = re.compile(r"\{([a-z_]+)\}")
_BARE_MARK = re.compile(r"(`[^`]*`)|\(\*\)")
_markdown = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable(["image", "heading", "lheading", "reference"])
)


def slots(body: str) -> set[str]:
    return set(_SLOT.findall(body))


def fill(body: str, rules: Rules) -> str:
    def words(slot: re.Match[str]) -> str:
        return TERMS[slot[1]].words(getattr(rules, slot[1])) if slot[1] in TERMS else slot[0]

    return _SLOT.sub(words, body)


@lru_cache(maxsize=512)
def to_html(text: str) -> SafeString:
    # Marks are set as code spans. Two bare ones would otherwise turn the words between to italics.
    html: str = _markdown.render(_BARE_MARK.sub(lambda found: found[1] or "`(*)`", text))
    return mark_safe(html)


def plain(text: str) -> str:
    return re.sub(r"^\|[-| ]+\|\n|`|\*\*", "", text, flags=re.MULTILINE)


def differences(old: str, new: str) -> SafeString:
    """The changed paragraphs, with words struck through or underlined so as to need no colour."""
    same = set(old.split("\n\n")) & set(new.split("\n\n"))
    old, new = ("\n\n".join(p for p in t.split("\n\n") if p not in same) for t in (old, new))
    before, after = (re.findall(r"\n+|[^\s]+", plain(text)) for text in (old, new))
    parts = []
    for action, start, end, new_start, new_end in SequenceMatcher(
        None, before, after
    ).get_opcodes():
        gone, come = (escape(" ".join(w)) for w in (before[start:end], after[new_start:new_end]))
        if action == "equal":
            parts.append(str(come))
        else:
            parts += [
                f"<{tag}>{text}</{tag}>" for tag, text in (("del", gone), ("ins", come)) if text
            ]
    return mark_safe(" ".join(parts))
