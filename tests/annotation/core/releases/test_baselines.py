import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from annotation.core.releases.accuracy import accuracy_of
from annotation.core.releases.baselines import MeasuredItems, Shortcuts, hard_subset


@pytest.mark.parametrize(("right", "items"), [(0, 5), (3, 7), (40, 40)])
def test_intervals_are_scipys(right, items):
    interval = binomtest(right, items).proportion_ci(method="wilson")
    assert accuracy_of(right, items)["interval"] == pytest.approx(list(interval), abs=1e-4)


PLACES = np.arange(4000)
IS_SAME, WORDS = PLACES % 2 == 0, PLACES // 4


def accuracies(measures, in_train=PLACES < 2000, **parts):
    return Shortcuts(MeasuredItems(IS_SAME, WORDS, in_train, measures)).accuracies(**parts)


@pytest.mark.parametrize(("train", "scored"), [(2000, 2000), (0, 4000), (4000, 4000)])
def test_shortcuts_find_what_is_there_and_the_hard_subset_removes_it(train, scored):
    chance = np.random.default_rng(0)
    similarity = chance.normal(0.3 + 0.2 * IS_SAME, 0.1)
    similarity[-100:] = np.nan
    hard = hard_subset(similarity, IS_SAME, np.where(train > PLACES, "train", "test"))
    measures = {"telling": similarity, "reversed": -similarity, "noise": chance.random(4000)}

    results = accuracies(measures | {"unknown": np.full(4000, np.nan)}, train > PLACES, hard=hard)

    assert results.pop("unknown")["all"] == accuracy_of(0, 0)
    accuracy = {name: result["all"]["accuracy"] for name, result in results.items()}
    expected = {"majority": 0.5, "telling": 0.84, "reversed": 0.84, "noise": 0.5, "combined": 0.83}
    assert accuracy == pytest.approx(expected, abs=0.025)
    assert results["telling"]["all"]["items"] == scored - 100
    assert results["combined"]["all"]["items"] == scored
    assert 2 * IS_SAME[hard].sum() == hard.sum() > 1000
    assert results["telling"]["hard"]["accuracy"] == pytest.approx(0.5, abs=0.03)


def test_a_shortcut_learns_from_the_train_split_alone():
    flipped = np.where(PLACES < 2000, IS_SAME, ~IS_SAME).astype(float)
    results = accuracies({"flipped": flipped})
    assert results["flipped"]["all"] == results["combined"]["all"] == accuracy_of(0, 2000)


def test_the_regression_is_scikit_learns_usual_pipeline():
    table = np.random.default_rng(1).normal(0.4 * IS_SAME[:, None], size=(4000, 3)) * [1, 90, 0.01]
    table[::7, 0] = np.nan
    model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
    expected = model.fit(table[:2000], IS_SAME[:2000]).score(table[2000:], IS_SAME[2000:])
    result = accuracies(dict(zip("abc", table.T, strict=True)))["combined"]["all"]
    assert result["accuracy"] == pytest.approx(expected, abs=0.002)
