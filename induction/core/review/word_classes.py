"""Advice on whether an adjective is in a word class that the paper sets aside (section 4.3.2)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from huwic_base.i18n import gettext as _
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.word_classes import NAME_SHARE, WORD_CLASSES, WordClass, word_class_of
from induction.core.review.entries import Entry


@dataclass(frozen=True)
class WordClassFinding:
    """An adjective's likely word class, with the evidence as a sentence."""

    word_class: WordClass
    evidence: str


def word_class_labels(pos: str | None = None) -> dict[str, str]:
    """The name of each word class, or of those of one part of speech, in the reader's language."""
    labels = {
        WordClass.NAME: _("named entity"),
        WordClass.PRONOUN: _("pronoun-like word"),
        WordClass.NUMERAL: _("numeral"),
        WordClass.MEASURE: _("measure"),
        WordClass.DATE: _("date"),
        WordClass.COLOUR: _("colour"),
        WordClass.NATIONALITY: _("nationality"),
        WordClass.INTENSIFIER: _("emotive intensifier"),
        WordClass.MAGNITUDE: _("word of size, like “nagy”"),
        WordClass.AUXILIARY: _("auxiliary"),
        WordClass.LIGHT_VERB: _("light verb"),
    }
    return {each: labels[each] for each in (WORD_CLASSES[pos] if pos else WordClass)}


def likely_class(
    entry: Entry, language: str, name_share: Mapping[str, float], pos: str = ADJECTIVE
) -> WordClassFinding | None:
    """The adjective's likely word class, or None.

    It goes by the word's form, else by its `name_share` (how often it or its stem is written as a
    name), else by the class of most of its near-synonyms.
    """

    def class_of(word: str) -> WordClass | None:
        named = WordClass.NAME in WORD_CLASSES[pos] and name_share.get(word, 0) >= NAME_SHARE
        return word_class_of(word, language, pos) or (WordClass.NAME if named else None)

    adjective = entry.adjective
    if own := class_of(adjective):
        evidence = _("“{adjective}” is a known word of this kind, or has the form of one.")
        if own == WordClass.NAME:
            evidence = _("“{adjective}” or its stem is written as a name {share:.0%} of the time.")
        return WordClassFinding(
            own, evidence.format(adjective=adjective, share=name_share.get(adjective))
        )

    others = sorted({word for sense in entry.senses for word in sense.words} - {adjective})
    classes = {word: found for word in others if (found := class_of(word))}
    for word_class, count in Counter(classes.values()).most_common(1):
        if count > 1 and count > len(others) / 2:
            words = [word for word in classes if classes[word] == word_class]
            evidence = _("{count} of its {total} near-synonyms are in this class: {words}.")
            return WordClassFinding(
                word_class,
                evidence.format(count=count, total=len(others), words=", ".join(words[:6])),
            )
    return None
