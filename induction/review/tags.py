"""Template filters and tags for an adjective's page.

HTML that a hub repeats hundreds of times is built here, because a template's loop is too slow.
"""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from induction.core.corpus.collocates import briefly
from induction.core.review import reasons
from induction.core.review.entries import Entry, Sense
from induction.core.review.table import NounRow
from induction.review.selectors.cards import CardNoun, ClassRow
from induction.runs.tags import collocate

register = template.Library()
register.filter("translated_reason", reasons.translated)


@register.simple_block_tag(takes_context=True)
def unless_shown(context: template.Context, content: str) -> SafeString:
    """One element, with a digest of its HTML, or only the digest if the browser has sent that.

    static/review/patch.js then takes the element from the page.
    """
    digest = sha256(content.encode()).hexdigest()[:16]
    if digest in (context.get("shown") or ()):
        return mark_safe(f'<template data-shown="{digest}"></template>')
    return mark_safe(content.replace(">", f' data-digest="{digest}">', 1))


@register.filter
def near_synonyms(sense: Sense, entry: Entry) -> str:
    """The sense's near-synonyms, without the adjective itself."""
    return ", ".join(word for word in sense.words if word != entry.adjective)


@register.filter
def caption(sense: Sense, entry: Entry) -> str:
    """The sense's gloss, or else its near-synonyms, if it has any."""
    return f"‘{sense.gloss}’" if sense.gloss else near_synonyms(sense, entry)


@register.filter
def noun_buttons(nouns: Iterable[CardNoun]) -> SafeString:
    """The nouns of a class, or those of a sense that are in no class."""
    return mark_safe(
        " ".join(
            f'<button tabindex="-1" class="{noun.kind}" data-stop="noun {escape(noun.word)}" '
            f'data-noun="{escape(noun.word)}" title="{noun.count}× {escape(noun.note)}">'
            f"{collocate(noun.word)}</button>"
            for noun in nouns
        )
    )


@register.simple_tag
def class_list(rows: Iterable[ClassRow], language: str) -> SafeString:
    """Classes, each with the button that chooses it, its nouns and its usages."""
    label, items = _("Class"), []
    for row in rows:
        nouns = [escape(noun.word) for noun in row.nouns]
        spoken = escape(briefly(*(noun.word for noun in row.nouns)))
        items.append(
            f'<li class="class"><button class="handle" data-stop="class {row.letter or nouns[0]}" '
            f'aria-label="{label} {row.letter}: {spoken}">{row.letter or "·"}</button> '
            f'<span class="nouns" lang="{escape(language)}">{noun_buttons(row.nouns)}</span> '
            f"<small>{row.usages}</small></li>"
        )
    return mark_safe(f'<ul class="classes">{"".join(items)}</ul>' if items else "")


@register.simple_tag
def sense_choices(entry: Entry, hues: Mapping[int, int]) -> SafeString:
    """A button for each sense that nouns can be moved to, or another merged into."""
    return mark_safe(
        "".join(
            f'<button class="choice hue-{hues[sense.id]}" name="to" value="{sense.id}" '
            f'data-key="{sense.id}"><span class="id">{sense.id}</span> '
            f'<span class="word">{escape(caption(sense, entry))}</span> '
            f'<span class="help">{escape(briefly(*sense.nouns[:3]))}</span></button>'
            for sense in entry.live
        )
    )


@register.filter
def count_cells(row: NounRow) -> SafeString:
    """A row of the near-synonyms × nouns table."""
    noun = escape(row.noun)
    return mark_safe(
        "".join(
            f'<td class="{cell.kind} {"seen" if cell.count else "unseen"}" tabindex="-1" '
            f'data-stop="cell {escape(cell.word)} {noun}" '
            f'data-word="{escape(cell.word)}">'
            f"{cell.count or '·'}</td>"
            for cell in row.cells
        )
    )
