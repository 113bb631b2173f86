"""What a classifier says of each usage after learning from all the others.

Nothing is refitted: each usage's share is taken out of one fit, which gives the same result.
`labels` number the senses from 0, and of senses that tie the lowest number wins.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import xlogy

Array = NDArray[Any]

MIN_LEAF = 5
PENALTIES = (0.1, 0.3, 1.0, 3.0, 10.0)

_DECIMALS = 9  # Sums that differ only by rounding are ties.


def most_frequent(labels: Array) -> Array:
    """
    >>> most_frequent(np.array([0, 1, 1, 1])).tolist()
    [1, 1, 1, 1]
    """
    senses = _one_hot(labels)
    return np.asarray((senses.sum(axis=0) - senses).argmax(axis=1))


def naive_bayes(features: csr_array, labels: Array) -> Array:
    """Multinomial, with add-one smoothing, as scikit-learn's `MultinomialNB`."""
    senses = _one_hot(labels)
    counts = (features.T @ senses) + 1
    lengths = features.sum(axis=1)[:, None]
    scores = features @ np.log(counts)

    rows = np.repeat(np.arange(len(labels)), np.diff(features.indptr))
    without_own = np.log(counts[features.indices, labels[rows]] - features.data)
    scores[senses > 0] = np.bincount(rows, features.data * without_own, len(labels))
    scores = scores - xlogy(lengths, counts.sum(axis=0) - senses * lengths)
    with np.errstate(divide="ignore"):  # A sense's only usage cannot be given that sense.
        scores += np.log(senses.sum(axis=0) - senses)
    return np.asarray(scores.round(_DECIMALS).argmax(axis=1))


def tree(features: csr_array, labels: Array) -> Array:
    """An unpruned entropy tree on present-or-absent features, with `MIN_LEAF` usages a leaf.

    Only the branch that a held-out usage would go down is grown, and usages share a node for as
    long as their trees split alike.
    """
    present = (features[:, (features > 0).sum(axis=0) >= MIN_LEAF] > 0).toarray()
    senses, predicted = _one_hot(labels), np.empty_like(labels)
    nodes = [(np.arange(len(labels)), np.arange(len(labels)))]
    while nodes:
        members, held_out = nodes.pop()
        totals = senses[members].sum(axis=0)
        predicted[held_out] = (totals - senses[held_out]).argmax(axis=1)
        counts = present[members].T @ senses[members]
        splits = _best_splits(counts, totals, present[held_out], labels[held_out])
        for feature in np.unique(splits[splits >= 0]):
            for side in (True, False):
                going = held_out[(splits == feature) & (present[held_out, feature] == side)]
                if len(going):
                    nodes.append((members[present[members, feature] == side], going))
    return predicted


def ridge_scores(views: Iterable[csr_array], labels: Array) -> Array:
    """Usages × senses: ridge regression on 0 and 1, in its dual form (Rifkin and Lippert 2007).

    Each usage gets the penalty under which the others best predict one another without it.
    """
    senses = _one_hot(labels)
    # The constant stands for an intercept.
    values, vectors = np.linalg.eigh(sum((view @ view.T).toarray() for view in views) + 1)
    scores, errors = [], []
    for penalty in PENALTIES:
        inverse = (vectors / (values + penalty)) @ vectors.T
        weights = inverse @ senses
        scores.append(senses - weights / inverse.diagonal()[:, None])
        errors.append(_errors_without_each(inverse, weights))
    return np.asarray(np.array(scores)[np.argmin(errors, axis=0), np.arange(len(labels))])


def _errors_without_each(inverse: Array, weights: Array) -> Array:
    """For each i, the squared leave-one-out error of the others once i is gone too."""
    own, products = inverse.diagonal(), weights @ weights.T
    lengths = products.diagonal()
    ratio = inverse / own[:, None]
    squares = lengths - 2 * ratio * products + ratio**2 * lengths[:, None]
    divisors = own - ratio * inverse
    np.fill_diagonal(divisors, np.inf)
    return np.asarray((squares / divisors**2).sum(axis=1))


def _best_splits(counts: Array, totals: Array, present: Array, labels: Array) -> Array:
    """The feature on which a node splits without each held-out usage, or -1 where it is a leaf.

    `counts` is features × senses. What a usage takes away depends only on its sense, and on
    whether it has the feature.
    """
    splits = np.full(len(labels), -1)
    sizes = counts.sum(axis=1)
    usable = np.flatnonzero((sizes >= MIN_LEAF) & (totals.sum() - sizes >= MIN_LEAF))
    having, lacking = counts[usable], totals - counts[usable]
    for label in np.unique(labels) if len(usable) else ():
        own, theirs = np.arange(len(totals)) == label, labels == label
        if np.count_nonzero(totals - own) > 1:
            costs = np.where(
                present[theirs][:, usable],
                _entropy_in_leaf(having - own) + _entropy_in_leaf(lacking),
                _entropy_in_leaf(having) + _entropy_in_leaf(lacking - own),
            ).round(_DECIMALS)
            splits[theirs] = np.where(costs.min(axis=1) < np.inf, usable[costs.argmin(axis=1)], -1)
    return splits


def _entropy_in_leaf(counts: Array) -> Array:
    """Of each row, times its size; infinite where it is too small to be a leaf."""
    sizes = counts.sum(axis=1)
    return np.where(
        sizes >= MIN_LEAF, xlogy(sizes, sizes) - xlogy(counts, counts).sum(axis=1), np.inf
    )


def _one_hot(labels: Array) -> Array:
    return np.asarray(np.eye(labels.max() + 1)[labels])
