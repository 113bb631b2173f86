"""What the templates of this task add to pages that every task has."""

from typing import Any

from django import template
from django.utils.translation import gettext

from annotation.core.agreement.estimates import interval_to_show
from annotation.core.pairs.datasheet import baseline_titles
from annotation.pairs.selectors.next_release import outlook_for
from annotation.pairs.selectors.overturned import overturned_distinctions

register = template.Library()
register.filter(interval_to_show)
register.simple_tag(outlook_for)
register.simple_tag(overturned_distinctions)


@register.filter
def baseline_rows(datasheet: dict[str, Any]) -> list[tuple[str, Any]]:
    titles = baseline_titles(gettext)
    return [(title, datasheet["baselines"][key].values()) for key, title in titles.items()]
