"""What a hard draw aims at in each part of speech. All is in units of collocate similarity."""

from typing import NamedTuple

from induction.core.corpus.collocates import ADJECTIVE, NOUN, VERB


class Nearness(NamedTuple):
    """How alike two collocates are, by the `similarity` and `kind_similarity` of their space."""

    similarity: float
    of_kinds: float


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
        looseness=0.03,
        straying=0.5,
    ),
    VERB: Aims(
        Nearness(-0.05, -0.4),
        max_similarity=0.25,
        caliper=0.15,
        doubt=0.6,
        looseness=0.03,
        straying=0.5,
    ),
}
