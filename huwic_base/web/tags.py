"""Filters and tags that every template has."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{floatformat(100 * share, 0)}%"


@register.filter
def lookup(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key, key)


@register.simple_tag
def marked(text: str, start: int, end: int) -> str:
    """The text with one span highlighted."""
    return format_html("{}<mark>{}</mark>{}", text[:start], text[start:end], text[end:])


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
