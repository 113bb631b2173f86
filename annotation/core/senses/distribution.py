"""How a word's usages are spread over its senses."""

from collections.abc import Collection
from math import log2

FREQUENT_SHARE = 0.05


def entropy(counts: Collection[int]) -> float:
    """Shannon's entropy, in bits, of senses with so many usages each.

    >>> entropy([5, 5]), entropy([7, 0])
    (1.0, 0.0)
    """
    total = sum(counts)
    return sum((count / total * log2(total / count) for count in counts if count), 0.0)


def frequent_senses(counts: Collection[int]) -> int:
    """How many of these counts are at least 5% of their sum: the paper's level of polysemy."""
    return sum(count >= max(FREQUENT_SHARE * sum(counts), 1) for count in counts)
