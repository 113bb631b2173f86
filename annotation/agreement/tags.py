"""How figures of agreement and accuracy are written."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.translation import gettext as _

from annotation.core.agreement.estimates import Estimate, interval_to_show
from annotation.core.formats.labels import DIFFERENT, SAME
from huwic_base.web.tags import percent

if TYPE_CHECKING:
    from annotation.core.agreement.references import RankBand

register = template.Library()


@register.filter
def signed(value: float | None) -> str:
    return "–" if value is None else floatformat(value, 2).replace("-", "−")


@register.simple_tag
def coefficient(estimate: Estimate) -> str:
    return _written(estimate, signed)


@register.filter
def accuracy(share: float | None) -> str:
    return "–" if share is None else f"{floatformat(100 * share, 1)}%"


@register.simple_tag
def share(estimate: Estimate) -> str:
    return _written(estimate, accuracy)


@register.simple_tag
def share_of_items(estimate: Estimate) -> str:
    """For shares of a few items, whose number says more than an interval."""
    if estimate.value is None:
        return "–"
    items = _("of {items}").format(items=intcomma(estimate.items))
    return format_html('{} <small class="muted">{}</small>', percent(estimate.value), items)


@register.filter
def band_name(band: "RankBand") -> str:
    method = band.method or _("no method")
    if band.first_rank is None:
        return _("{method}, unranked").format(method=method)
    if band.last_rank is None:
        return _("{method}, ranks from {first}").format(method=method, first=band.first_rank)
    name = _("{method}, ranks {first}–{last}")
    return name.format(method=method, first=band.first_rank, last=band.last_rank)


@register.inclusion_tag("agreement/_confusion.html")
def confusion(
    counts: Mapping[tuple[str, str], int],
    down: str,
    across: str,
    scale: Sequence[str] = (),
    unordered: bool = False,
) -> dict[str, Any]:
    """Without a scale, the labels that occur. An unordered table has only its upper half."""
    labels = scale or sorted({label for both in counts for label in both}, reverse=True)
    names = {SAME: _("same"), DIFFERENT: _("different")}
    rows = [
        (
            names.get(one, one),
            [
                (None if unordered and column < row else counts.get((one, other), 0), one == other)
                for column, other in enumerate(labels)
            ],
        )
        for row, one in enumerate(labels)
    ]
    return {"down": down, "across": across, "rows": rows}


def _written(estimate: Estimate, write: Callable[[float], str]) -> str:
    if estimate.value is None:
        markup = '<span class="undefined" title="{}">{}</span>'
        return format_html(markup, estimate.reason, _("undefined"))
    ends = interval_to_show([write(end) for end in estimate.interval or ()])
    interval = _("{low} to {high}").format(low=ends[0], high=ends[1]) if ends else ""
    return format_html('{} <small class="interval">{}</small>', write(estimate.value), interval)
