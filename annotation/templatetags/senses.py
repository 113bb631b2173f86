from django import template
from django.template.defaultfilters import floatformat

register = template.Library()


@register.filter
def accuracy(share: float | None) -> str:
    return "–" if share is None else f"{floatformat(100 * share, 1)}%"
