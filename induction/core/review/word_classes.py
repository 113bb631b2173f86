"""Recognising the classes that the paper sets aside (section 4.3.2). All of it is advice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from huwic_base.i18n import gettext as _
from induction.core.corpus.word_classes import NAME_SHARE, WordClass, word_class_of
from induction.core.review.entries import Entry


@dataclass(frozen=True)
class WordClassFinding:
    word_class: WordClass
    evidence: str

    @property
    def label(self) -> str:
        return class_label(self.word_class)


def class_label(word_class: WordClass) -> str:
    return {
        WordClass.NAME: _("named entity"),
        WordClass.NUMERAL: _("numeral"),
        WordClass.MEASURE: _("measure"),
        WordClass.DATE: _("date"),
        WordClass.COLOUR: _("colour"),
        WordClass.NATIONALITY: _("nationality"),
        WordClass.INTENSIFIER: _("emotive intensifier"),
        WordClass.MAGNITUDE: _("word of size, like “nagy”"),
    }[word_class]


def likely_class(
    entry: Entry, language: str, name_share: Mapping[str, float]
) -> WordClassFinding | None:
    """By the word's form, else by its spelling in the corpus, else by the company it keeps.

    `name_share` says how often each word, or the word that it is made from, is written as a name.
    """

    def class_of(word: str) -> WordClass | None:
        named = name_share.get(word, 0) >= NAME_SHARE
        return word_class_of(word, language) or (WordClass.NAME if named else None)

    adjective = entry.adjective
    if own := class_of(adjective):
        evidence = _("“{adjective}” is a known word of this class, or has the form of one.")
        if own == WordClass.NAME:
            evidence = _("“{adjective}” or its stem is written as a name {share:.0%} of the time.")
        return WordClassFinding(
            own, evidence.format(adjective=adjective, share=name_share.get(adjective))
        )

    company = sorted(
        {near_synonym for sense in entry.senses for near_synonym in sense.near_synonyms}
        - {adjective}
    )
    classes = {near_synonym: found for near_synonym in company if (found := class_of(near_synonym))}
    for word_class, count in Counter(classes.values()).most_common(1):
        if count > 1 and count > len(company) / 2:
            words = [
                near_synonym for near_synonym in classes if classes[near_synonym] == word_class
            ]
            evidence = _("{count} of its {total} near-synonyms are in this class: {words}.")
            return WordClassFinding(
                word_class,
                evidence.format(count=count, total=len(company), words=", ".join(words[:6])),
            )
    return None
