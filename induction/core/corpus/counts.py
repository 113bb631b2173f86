"""The frequencies that every induction method starts from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Counts:
    """C(a), C(n) and C(a,n) of one corpus. Both word lists are in code-point order."""

    adjectives: list[str]
    nouns: list[str]
    adjective_freq: NDArray[np.int64]
    noun_freq: NDArray[np.int64]
    pairs: csr_array
    """C(a,n), with a row for each adjective and a column for each noun."""
