"""How well annotators agree on each word, at any grain of its senses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import isnan
from statistics import fmean
from typing import NamedTuple

import numpy as np

from annotation.core.agreement import coefficients

Answers = Sequence[Sequence[str]]
"""The senses that the annotators gave to each usage of one word, abstentions left out."""


class Consistency(NamedTuple):
    """The agreement on the `items` that have two or more answers. None is undefined."""

    items: int
    observed: float | None = None
    fleiss_kappa: float | None = None
    alpha: float | None = None


def consistency(answers: Answers, merged: Mapping[str, str] | None = None) -> Consistency:
    """The agreement in one word's answers.

    `merged` maps senses to those that they count as: their coarse senses, or a planned merge.

    >>> answers = [["a", "a"], ["a", "b"], ["c", "c"], ["c", "c"], ["c"]]
    >>> consistency(answers).observed, consistency(answers, {"b": "a"}).alpha
    (0.75, 1.0)
    """
    merged = merged or {}
    times = Counter(tuple(given) for given in answers if len(given) > 1)
    if not times:
        return Consistency(0)
    votes = [[merged.get(sense, sense) for sense in given] for given in times]
    senses = sorted(set().union(*votes))
    patterns = np.array([[each.count(sense) for sense in senses] for each in votes], float)
    column = np.array(list(times.values()), float)[:, None]
    functions = coefficients.observed, coefficients.fleiss_kappa, coefficients.nominal_alpha
    values = (function(patterns, column).item() for function in functions)
    return Consistency(times.total(), *(None if isnan(value) else value for value in values))


def overall(words: Sequence[Consistency]) -> Consistency:
    """The consistency of a whole sample, from that of its words.

    Observed agreement is over all usages, as in the paper. Kappa and alpha are means over the
    words: nobody can give one word a sense of another, so pooled senses would understate chance.
    """
    items = sum(word.items for word in words)
    return Consistency(
        items,
        sum(word.items * (word.observed or 0) for word in words) / items if items else None,
        _mean(word.fleiss_kappa for word in words),
        _mean(word.alpha for word in words),
    )


def confusions(answers: Answers) -> Counter[tuple[str, str]]:
    """For each two senses, on how many usages some annotator chose each of them."""
    return Counter(pair for given in answers for pair in combinations(sorted(set(given)), 2))


def _mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None
