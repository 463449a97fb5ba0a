"""Refusing a form that was drawn before something it rests on changed.

A page lists what it rests on as facts, each under the sentence that says it has changed. Their
digests travel in the hidden field `seen`.
"""

import hashlib
import json
from collections.abc import Mapping

from clubsite.common.refusal import Refusal
from clubsite.common.web.access import Request

Facts = Mapping[str, object]


class Stale(Refusal):
    """Something changed after this form was drawn."""


def digest(fact: object) -> str:
    return hashlib.sha256(json.dumps(fact, default=str).encode()).hexdigest()[:10]


def seen(facts: Facts) -> str:
    return " ".join(map(digest, facts.values()))


def changed(request: Request, facts: Facts) -> dict[str, str]:
    """The sentence of each fact that has changed, with the digest that the form had for it."""
    drawn = request.POST.get("seen", "").split()
    return {
        sentence: was
        for (sentence, fact), was in zip(facts.items(), drawn, strict=False)
        if digest(fact) != was
    }


def changed_by_others(request: Request, facts: Facts) -> dict[str, str]:
    """For a form that people come Back to, and save again over their own change."""
    sentences = changed(request, facts)
    return {} if sentences and request.submission.is_own_last_write(request.club) else sentences


def require_unchanged(request: Request, facts: Facts) -> None:
    if sentences := changed(request, facts):
        raise Stale(" ".join(sentences))
