import numpy as np
import pytest
from scipy.sparse import csr_array

from induction.core.classes.algebra import truncated_svd


@pytest.mark.parametrize(
    ("shape", "rank"), [((90, 70), 6), ((90, 70), 1), ((3, 40), 3), ((5, 5), 0)]
)
def test_the_svd_agrees_with_lapack_at_any_rank(shape, rank):
    random = np.random.default_rng(0)
    matrix = random.random((shape[0], rank)) @ random.random((rank, shape[1]))
    rows, columns = truncated_svd(csr_array(matrix), 4)
    left, strengths, right = np.linalg.svd(matrix, full_matrices=False)
    for found, exact in ((rows, left), (columns, right.T)):
        assert abs(found) == pytest.approx(abs(exact * strengths)[:, :4], abs=1e-4)
