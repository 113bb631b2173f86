from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from induction.core.review import reasons
from induction.core.review.entries import Entry, Sense
from induction.core.review.table import Line

register = template.Library()
register.filter("translated_reason", reasons.translated)


@register.filter
def near_synonyms(sense: Sense, entry: Entry) -> str:
    return ", ".join(member for member in sense.members if member != entry.adjective)


@register.filter
def caption(sense: Sense, entry: Entry) -> str:
    """What tells a sense from the others in a list."""
    return f"‘{sense.gloss}’" if sense.gloss else near_synonyms(sense, entry) or entry.adjective


@register.filter
def count_cells(line: Line) -> SafeString:
    """A row of the members × nouns table. A template loop takes too long over a thousand cells."""
    noun = escape(line.noun)
    return mark_safe(
        "".join(
            f'<td class="{cell.kind} {"seen" if cell.count else "unseen"}" tabindex="-1" '
            f'data-stop="cell {escape(cell.member)} {noun}" data-member="{escape(cell.member)}">'
            f"{cell.count or '·'}</td>"
            for cell in line.cells
        )
    )
