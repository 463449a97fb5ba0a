"""An article's text: filling in rule values, Markdown, and what changed between two wordings."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from constitution.engine.rules import RULE_SPECS, Rules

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
        return (
            RULE_SPECS[slot[1]].words(getattr(rules, slot[1])) if slot[1] in RULE_SPECS else slot[0]
        )

    return _SLOT.sub(words, body)


@lru_cache(maxsize=512)
def to_html(text: str) -> SafeString:
    # Marks are set as code spans. Two bare ones would otherwise turn the words between to italics.
    html: str = _markdown.render(_BARE_MARK.sub(lambda found: found[1] or "`(*)`", text))
    return mark_safe(html)


def plain(text: str) -> str:
    return re.sub(r"^\|[-| ]+\|\n|`|\*\*", "", text, flags=re.MULTILINE)


class Run(NamedTuple):
    """Words that were "kept", "removed" or "added"."""

    change: str
    words: str


def differences(old: str, new: str) -> list[list[Run]]:
    """The lines of the changed paragraphs."""
    same = set(old.split("\n\n")) & set(new.split("\n\n"))
    old, new = ("\n\n".join(p for p in t.split("\n\n") if p not in same) for t in (old, new))
    before, after = (re.findall(r"\n+|[^\s]+", plain(text)) for text in (old, new))
    runs = []
    for action, start, end, new_start, new_end in SequenceMatcher(
        None, before, after
    ).get_opcodes():
        gone, come = " ".join(before[start:end]), " ".join(after[new_start:new_end])
        runs += (
            [Run("kept", come)] if action == "equal" else [Run("removed", gone), Run("added", come)]
        )
    lines: list[list[Run]] = [[]]
    for change, words in runs:
        first, *rest = (Run(change, part.strip()) for part in re.split(r"\n+", words))
        lines[-1].append(first)
        lines += [[run] for run in rest]
    return [filled for line in lines if (filled := [run for run in line if run.words])]
