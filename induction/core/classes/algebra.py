"""The linear algebra of the method.

Factorisations run in double precision: in single, their rounding depends on the number of
threads by enough to reorder words that are nearly tied.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from huwic_base.progress import SILENT, Progress
from induction.core.corpus.threads import map_in_threads

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Matrix = NDArray[np.float32]
Indices = NDArray[np.intp]

_BLOCK_ROWS = 500
_CACHED_ROWS = 8
_POWER_STEPS = 6
_SPARE_DIMENSIONS = 30


def unit(rows: Matrix) -> Matrix:
    """The rows scaled to length one. A row of zeros, or of rounding errors, becomes zeros."""
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return np.asarray(rows / np.where(lengths > 1e-5, lengths, np.inf), dtype=np.float32)


def joined(*views: Matrix) -> Matrix:
    """Joins matrices side by side, so that the cosine of two rows is its mean over the matrices."""
    return unit(np.hstack([unit(view) for view in views]))


def positive_pmi(pairs: "csr_array") -> "csr_array":
    """The counts as pointwise mutual information in nats, keeping only the positive cells."""
    cells = pairs.tocoo().astype(np.float64)
    expected = cells.sum(axis=1)[cells.row] * cells.sum(axis=0)[cells.col] / max(cells.sum(), 1)
    cells.data = np.log(cells.data / expected).clip(min=0)
    association = cells.astype(np.float32).tocsr()
    association.eliminate_zeros()
    return association


def weighted_means(weights: "csr_array", rows: Matrix) -> Matrix:
    """For each row of weights, the mean of `rows` under them. Without weights it is zero."""
    return np.asarray(weights @ rows / weights.sum(axis=1).clip(min=1e-9)[:, None])


def truncated_svd(matrix: "csr_array", dimensions: int) -> tuple[Matrix, Matrix]:
    """Coordinates of the rows and of the columns on the strongest axes, the strongest first.

    The SVD is randomised (Halko, Martinsson & Tropp 2011) with a fixed seed. Unlike ARPACK, it
    takes a matrix of any rank.
    """
    from sklearn.utils.extmath import randomized_svd

    if 0 in matrix.shape:  # scikit-learn refuses it
        return _single(np.empty((matrix.shape[0], 0))), _single(np.empty((matrix.shape[1], 0)))
    left, strengths, right = randomized_svd(
        matrix.astype(np.float64),
        dimensions,
        n_oversamples=_SPARE_DIMENSIONS,
        n_iter=_POWER_STEPS,
        random_state=0,
    )
    return _single(left * strengths), _single(right.T * strengths)


def principal_components(rows: Matrix) -> Matrix:
    """The centred rows, turned so that the first columns vary most."""
    centred = rows - rows.mean(axis=0, dtype=np.float64)
    _variances, axes = np.linalg.eigh(centred.T @ centred)
    return _single(centred @ np.ascontiguousarray(axes[:, ::-1]))


def predicted(rows: Matrix, examples: Matrix, targets: Matrix) -> Matrix:
    """The rows under the linear map that best takes the examples to their targets."""
    # The normal equations are small and square, which is several times faster.
    across = examples.T.astype(np.float64)
    return _single(rows @ np.linalg.lstsq(across @ across.T, across @ targets)[0])


def nearest(rows: Matrix, among: Matrix, count: int, progress: Progress = SILENT) -> Indices:
    """For each unit row, the places of the nearest unit rows of `among`, nearest first."""
    count = min(count, len(among))
    found = np.zeros((len(rows), count), dtype=np.intp)

    def of_block(block: slice) -> Indices:
        distances = -rows[block] @ among.T
        best = np.sort(np.argpartition(distances, count - 1)[:, :count])
        order = np.argsort(np.take_along_axis(distances, best, axis=1), kind="stable")
        return np.take_along_axis(best, order, axis=1)

    starts = range(0, len(rows) if count else 0, _BLOCK_ROWS)
    blocks = [slice(start, start + _BLOCK_ROWS) for start in starts]
    for block, near in zip(blocks, map_in_threads(of_block, blocks), strict=True):
        found[block] = near
        progress.advance(len(near))
    return found


def cosines(rows: Matrix, near: Indices) -> Matrix:
    """The cosines of each unit row with the rows that `near` lists for it."""
    found = np.empty(near.shape, dtype=np.float32)
    for start in range(0, len(rows), _CACHED_ROWS):
        block = slice(start, start + _CACHED_ROWS)
        found[block] = np.vecdot(rows[block, None], rows[near[block]])
    return found


def _single(matrix: NDArray[np.floating]) -> Matrix:
    return np.ascontiguousarray(matrix, dtype=np.float32)
