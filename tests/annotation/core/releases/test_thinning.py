import numpy as np
import pytest

from annotation.core.releases.accuracy import Obstacle, best_shortcut
from annotation.core.releases.baselines import MeasuredItems, Shortcuts
from annotation.core.releases.thinning import Thinning

USUAL = ["train"] * 4 + ["dev", "test"]


def supply(words, gap, seed=0, splits=USUAL, per_word=4):
    """Each word has so many items, of which four are chosen. `gap` sets the labels apart."""
    chance, places = np.random.default_rng(seed), np.arange(words * per_word)
    is_same, word = places % 2 == 0, places // per_word
    split = np.array(splits)[word % len(splits)]
    measures = {"strong": chance.normal(gap * is_same), "weak": chance.normal(gap / 3 * is_same)}
    items = MeasuredItems(is_same, word, split == "train", measures)
    return Thinning(items, split, 4, seed), places % per_word < 4


def best(thinning, chosen):
    return best_shortcut(Shortcuts(thinning.items, chosen).accuracies())["accuracy"]


def thin(thinning, chosen, kept=None, keep_all=True):
    kept = np.zeros_like(chosen) if kept is None else kept
    return thinning.choose(chosen, 0.58, kept, keep_all=keep_all)


@pytest.mark.parametrize("splits", [USUAL, ["test"]])
@pytest.mark.parametrize(("seed", "gap", "per_word"), [(0, 1, 4), (1, 2, 4), (2, 2, 6), (3, 3, 8)])
def test_the_limit_is_reached_within_the_rules(splits, seed, gap, per_word):
    thinning, chosen = supply(400, gap, seed, splits, per_word)
    thinned, _obstacle = thin(thinning, chosen)

    assert 0.52 < best(thinning, thinned) <= 0.58 < best(thinning, chosen)
    assert np.bincount(thinning.items.words[thinned]).max() <= 4
    for split in set(splits):
        labels = thinning.items.is_same[thinned & (thinning.splits == split)]
        assert labels.mean() == 0.5
        assert len(labels) / thinned.sum() == pytest.approx(splits.count(split) / len(splits), 0.4)
    assert (thin(thinning, chosen)[0] == thinned).all()


def test_nearly_as_many_stay_as_can():
    thinning, chosen = supply(1000, 1.5)
    most = chosen.sum() * (1 - best(thinning, chosen)) / (1 - 0.58)  # if no missed item goes
    assert thin(thinning, chosen)[0].sum() > 0.9 * most


def test_spare_items_are_used_before_the_release_shrinks():
    thinning, chosen = supply(300, 1, per_word=16)
    thinned, _obstacle = thin(thinning, chosen)
    assert thinned.sum() == chosen.sum()
    assert best(thinning, thinned) <= 0.58


@pytest.mark.parametrize(
    ("words", "gap", "why"), [(12, 3, Obstacle.TOO_FEW), (300, 50, Obstacle.TOO_EASY)]
)
def test_a_set_is_not_emptied(words, gap, why):
    thinning, chosen = supply(words, gap)
    thinned, obstacle = thin(thinning, chosen)
    assert (thinned == chosen).all()
    assert obstacle == why


def test_earlier_items_stay_and_new_ones_make_it_no_worse():
    thinning, chosen = supply(400, 2)
    few, most = thinning.items.words < 24, thinning.items.words < 360

    thinned, _obstacle = thin(thinning, chosen, few)
    assert thinned[few].all()
    assert best(thinning, thinned) <= 0.58

    thinned, obstacle = thin(thinning, chosen, most)
    assert thinned[most].all()
    assert obstacle == Obstacle.EARLIER_ITEMS
    assert 0.58 < best(thinning, thinned) <= best(thinning, most)

    assert best(thinning, thin(thinning, chosen, most, keep_all=False)[0]) <= 0.58
