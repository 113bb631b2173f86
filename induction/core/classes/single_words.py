"""The classes and senses of any one word, whether or not a run would rank it."""

from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from induction.core.classes.candidates import MIN_NOUNS
from induction.core.classes.proposing import MAX_SENSES, main_classes, senses_among
from induction.core.classes.ranking import Ranker
from induction.core.classes.settings import ClassSettings
from induction.core.corpus.index import CorpusIndex


class ClassedWord(NamedTuple):
    """What a word's collocates tell of it. Both lists are empty if it has too few."""

    senses: list[tuple[str, ...]]
    """Each proposed sense's collocates: the commonest of every class first, then the next ones."""
    class_tokens: list[NDArray[np.int64]]
    """The word's tokens with each class, however small. A token may be in several."""


def classed_word(ranker: Ranker, index: CorpusIndex, word: str) -> ClassedWord:
    """A word of the index that the ranker was built on, taken in all its spellings."""
    joined = index.joined()
    classes = ranker.space.collocates.classes(joined.pairs.nouns_of(word))
    numbers = ([joined.usage_numbers(word, each) for each in own] for own in classes)
    tokens = [np.unique(joined.tokens_at(np.concatenate(own))) for own in numbers]
    largest = [own for own in classes if len(own) >= MIN_NOUNS][:MAX_SENSES]
    return ClassedWord(_senses(ranker, word) or largest, tokens)


def _senses(ranker: Ranker, word: str) -> list[tuple[str, ...]]:
    """Those that the method proposes, however low its confidence."""
    space = ranker.space
    if (row := space.row_of.get(word)) is None:
        return []
    classes = main_classes(space, row, ClassSettings())
    near = space.neighbours(np.array([row]))[row]
    senses = []
    for places in senses_among(classes, ranker.scorer, row, near):
        turns = zip_longest(*(space.collocates.words_at(classes[at]) for at in places))
        senses.append(tuple(filter(None, chain.from_iterable(turns))))
    return senses
