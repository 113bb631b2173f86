import numpy as np
import pytest
from scipy import stats

from annotation.core.agreement.estimates import wilson_interval
from annotation.core.systems import statistics
from annotation.core.systems.statistics import accuracy_over_words, mean_over_words, sign_flip_p

WORDS = np.repeat(np.arange(40), 8)


def answers(random, words=WORDS):
    """A system that is right in 60% of all cases, but knows some words far better than others."""
    skill = random.beta(0.9, 0.6, words.max() + 1)
    return (random.random(len(words)) < skill[words]).astype(float)


def test_the_interval_is_that_of_scipy_on_resampled_words():
    random = np.random.default_rng(1)
    words = np.repeat(np.arange(60), random.integers(1, 12, 60))
    credit, weights = answers(random, words), random.integers(1, 4, len(words))
    expected = stats.bootstrap(
        (np.bincount(words, credit * weights), np.bincount(words, weights)),
        lambda right, asked, axis: right.sum(axis) / asked.sum(axis),
        paired=True,
        method="percentile",
        random_state=0,
    )
    mean, interval = mean_over_words(credit, words, weights)
    assert mean == pytest.approx(np.average(credit, weights=weights))
    assert interval == pytest.approx(expected.confidence_interval, abs=0.01)


def test_intervals_hold_the_truth_where_those_over_items_do_not():
    random = np.random.default_rng(2)
    trials = [answers(random) for _ in range(300)]

    def coverage(intervals):
        return np.mean([low <= 0.6 <= high for low, high in intervals])

    assert 0.91 <= coverage(accuracy_over_words(each, WORDS)["interval"] for each in trials) <= 0.98
    assert coverage(wilson_interval(each.sum(), len(each)) for each in trials) < 0.8


@pytest.mark.parametrize("scale", [1, 1 / 3])
def test_p_is_that_of_all_permutations_of_words(scale):
    random = np.random.default_rng(3)
    words = np.repeat(np.arange(12), random.integers(1, 7, 12))
    first, second = np.maximum(answers(random, words), words < 4), answers(random, words)
    exact = stats.permutation_test(
        (np.bincount(words, first), np.bincount(words, second)),
        lambda ours, theirs, axis: (ours - theirs).sum(axis),
        permutation_type="samples",
        n_resamples=np.inf,
    )
    assert 0.01 < exact.pvalue < 0.9
    assert sign_flip_p((first - second) * scale, words) == pytest.approx(exact.pvalue, abs=0.005)
    assert sign_flip_p(first - first, words) == 1


def test_equal_systems_are_seldom_told_apart_though_mcnemar_would(monkeypatch):
    monkeypatch.setattr(statistics, "PERMUTATIONS", 999)
    random = np.random.default_rng(4)
    gains = [answers(random) - answers(random) for _ in range(400)]
    mcnemar = [stats.binomtest((each > 0).sum(), (each != 0).sum()).pvalue for each in gains[:100]]
    assert 0.02 < np.mean([sign_flip_p(each, WORDS) < 0.05 for each in gains]) < 0.075
    assert np.mean(np.array(mcnemar) < 0.05) > 0.15
