"""Filters and tags that every template has."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{floatformat(100 * share, 0)}%"


@register.filter
def lookup(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key, key)


@register.simple_tag
def marked(
    text: str, start: int, end: int, other_start: int | None = None, other_end: int | None = None
) -> str:
    """The text with a span highlighted, and another if it is given."""
    spans = [(start, end), *([(other_start or 0, other_end)] if other_end else [])]
    pieces, done = [], 0
    for first, last in sorted(spans):
        pieces.append((text[done:first], text[first:last]))
        done = last
    return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", pieces), text[done:])


@register.simple_tag(takes_context=True)
def nav_link(context: dict[str, Any], route: str, label: str, *areas: str) -> str:
    """A link, marked as current on pages below its address or with a route like `AREA-detail`."""
    url, request = reverse(route), context["request"]
    area = request.resolver_match and request.resolver_match.url_name.partition("-")[0]
    return _link(url, label, current=request.path.startswith(url) or area in areas)


@register.simple_tag(takes_context=True)
def tab_link(context: dict[str, Any], route: str, label: str, *arguments: object) -> str:
    """A link, marked as current on its own page."""
    url = reverse(route, args=arguments)
    return _link(url, label, current=context["request"].resolver_match.url_name == route)


def _link(url: str, label: str, *, current: bool) -> str:
    if current:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
