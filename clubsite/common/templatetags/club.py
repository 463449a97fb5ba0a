"""Filters and tags that every template has."""

import json
import secrets
from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.contrib.messages import ERROR
from django.contrib.messages.storage.base import Message
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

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


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, label: str) -> str:
    current = mark_safe(' aria-current="page"' if context["request"].path == page(name) else "")
    return format_html('<a href="{}"{}>{}</a>', page(name), current, label)


@register.simple_tag
@cache
def asset(path: str) -> str:
    return static(path)


@register.simple_tag
@cache
def page(name: str) -> str:
    """A fixed address, looked up once: each page names a dozen of them."""
    return reverse(name)


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context, seen: str = "", *, carries_on: bool = False) -> str:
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
    filled = [(name, value) for name, value in fields.items() if value]
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', filled)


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
