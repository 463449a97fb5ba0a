"""The ledger's facts, for the pages of a lower layer."""

from django import template

from ledger.queries import debts
from members.queries.directory import Directory

register = template.Library()


@register.inclusion_tag("ledger/balance_figure.html")
def balance_figure(person: int) -> dict[str, object]:
    owed = debts(Directory())[person]
    return {"label": "Owes" if owed < 0 else "Is owed" if owed else "Balance", "cents": abs(owed)}
