"""Filters and tags that every template has."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from clubsite.common import words

register = template.Library()
for _filter in (
    words.dollars,
    words.signed,
    words.coins,
    words.long_date,
    words.short_date,
    words.counted,
    words.listed,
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
