import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from induction.core.classes.grouping import grouped


@pytest.mark.parametrize("seed", range(20))
def test_classes_are_those_of_scipy_the_largest_first(seed):
    random = np.random.default_rng(seed)
    size = random.integers(2, 40)
    distances = random.integers(0, 8, size * (size - 1) // 2) / 8  # with ties, also at the cut
    labels = fcluster(linkage(distances, "complete"), 0.5, "distance")
    classes = [np.flatnonzero(labels == label).tolist() for label in set(labels)]
    found = grouped(1 - squareform(distances), 0.5)
    assert [places.tolist() for places in found] == sorted(classes, key=lambda c: (-len(c), c))
