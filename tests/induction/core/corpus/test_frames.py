import numpy as np
import polars as pl
import pytest

from induction.core.corpus.frames import distinct_rows


@pytest.mark.parametrize("size", [0, 1, 50, 50_000])
def test_distinct_rows_come_in_the_order_of_the_text(size):
    random = np.random.default_rng(size)
    table = pl.DataFrame({"word": random.zipf(1.1, size)}).cast(pl.String)
    rows = np.flatnonzero(random.random(size) < 0.9)
    distinct, places = distinct_rows(table, rows)
    assert distinct.equals(table[rows].unique(maintain_order=True))
    assert distinct[places].equals(table[rows])
