"""Filters and tags that every template has."""

import json
import secrets
from collections.abc import Iterable
from typing import Any

from django import template
from django.contrib.messages import ERROR
from django.contrib.messages.storage.base import Message

from clubsite.common import formatting

register = template.Library()
for _filter in (
    formatting.dollars,
    formatting.signed,
    formatting.coins,
    formatting.long_date,
    formatting.short_date,
    formatting.counted,
    formatting.listed,
):
    register.filter(_filter)


@register.inclusion_tag("common/tab.html", takes_context=True)
def tab(context: template.Context, name: str, label: str) -> dict[str, Any]:
    is_current = context["request"].resolver_match.view_name == name
    return {"name": name, "label": label, "is_current": is_current}


@register.inclusion_tag("common/hidden_fields.html", takes_context=True)
def form_tokens(
    context: template.Context, seen: str = "", *, carries_on: bool = False
) -> dict[str, Any]:
    """The hidden fields of a form that changes anything.

    A form that `carries_on` from the one just sent, after a refusal or a preview, keeps its token
    and any answer to a query.
    """
    sent = context["request"].POST if carries_on else {}
    fields = {
        "csrfmiddlewaretoken": context["csrf_token"],
        "token": sent.get("token") or secrets.token_hex(12),
        "seen": seen,
        "sure": "" if context.get("doubt") else sent.get("sure"),
        # A date may pass to another night while a page is open.
        "night": getattr(context.get("night"), "id", ""),
    }
    return {"fields": {name: value for name, value in fields.items() if value}}


@register.filter
def distinct(messages: Iterable[Message] | None) -> Iterable[dict[str, Any]]:
    """Each message once, since a double tap can leave it twice, with any Undo that it offers."""
    return {
        message.message: {
            "text": message.message,
            "style": "problem" if message.level == ERROR else "notice",
            "undo": message.extra_tags and json.loads(message.extra_tags),
        }
        for message in messages or ()
    }.values()
