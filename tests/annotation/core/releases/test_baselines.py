import numpy as np
import pytest
from scipy.stats import binomtest

from annotation.core.releases.accuracy import accuracy_of
from annotation.core.releases.baselines import baseline_accuracies, hard_subset


@pytest.mark.parametrize(("right", "items"), [(0, 5), (3, 7), (40, 40)])
def test_intervals_are_scipys(right, items):
    interval = binomtest(right, items).proportion_ci(method="wilson")
    assert accuracy_of(right, items)["interval"] == pytest.approx(list(interval), abs=1e-4)


def test_shortcuts_find_what_is_there_and_the_hard_subset_removes_it():
    chance = np.random.default_rng(0)
    is_same = np.arange(4000) % 2 == 0
    similarity = chance.normal(0.3 + 0.2 * is_same, 0.1)
    similarity[:100] = np.nan
    hard = hard_subset(similarity, is_same, np.full(len(is_same), "test"))
    measures = {"telling": similarity, "reversed": -similarity, "noise": chance.random(4000)}
    parts = {"all": np.ones(4000, bool), "hard": hard}

    results = baseline_accuracies(is_same, np.arange(4000) % 14, measures, parts)

    accuracy = {name: result["all"]["accuracy"] for name, result in results.items()}
    expected = {"majority": 0.5, "adjective": 1, "telling": 0.84, "reversed": 0.84, "noise": 0.5}
    assert accuracy == pytest.approx(expected, abs=0.025)
    assert results["telling"]["all"]["items"] == 3900
    assert 2 * is_same[hard].sum() == hard.sum() > 1000
    assert results["telling"]["hard"]["accuracy"] == pytest.approx(0.5, abs=0.03)
