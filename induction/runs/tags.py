"""Template tags that word a text for a part of speech, show collocates, and fold long lists."""

from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from induction.core.corpus import wording
from induction.core.corpus.collocates import Collocate
from induction.core.corpus.parts_of_speech import is_adjective
from induction.runs.models import Candidate, Run

WORDS_SHOWN = 12
CLASSES_SHOWN = 6

register = template.Library()
register.filter(is_adjective)


@register.simple_tag
def worded(message: str, pos: str) -> SafeString:
    """Like `translate`, for a text that names adjectives or their nouns."""
    return mark_safe(wording.worded(message, pos))


@register.filter
def collocate(text: str) -> SafeString:
    """The lemma and, in small print, its relation. It is quick, since a hub has thousands."""
    parsed = Collocate.parse(text)
    if not (brief := parsed.brief_relation):
        return mark_safe(escape(text))
    return mark_safe(f'{escape(parsed.lemma)}<small class="relation">{escape(brief)}</small>')


@register.filter
def collocates(texts: Iterable[str]) -> list[SafeString]:
    return list(map(collocate, texts))


@register.filter
def folded(words: Sequence[str]) -> SafeString:
    return _folded(words, ", ", WORDS_SHOWN)


@register.simple_tag
def noun_classes(candidate: Candidate, run: Run) -> SafeString:
    """Class by class, each noun a link to its sentences."""
    word, parameter = {"adjective": candidate.adjective}, "noun"
    page = run.corpus.get_absolute_url()
    if not is_adjective(run.pos):
        word, parameter = {"lemma": candidate.adjective, "pos": run.pos}, "collocate"
        page = reverse("corpus-concordance", args=[run.corpus.name])
    concordance = f"{page}?{urlencode(word)}"

    def link(noun: str) -> SafeString:
        query = urlencode({parameter: noun})
        return format_html('<a href="{}&amp;{}">{}</a>', concordance, query, collocate(noun))

    classes = [folded([link(noun) for noun in nouns]) for nouns in candidate.noun_classes]
    return _folded(classes, " | ", CLASSES_SHOWN)


def _folded(items: Sequence[str], separator: str, shown: int) -> SafeString:
    """The first few, and the others behind their number."""
    first, others = (
        format_html_join(separator, "{}", ((item,) for item in part))
        for part in (items[:shown], items[shown:])
    )
    if not others:
        return first
    fold = '{} <details class="more"><summary>+{}</summary> {}</details>'
    return format_html(fold, first, len(items) - shown, others)
