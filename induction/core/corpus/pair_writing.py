"""Writes the tables that `PairTable` reads. Memory grows with the vocabulary, not the text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.progress import Progress
from huwic_base.spool import spool_in
from induction.core.corpus.storage import create_array, save_array

_MIN_ROWS_AT_ONCE = 300_000


def write_pairs(
    tallies: Iterable[pl.DataFrame],
    adjectives: pl.Series,
    nouns: pl.Series,
    folder: Path,
    progress: Progress,
    offsets: Sequence[str] = (),
) -> dict[str, int]:
    """Writes the sparse matrix of phrase counts, and the usages sorted by phrase.

    `tallies` are each shard's usages in corpus order: `adjective`, `noun`, `token`, and the
    `offsets`, each of which becomes an array of bytes beside `occurrences`.
    """
    width = max(len(nouns), 1)
    row = pl.col("adjective").cast(pl.Enum(adjectives)).to_physical().cast(pl.Int64)
    cell = row * width + pl.col("noun").cast(pl.Enum(nouns)).to_physical().cast(pl.Int64)
    with spool_in(folder) as numbered:
        # The usages are read twice, and looking up their words is the slow part.
        for tally in tallies:
            ordered = tally.select("token", *offsets, cell=cell).sort("cell", maintain_order=True)
            numbered.append(ordered.write_ipc(None).getvalue())

        def usages() -> Iterator[pl.DataFrame]:
            for place in range(len(numbered)):
                progress.advance(0)  # so that it can be cancelled
                yield pl.read_ipc(numbered[place])

        ones = (found.select("cell", count=pl.lit(1, pl.Int64)) for found in usages())
        cells, counts = summed(ones, "cell").to_numpy().T
        starts = np.concatenate([[0], np.cumsum(counts)])
        _write_usages(usages(), cells, starts, folder, offsets)
    save_array(folder, "pair_rows", np.searchsorted(cells, np.arange(len(adjectives) + 1) * width))
    save_array(folder, "pair_nouns", (cells % width).astype(np.int32))
    save_array(folder, "pair_starts", starts)
    return {"occurrences": int(starts[-1]), "pair_types": len(cells)}


def _write_usages(
    tables: Iterable[pl.DataFrame],
    cells: NDArray[np.int64],
    starts: NDArray[np.int64],
    folder: Path,
    offsets: Sequence[str],
) -> None:
    """Each table is sorted by `cell`. Its usages take the next free places of their pairs."""
    size, free = int(starts[-1]), starts[:-1].copy()
    arrays = {name: create_array(folder, name, size, np.int8) for name in offsets}
    arrays["token"] = create_array(folder, "occurrences", size, np.int64)
    for usages in tables:
        runs = usages["cell"].rle().struct
        pairs, sizes = np.searchsorted(cells, runs["value"].to_numpy()), runs["len"].to_numpy()
        free[pairs] += sizes
        # Each pair's usages end where its free places now begin.
        shifts = free[pairs] - sizes.cumsum(dtype=np.int64)
        places = np.arange(len(usages)) + shifts.repeat(sizes)
        for name, array in arrays.items():
            array[places] = usages[name].to_numpy()
    for array in arrays.values():
        array.flush()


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
