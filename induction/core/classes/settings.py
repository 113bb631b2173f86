"""The thresholds of the method `classes`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ClassSettings:
    """Inclusive minimums. The method gives rare words less weight, so by default it keeps all."""

    min_adj_freq: int = 1
    min_likeness: float = 0.55
    """How alike any two collocates of a class must be."""
    min_confidence: float = 0.1
    min_pair_freq: int = 1
    min_noun_freq: int = 1
