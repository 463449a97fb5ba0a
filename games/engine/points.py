"""Points as people write them: `27`, or a sum such as `7+20`."""

import re
import unicodedata

from clubsite.common.refusal import Refusal

UNLIKELY_ABOVE = 250
_SUM = re.compile(r"\+?\s*[0-9]{1,6}(\s*\+\s*[0-9]{1,6}){0,120}")


def is_blank(text: str) -> bool:
    """A dash is how people mark someone who is no longer in."""
    return not text.strip(" -‐‑–—−")


def parse_points(text: str) -> int:
    text = unicodedata.normalize("NFKC", text).strip()
    if is_blank(text):
        raise Refusal("The score is blank. Enter 0 for a zero.")
    if text.startswith(("-", "−")):
        raise Refusal("A score cannot be below 0.")
    if not _SUM.fullmatch(text):
        raise Refusal(f"“{text[:20]}” is not a score. Write a whole number, or a sum like 7+20.")
    return sum(map(int, re.findall("[0-9]+", text)))
