"""The two kinds of file in an index, both read in place: NumPy arrays and lists of strings."""

import mmap
import os
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.lib.format import (
    header_data_from_array_1_0,
    open_memmap,
    read_array_header_1_0,
    read_magic,
    write_array_header_1_0,
)
from numpy.typing import DTypeLike, NDArray

if TYPE_CHECKING:
    import polars as pl

VERSION = 2
MANIFEST = "index.json"
_PREAMBLE = 10
"""The bytes that begin a .npy file. The last two give the length of the rest of its header."""

_mappings: WeakValueDictionary[tuple[str, int, int], mmap.mmap] = WeakValueDictionary()
"""Those in use, by the file's path, inode and size."""


def load_array(folder: Path, name: str) -> NDArray[Any]:
    """The array in NAME.npy, mapped into memory."""
    # A sorted concordance opens hundreds of arrays, and `np.load` takes several times as long.
    mapped = _mapped(f"{folder}/{name}.npy")
    start = _PREAMBLE + int.from_bytes(mapped[_PREAMBLE - 2 : _PREAMBLE], "little")
    shape, is_fortran, dtype = _parsed_header(mapped[:start])
    return np.frombuffer(mapped, dtype, offset=start).reshape(
        shape, order="F" if is_fortran else "C"
    )


def _mapped(path: str) -> mmap.mmap:
    """A file's readers share one mapping. Each further one would count as resident memory again."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path takes as long as the rest)
        status = os.fstat(file.fileno())
        key = path, status.st_ino, status.st_size
        if (mapped := _mappings.get(key)) is None:
            mapped = _mappings[key] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return mapped


@lru_cache(maxsize=4096)
def _parsed_header(header: bytes) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    file = BytesIO(header)
    read_magic(file)
    return read_array_header_1_0(file)


def save_array(folder: Path, name: str, array: NDArray[Any]) -> None:
    """Writes an array as NAME.npy. On a full disk, `np.save` can cut it short without an error."""
    array = np.ascontiguousarray(array)
    with (folder / f"{name}.npy").open("wb") as file:
        write_array_header_1_0(file, header_data_from_array_1_0(array))
        file.write(array.data)


def create_array(folder: Path, name: str, length: int, dtype: DTypeLike) -> np.memmap[Any, Any]:
    """Zeros in NAME.npy, mapped for writing.

    They are written out first: filling a sparse file on a full disk would kill the process.
    """
    save_array(folder, name, np.zeros(length, dtype))  # untouched zeros take no memory
    return open_memmap(folder / f"{name}.npy", "r+")


def save_strings(folder: Path, name: str, strings: "pl.Series") -> None:
    """Writes a string on each line of NAME.txt, and where each starts in NAME.offsets.npy."""
    strings.to_frame().write_csv(folder / f"{name}.txt", include_header=False, quote_style="never")
    offsets = np.zeros(len(strings) + 1, np.int64)
    np.cumsum(strings.str.len_bytes().to_numpy() + 1, out=offsets[1:])
    save_array(folder, f"{name}.offsets", offsets.astype(np.min_scalar_type(offsets[-1])))


class StoredStrings:
    """Reads the lines of NAME.txt in place. `offsets` names the array of where they start."""

    def __init__(self, folder: Path, name: str, offsets: str = "") -> None:
        self._offsets = load_array(folder, offsets or f"{name}.offsets").data
        self._text: mmap.mmap | bytes = b""
        if len(self):
            self._text = _mapped(f"{folder}/{name}.txt")

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, place: int) -> str:
        return self._text[self._offsets[place] : self._offsets[place + 1] - 1].decode()

    def rows(self, places: Iterable[int]) -> list[list[str]]:
        """The strings at these places, each split at its tabs."""
        text, offsets = self._text, self._offsets
        return [text[offsets[at] : offsets[at + 1] - 1].decode().split("\t") for at in places]

    def all(self) -> list[str]:
        """Every string, in order."""
        return self._text[:].decode().split("\n")[:-1]

    def table(self, **columns: type["pl.DataType"]) -> "pl.DataFrame":
        """The first cells of all the `rows`, without making a Python string of each."""
        import polars as pl

        # After a header, the first cell is not taken for a byte-order mark or a compressed file.
        text = "\t".join(columns).encode() + b"\n" + self._text[:]
        table = pl.read_csv(
            text, separator="\t", quote_char=None, schema=columns, truncate_ragged_lines=True
        )
        return table.fill_null("")

    def find(self, string: str, order: Sequence[int] | None = None) -> int | None:
        """The string's position, or None. The list must be sorted, or `order` must sort it."""
        places = range(len(self)) if order is None else order
        found = self._bisect(string, places)
        return places[found] if found < len(self) and self[places[found]] == string else None

    def following(self, string: str) -> str:
        """The first string of a sorted list that does not sort before this one, or else ""."""
        found = self._bisect(string, range(len(self)))
        return self[found] if found < len(self) else ""

    def beginning_with(self, prefix: str) -> range:
        """The positions of a sorted list's strings that begin with a prefix."""
        places = range(len(self))
        return range(self._bisect(prefix, places), self._bisect(prefix, places, b"\xff"))

    def _bisect(self, string: str, places: Sequence[int], suffix: bytes = b"") -> int:
        # UTF-8 sorts as the code points do, so nothing is decoded on the way.
        text, offsets = self._text, self._offsets
        wanted = string.encode(errors="surrogatepass") + suffix
        return bisect_left(places, wanted, key=lambda at: text[offsets[at] : offsets[at + 1] - 1])
