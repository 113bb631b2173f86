"""Writes the tables that `PairTable` reads. Memory grows with the vocabulary, not the text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from induction.core.corpus.storage import create_array, save_array

_MIN_ROWS_AT_ONCE = 300_000


def write_pairs(
    tallies: Callable[[], Iterable[pl.DataFrame]],
    adjectives: pl.Series,
    nouns: pl.Series,
    folder: Path,
    offsets: Sequence[str] = (),
) -> dict[str, int]:
    """Writes the sparse matrix of phrase counts, and the usages sorted by phrase.

    `tallies` gives each shard's usages in corpus order: `adjective`, `noun`, `token`, and the
    `offsets`, each of which becomes an array of bytes beside `occurrences`.
    """
    width = max(len(nouns), 1)
    row = pl.col("adjective").cast(pl.Enum(adjectives)).to_physical().cast(pl.Int64)
    cell = row * width + pl.col("noun").cast(pl.Enum(nouns)).to_physical().cast(pl.Int64)

    def usages() -> Iterator[pl.DataFrame]:
        return (tally.select("token", *offsets, cell=cell) for tally in tallies())

    ones = (found.select("cell", count=pl.lit(1, pl.Int64)) for found in usages())
    cells, counts = summed(ones, "cell").to_numpy().T
    starts = np.concatenate([[0], np.cumsum(counts)])
    save_array(folder, "pair_rows", np.searchsorted(cells, np.arange(len(adjectives) + 1) * width))
    save_array(folder, "pair_nouns", (cells % width).astype(np.int32))
    save_array(folder, "pair_starts", starts)

    size = int(starts[-1])
    arrays = {name: create_array(folder, name, size, np.int8) for name in offsets}
    arrays["token"] = create_array(folder, "occurrences", size, np.int64)
    free = starts[:-1].copy()
    for found in usages():
        ordered = found.sort("cell", maintain_order=True)
        runs = ordered["cell"].rle().struct
        pairs, sizes = np.searchsorted(cells, runs["value"].to_numpy()), runs["len"].to_numpy()
        free[pairs] += sizes
        # Each pair's usages end where its free places now begin.
        shifts = free[pairs] - sizes.cumsum(dtype=np.int64)
        places = np.arange(len(ordered)) + shifts.repeat(sizes)
        for name, array in arrays.items():
            array[places] = ordered[name].to_numpy()
    for array in arrays.values():
        array.flush()
    return {"occurrences": size, "pair_types": len(cells)}


def summed(tables: Iterable[pl.DataFrame], *keys: str) -> pl.DataFrame:
    """The tables' sums by key, sorted. Adding up only when the rows double keeps it linear."""
    held: list[pl.DataFrame] = []
    waiting = 0
    for table in tables:
        held.append(table)
        waiting += table.height
        if waiting > max(held[0].height, _MIN_ROWS_AT_ONCE):
            held, waiting = [_total(held, keys)], 0
    return _total(held, keys).sort(keys)


def _total(tables: list[pl.DataFrame], keys: Sequence[str]) -> pl.DataFrame:
    # Where most groups are of one row, this engine takes a quarter of the eager one's time.
    return pl.concat(tables).lazy().group_by(keys).sum().collect(engine="streaming")
