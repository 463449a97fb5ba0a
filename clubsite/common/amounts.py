"""Money as people type it."""

import re
import unicodedata

from clubsite.common.refusal import Refusal

_AMOUNT = re.compile(
    r"""(?P<sign>\$)?\s*
    (?P<whole>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{1,9})?
    (?:[.,](?P<part>[0-9]{0,2}))?\s*
    (?:(?P<cents>¢|c|cents?)|(?P<dollars>\$|dollars?))?""",
    re.VERBOSE,
)


def read_cents(text: str, *, bare_is_cents: bool) -> int:
    """A whole number with no unit is cents in a stake, and dollars in a payment."""
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if not found or not (found["whole"] or found["part"]):
        raise Refusal(f"“{text[:20]}” is not an amount. Write it as 25¢, .25 or $2.55.")
    whole, is_dollars = (
        int((found["whole"] or "0").replace(",", "")),
        found["sign"] or found["dollars"],
    )
    if found["cents"] and whole and (found["part"] or is_dollars):
        raise Refusal(f"“{text[:20]}” could be dollars or cents. Write it as 25¢ or $2.55.")
    # The club writes a quarter as “.25 cents”.
    if found["part"]:
        return 100 * whole + int(found["part"].ljust(2, "0"))
    return whole if found["cents"] or (bare_is_cents and not is_dollars) else 100 * whole
