"""Each shortcut gives what refitting without each usage gives."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import entropy
from sklearn.kernel_ridge import KernelRidge
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier

from annotation.core.senses import leave_one_out
from annotation.core.senses.leave_one_out import MIN_LEAF, PENALTIES


def usages(seed, size=40, width=12):
    """The last sense has one usage only, and the first usage has no feature."""
    random = np.random.default_rng(seed)
    labels = np.append(random.integers(3, size=size - 1), 3)
    features = (random.random((size, width)) < random.random((4, width))[labels]).astype(float)
    features[0] = 0
    return features, labels


def refitted(predict, features, labels):
    return [
        predict(np.delete(features, row, 0), np.delete(labels, row), features[row : row + 1])
        for row in range(len(labels))
    ]


@pytest.mark.parametrize("seed", range(4))
def test_naive_bayes_predicts_as_scikit_learn(seed):
    features, labels = usages(seed)
    expected = refitted(
        lambda x, y, one: MultinomialNB().fit(x, y).predict(one)[0], features, labels
    )
    assert leave_one_out.naive_bayes(csr_array(features), labels).tolist() == expected


def grow_and_predict(features, labels, one):
    def cost(column):
        sides = [labels[column == side] for side in (0, 1)]
        if min(map(len, sides)) < MIN_LEAF:
            return np.inf
        return round(sum(len(side) * entropy(np.bincount(side)) for side in sides), 9)

    costs = [cost(column) for column in features.T]
    if len(set(labels)) == 1 or min(costs) == np.inf:
        return np.bincount(labels).argmax()
    same_side = features[:, np.argmin(costs)] == one[0, np.argmin(costs)]
    return grow_and_predict(features[same_side], labels[same_side], one)


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_predicts_as_one_grown_for_each_usage(seed):
    features, labels = usages(seed, width=7)
    expected = refitted(grow_and_predict, features, labels)
    assert leave_one_out.tree(csr_array(features), labels).tolist() == expected


def test_the_tree_predicts_as_scikit_learn_where_no_splits_tie():
    features, labels = usages(0, size=150, width=4)
    model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=MIN_LEAF, random_state=0)
    expected = refitted(lambda x, y, one: model.fit(x, y).predict(one)[0], features, labels)
    assert leave_one_out.tree(csr_array(features), labels).tolist() == expected


def test_ridge_chooses_its_penalty_without_the_held_out_usage():
    features, labels = usages(1, size=9)
    features = np.column_stack([features, np.ones(9)])

    def fit(penalty):
        def predict(x, y, one):
            return KernelRidge(alpha=penalty).fit(x, np.eye(4)[y]).predict(one)[0]

        return predict

    def nested(x, y, one):
        errors = [((refitted(fit(p), x, y) - np.eye(4)[y]) ** 2).sum() for p in PENALTIES]
        return fit(PENALTIES[np.argmin(errors)])(x, y, one)

    scores = leave_one_out.ridge_scores([csr_array(features[:, :-1])], labels)
    np.testing.assert_allclose(scores, refitted(nested, features, labels), atol=1e-9)


def test_a_word_with_one_sense_and_no_features_is_always_right():
    nothing, labels = csr_array((3, 0)), np.zeros(3, int)
    for predict in (leave_one_out.naive_bayes, leave_one_out.tree):
        assert predict(nothing, labels).tolist() == [0, 0, 0]
