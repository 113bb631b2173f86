"""Template tags that fold long lists of words. A hub's candidate has thousands."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from induction.corpus.models import Corpus
from induction.runs.models import Candidate

WORDS_SHOWN = 12
CLASSES_SHOWN = 6

register = template.Library()


@register.filter
def folded(words: Sequence[str]) -> SafeString:
    return _folded(words, ", ", WORDS_SHOWN)


@register.simple_tag
def noun_classes(candidate: Candidate, corpus: Corpus) -> SafeString:
    """Class by class, each noun a link to its sentences."""
    concordance = f"{corpus.get_absolute_url()}?{urlencode({'adjective': candidate.adjective})}"

    def link(noun: str) -> SafeString:
        return format_html(
            '<a href="{}&amp;{}">{}</a>', concordance, urlencode({"noun": noun}), noun
        )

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
