"""What a classifier predicts for each usage after learning from all the others.

Nothing is refitted: each usage's share is taken out of one fit, which gives the same result.
`features` has a row for each usage, and `labels` has each usage's sense as a number from 0.
Of senses that tie, the lowest number wins.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from annotation.core.agreement.coefficients import Array

MIN_LEAF = 5
PENALTIES = (0.1, 0.3, 1.0, 3.0, 10.0)

_DENSE_SHARE = 0.1
_DECIMALS = 9  # Sums that differ only by rounding are ties.


class _Node(NamedTuple):
    usages: Array
    held_out: Array
    """The usages that reach this node in the tree that is grown without them."""
    features: Array
    counts: Array
    """Senses × features: how many of the usages have both."""

    def with_usable_features(self) -> "_Node":
        """Drop the features that make too small a leaf: they would in every node below, too."""
        sizes = self.counts.sum(axis=0)
        usable = (sizes >= MIN_LEAF) & (len(self.usages) - sizes >= MIN_LEAF)
        return self._replace(features=self.features[usable], counts=self.counts[:, usable])


def most_frequent(labels: Array) -> Array:
    """For each usage, the commonest sense of the others.

    >>> most_frequent(np.array([0, 1, 1, 1])).tolist()
    [1, 1, 1, 1]
    """
    senses = _one_hot(labels)
    return np.asarray((senses.sum(axis=0) - senses).argmax(axis=1))


def naive_bayes(features: csr_array, labels: Array) -> Array:
    """The sense that scikit-learn's multinomial naive Bayes predicts for each usage.

    Leaving a usage out changes only the counts of its own sense, so only that score is redone.
    """
    from sklearn.naive_bayes import MultinomialNB

    if not features.shape[1]:
        return most_frequent(labels)
    model = MultinomialNB().fit(features, labels)
    scores = model.predict_joint_log_proba(features)

    usages, cells, lengths = len(labels), features.tocoo(), features.sum(axis=1)
    counts = model.feature_count_ + model.alpha
    log_counts = cells.data * np.log(counts[labels[cells.row], cells.col] - cells.data)
    log_totals = xlogy(lengths, counts.sum(axis=1)[labels] - lengths)
    with np.errstate(divide="ignore"):  # A sense's only usage cannot be given that sense.
        log_priors = np.log((model.class_count_[labels] - 1) / usages)
    own_scores = log_priors + np.bincount(cells.row, log_counts, usages) - log_totals
    scores[np.arange(usages), labels] = own_scores
    return np.asarray(scores.round(_DECIMALS).argmax(axis=1))


def tree(features: csr_array, labels: Array) -> Array:
    """The sense that an unpruned entropy tree, with `MIN_LEAF` usages a leaf, predicts for each.

    Refitting scikit-learn's tree for each usage makes `huwic baseline` five times slower. Here
    only the branch that a held-out usage would go down is grown, and usages share a node for as
    long as their trees split alike. Features count as present or absent.
    """
    frequent = (features[:, (features > 0).sum(axis=0) >= MIN_LEAF] > 0).astype(int)
    present, senses = frequent.astype(bool).toarray(), _one_hot(labels).astype(int)
    all_usages, predicted = np.arange(len(labels)), np.empty_like(labels)
    sizes = np.arange(len(labels) + 1)
    n_log_n = xlogy(sizes, sizes)
    nodes = [_Node(all_usages, all_usages, np.arange(present.shape[1]), senses.T @ frequent)]
    while nodes:
        usages, held_out, usable, counts = nodes.pop().with_usable_features()
        totals = senses[usages].sum(axis=0)
        predicted[held_out] = (totals - senses[held_out]).argmax(axis=1)
        if not len(usable):
            continue
        costs = _costs_without_one(counts, totals, n_log_n)
        splits = _best_splits(costs, present, held_out, usable, labels[held_out])
        for feature in np.unique(splits[splits >= 0]):
            has, going = present[:, feature], held_out[splits == feature]
            having = usages[has[usages]]
            counts_having = senses[having].T.astype(float) @ present[having][:, usable]
            for side, rest in ((True, counts_having), (False, counts - counts_having)):
                if len(own := going[has[going] == side]):
                    nodes.append(_Node(usages[has[usages] == side], own, usable, rest.astype(int)))
    return predicted


def ridge_scores(views: Iterable[csr_array], labels: Array) -> Array:
    """Usages × senses: ridge regression on 0 and 1, in its dual form (Rifkin and Lippert 2007).

    Each usage gets the penalty under which the others best predict one another without it.
    """
    senses = _one_hot(labels)
    # The constant stands for an intercept.
    values, vectors = np.linalg.eigh(sum(map(_dot_products, views)) + 1)
    scores, errors = [], []
    for penalty in PENALTIES:
        inverse = (vectors / (values + penalty)) @ vectors.T
        weights = inverse @ senses
        scores.append(senses - weights / inverse.diagonal()[:, None])
        errors.append(_errors_without_each(inverse, weights))
    return np.asarray(np.array(scores)[np.argmin(errors, axis=0), np.arange(len(labels))])


def _dot_products(view: csr_array) -> Array:
    """The dot product of every two rows. Common columns multiply far quicker as dense ones."""
    is_common = np.bincount(view.indices, minlength=view.shape[1]) > _DENSE_SHARE * view.shape[0]
    common, rare = view[:, is_common].toarray(), view[:, ~is_common]
    return np.asarray(common @ common.T + (rare @ rare.T).toarray())


def _errors_without_each(inverse: Array, weights: Array) -> Array:
    """For each i, the squared leave-one-out error of the others once i is gone too."""
    own, products = inverse.diagonal(), weights @ weights.T
    lengths = products.diagonal()
    ratio = inverse / own[:, None]
    squares = lengths - 2 * ratio * products + ratio**2 * lengths[:, None]
    divisors = own - ratio * inverse
    np.fill_diagonal(divisors, np.inf)
    return np.asarray((squares / divisors**2).sum(axis=1))


def _costs_without_one(counts: Array, totals: Array, n_log_n: Array) -> Array:
    """The entropy that a split leaves, times the node's size, once one usage is taken out.

    That depends only on whether the usage has the feature, and on its sense: these are the first
    two axes, and features the last. It is infinite where the split would not be made.
    """
    sides = np.stack([totals[:, None] - counts, counts])
    sizes, terms = sides.sum(axis=1, keepdims=True), n_log_n[sides]
    sums = terms.sum(axis=1, keepdims=True)
    whole = n_log_n[sizes] - sums
    lessened = n_log_n[sizes - 1] - (sums - terms + n_log_n[sides - 1])
    is_mixed = np.count_nonzero(totals - np.eye(len(totals)), axis=1)[:, None] > 1
    possible = (sizes > MIN_LEAF) & (sides > 0) & is_mixed
    return np.where(possible, (lessened + whole[::-1]).round(_DECIMALS), np.inf)


def _best_splits(
    costs: Array, present: Array, held_out: Array, features: Array, labels: Array
) -> Array:
    """The feature on which a node splits without each held-out usage, or -1 where it is a leaf."""
    splits = np.full(len(held_out), -1)
    for label in np.unique(labels):
        own, of_label = costs[:, label], labels == label
        # A feature can only win if its lower cost is at most every feature's higher cost.
        contenders = own.min(axis=0) <= own.max(axis=0).min()
        has = present[np.ix_(held_out[of_label], features[contenders])]
        each = np.where(has, own[1, contenders], own[0, contenders])
        best = features[contenders][each.argmin(axis=1)]
        splits[of_label] = np.where(each.min(axis=1) < np.inf, best, -1)
    return splits


def _one_hot(labels: Array) -> Array:
    return np.asarray(np.eye(labels.max() + 1)[labels])
