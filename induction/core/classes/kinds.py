"""The kind of each noun: a person, a sound, a food. Meanings often change with the kind."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from induction.core.classes.algebra import Matrix, unit
from induction.core.classes.word_lists import DATA, read_list
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.spellings import spelling_key

_THINGS = """animal body building clothing drink food hair light look object path place plant
    substance vehicle weather"""
_OTHERS = """activity character event feeling group money motion person quantity relation sensation
    smell sound speech state system text thought time"""

KINDS = (*_THINGS.split(), *_OTHERS.split())
IS_THING = np.isin(KINDS, _THINGS.split()).astype(np.float32)
NO_KIND = "none"
"""What the list calls a non-word, or a word that taggers take for a noun."""

_SHARPNESS = 15


@cache
def listed_nouns(language: str) -> dict[str, list[str]]:
    """The nouns that the language's list has under each kind. Empty if it has no list."""
    path = DATA / f"kinds.{language}.tsv"
    return {row["kind"]: row["nouns"].split() for row in read_list(path)} if path.exists() else {}


def kinds_of(vectors: Matrix, nouns: Sequence[str], language: str) -> Matrix:
    """For nouns, which may have a relation, and their vectors: shares of `KINDS` that add up to 1.

    They follow a noun's nearness to the listed nouns of each kind. For a listed noun, half follows
    the list. If none of the nouns is listed, all have equal shares.
    """
    places = defaultdict(list)
    for place, noun in enumerate(nouns):
        places[spelling_key(split_relation(noun)[1], language)].append(place)
    listed = np.zeros((len(nouns), len(KINDS)), dtype=np.float32)
    for column, kind in enumerate(KINDS):
        keys = (spelling_key(noun, language) for noun in listed_nouns(language).get(kind, ()))
        listed[[place for key in keys for place in places[key]], column] = 1
    listed /= listed.sum(axis=1, keepdims=True).clip(min=1)
    shares = listed + softmax(_SHARPNESS * vectors @ unit(listed.T @ vectors).T, axis=1)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))
