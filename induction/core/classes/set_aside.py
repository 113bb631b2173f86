"""The words that `classes` neither splits into senses nor offers as evidence."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from induction.core.classes.algebra import Indices
from induction.core.classes.kinds import NO_KIND, listed_nouns
from induction.core.classes.syntax import SyntaxCounts
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.counts import Counts
from induction.core.corpus.languages import Language
from induction.core.corpus.word_classes import NAME_SHARE, WordClass, word_class_of

# Colours, intensifiers and words of size can have several meanings, so they are left to review.
_NEVER_SPLIT = {
    WordClass.PRONOUN,
    WordClass.NUMERAL,
    WordClass.MEASURE,
    WordClass.DATE,
    WordClass.NATIONALITY,
}

AFTER_NOUN = 0.4
AFTER_MODIFIER = 0.7
AFTER_DETERMINER = 0.75
_ADJECTIVE_TAGS = 0.25


def is_adjective_set_aside(
    adjective: str, language: Language, syntax: SyntaxCounts, name_share: float
) -> bool:
    """Whether it is a name, a pronoun, a numeral or the like, is function-like, or is no word."""
    return (
        not _is_word(adjective)
        or name_share >= NAME_SHARE
        or word_class_of(adjective, language.code) in _NEVER_SPLIT
        or (language.noun_offset > 0 and _is_function_like(syntax))
    )


def usable_collocates(counts: Counts, columns: Indices, language: Language) -> NDArray[np.bool_]:
    """Whether each collocate in these columns is a word, not vague, and seldom mistagged."""
    as_word = dict(zip(counts.adjectives, counts.adjective_freq.tolist(), strict=True))
    ruled_out, freq = _ruled_out(language), counts.noun_freq[columns].tolist()
    collocates = [counts.nouns[column] for column in columns.tolist()]
    return np.array(
        [
            _is_word(lemma := split_relation(collocate)[1])
            and lemma not in ruled_out
            and as_word.get(collocate, 0) < _ADJECTIVE_TAGS * usages
            for collocate, usages in zip(collocates, freq, strict=True)
        ],
        dtype=bool,
    )


def are_names_or_non_words(
    words: Sequence[str], language: Language, capitalised_share: Mapping[str, float]
) -> list[bool]:
    """For each noun or verb, whether it is set aside. A vague noun is too."""
    ruled_out = _ruled_out(language)
    return [
        not _is_word(word) or word in ruled_out or capitalised_share.get(word, 0) >= NAME_SHARE
        for word in words
    ]


def _ruled_out(language: Language) -> frozenset[str]:
    return language.vague_nouns.union(listed_nouns(language.code).get(NO_KIND, ()))


def _is_word(lemma: str) -> bool:
    return len(lemma) > 1 and all(part.isalpha() for part in lemma.split("-"))


def _is_function_like(syntax: SyntaxCounts) -> bool:
    """Whether it mostly depends on the word before it: "házak közötti", "kék szemű", "a többi"."""
    return (
        _share_lower_bound(syntax.after_noun, syntax.tokens) >= AFTER_NOUN
        or _share_lower_bound(syntax.after_modifier, syntax.tokens) >= AFTER_MODIFIER
        or _share_lower_bound(syntax.after_determiner, syntax.tokens) >= AFTER_DETERMINER
    )


def _share_lower_bound(count: int, tokens: int) -> float:
    """The share less one standard error, so that a few tokens do not set a word aside."""
    share = count / (tokens + 1)
    return share - math.sqrt(share * (1 - share) / (tokens + 1))
