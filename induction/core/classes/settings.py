"""The thresholds of the method `classes`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ClassSettings:
    """Every minimum is inclusive. The method gives rare words less weight, so it keeps them all."""

    min_adj_freq: int = 1
    min_likeness: float = 0.35
    """Of any two nouns of a class."""
    min_confidence: float = 0.1
    min_pair_freq: int = 1
    min_noun_freq: int = 1
