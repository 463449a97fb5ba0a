"""What changed between two wordings."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from constitution.engine import prose

MOST_QUOTED_WORDS = 60


class Run(NamedTuple):
    """Words that were "kept", "removed" or "added"."""

    change: str
    words: str


def differences(old: str, new: str) -> list[list[Run]]:
    """The lines of the changed paragraphs."""
    same = set(old.split("\n\n")) & set(new.split("\n\n"))
    old, new = ("\n\n".join(p for p in t.split("\n\n") if p not in same) for t in (old, new))
    before, after = (re.findall(r"\n+|[^\s]+", text) for text in (old, new))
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


def rewording_in_words(old: str, new: str) -> str:
    """From the first sentence that changed to the last."""
    before, after = prose.sentences(old), prose.sentences(new)
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    gone, come = (_quoted(" ".join(own[start : len(own) - end]).split()) for own in (before, after))
    if gone and come:
        return f"Now reads: {come} It had read: {gone}"
    return f"Added: {come}" if come else f"Struck out: {gone}" if gone else "Set out anew."


def _shared(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _quoted(words: list[str]) -> str:
    if len(words) > MOST_QUOTED_WORDS:
        half = MOST_QUOTED_WORDS // 2
        words = [*words[:half], "…", *words[-half:]]
    return f"“{' '.join(words)}”" if words else ""
