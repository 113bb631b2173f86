"""What a hard draw aims at in each part of speech. All is in units of collocate similarity."""

from math import inf, nan
from typing import NamedTuple

from induction.core.corpus.collocates import ADJECTIVE, NOUN, VERB


class Nearness(NamedTuple):
    """How alike two collocates are, by the `similarity` and `kind_similarity` of their space."""

    similarity: float
    of_kinds: float
    of_lemmas: float = nan
    """The cosine of their lemmas' word vectors, which knows nothing of their relations."""


class Aims(NamedTuple):
    """The band that pairs are taken from, and what counts against a pair within it."""

    centre: Nearness
    """Where readers find one sense about as often as two."""
    max_similarity: float
    """Collocates that are more alike mostly call up one sense, and may be of one class."""
    caliper: float
    """How far in similarity a pair may be from the one that it is matched with."""
    doubt: float
    """The cost of two senses of which nobody is sure that they differ."""
    max_of_lemmas: float = inf
    """What `max_similarity` is for the collocates, this is for their lemmas."""
    lemma_gap: float = 0
    """The cost of each unit by which a pair's `of_lemmas` is from its match's or the centre's."""
    looseness: float = 0
    """The cost of a collocate for each point of logDice that it is below the word's best."""
    straying: float = 0
    """The cost of a collocate that is nearer to another sense than to its own, per unit nearer."""


AIMS = {
    ADJECTIVE: Aims(Nearness(-0.05, -0.4), max_similarity=0.25, caliper=0.15, doubt=0.3),
    NOUN: Aims(
        Nearness(-0.05, -0.4),
        max_similarity=0.25,
        caliper=0.15,
        doubt=0.6,
        max_of_lemmas=0.3,
        lemma_gap=1.0,
        looseness=0.03,
        straying=0.5,
    ),
    VERB: Aims(
        Nearness(-0.05, -0.4, of_lemmas=0.1),
        max_similarity=0.25,
        caliper=0.15,
        doubt=0.6,
        max_of_lemmas=0.9,
        lemma_gap=2.0,
        looseness=0.03,
        straying=0.5,
    ),
}
