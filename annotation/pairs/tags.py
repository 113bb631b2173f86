"""What the templates of this task add to pages that every task has."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext

from annotation.core.agreement.estimates import interval_to_show
from annotation.core.pairs.shortcut_wording import (
    baseline_rows,
    baseline_rows_by_pos,
    how_scored,
    parts_of,
    shortcut_verdict,
)
from annotation.core.pairs.words import sense_in
from annotation.pairs.selectors.next_release import outlook_for
from annotation.pairs.selectors.overturned import overturned_distinctions
from induction.core.corpus.collocates import MODIFIES, Collocate

register = template.Library()
register.filter(interval_to_show)
register.filter(sense_in)
register.simple_tag(outlook_for)
register.simple_tag(overturned_distinctions)


@register.simple_tag
def shortcuts_in_words(sheet: dict[str, Any]) -> dict[str, Any]:
    scored, method = how_scored(sheet, gettext)
    rows, verdict = baseline_rows(sheet, gettext), shortcut_verdict(sheet, gettext, intcomma)
    by_pos = {"parts": parts_of(sheet), "rows_by_pos": baseline_rows_by_pos(sheet, gettext)}
    return {"scored": scored, "method": method, "rows": rows, "verdict": verdict, **by_pos}


@register.filter
def with_relation(noun: str) -> str:
    """The collocate of a noun or a verb. An adjective's is plain to see, so it gives nothing."""
    collocate = Collocate.parse(noun)
    return "" if collocate.relation == MODIFIES else collocate.shown


@register.filter
def shortcut_rows_by_pos(figures: dict[str, Any]) -> list[tuple[str, list[Any]]]:
    return baseline_rows_by_pos(figures, gettext)


@register.filter
def shortcut_rows(figures: dict[str, Any]) -> list[tuple[str, Any]]:
    """The title and result of each baseline that covers any of a draft's items."""
    rows = baseline_rows(figures, gettext)
    return [(title, result) for title, (result,) in rows if result["items"]]
