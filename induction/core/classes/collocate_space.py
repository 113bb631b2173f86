"""How alike any two collocates of a corpus are. It is stored, for review and for drawing pairs."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from huwic_base.files.versions import check_version
from induction.core.classes.algebra import Indices, Matrix, unit
from induction.core.classes.grouping import grouped
from induction.core.classes.settings import ClassSettings
from induction.core.corpus.spellings import WordPlaces
from induction.core.corpus.storage import load_array, save_array

VERSION = 1
MAX_CLASSED = 200
"""How many of a word's collocates are cut into classes, the commonest first."""

_MANIFEST = "space.json"
_ARRAYS = ("freq", "vectors", "kinds", "usable")
_KIND_WEIGHT = 0.3


@dataclass(frozen=True)
class CollocateSpace:
    """Collocates in their usual spellings. The arrays have a row for each, called its column."""

    language: str
    words: list[str]
    freq: NDArray[np.int64]
    vectors: Matrix
    """Of length one. They come from the corpus's counts, and from word vectors if there are any."""
    kinds: Matrix
    """Shares of `kinds.KINDS`."""
    usable: NDArray[np.bool_]
    """Whether it can be evidence of a sense: it is a word, is not vague, and is not mistagged."""

    @cached_property
    def column_of(self) -> WordPlaces:
        """Each word's column, by any of its spellings."""
        return WordPlaces(self.words, self.language)

    def columns(self, words: Iterable[str]) -> Indices:
        """The columns of these words, leaving out those that are not in the space."""
        found = map(self.column_of.get, words)
        return np.array([column for column in found if column is not None], dtype=np.intp)

    def words_at(self, columns: Indices) -> tuple[str, ...]:
        """The words in these columns."""
        return tuple(self.words[column] for column in columns.tolist())

    def similarity(self, columns: Indices) -> Matrix:
        """The cosine of each two of these collocates."""
        vectors = self.vectors[columns]
        return vectors @ vectors.T

    def similarity_of(self, first: str, second: str) -> float | None:
        """The cosine of two collocates, unless one is too rare for the space."""
        columns = self.columns((first, second))
        return float(self.similarity(columns)[0, 1]) if len(columns) == 2 else None

    def likeness(self, columns: Indices) -> Matrix:
        """For each two of these collocates, a mean of their similarity and that of their kinds."""
        kinds = unit(self.kinds[columns])
        of_kinds = _KIND_WEIGHT * kinds @ kinds.T
        return np.asarray((1 - _KIND_WEIGHT) * self.similarity(columns) + of_kinds)

    def kind_similarity(self, columns: Indices) -> Matrix:
        """The cosine of each two, where each is replaced by the typical collocate of its kinds.

        It is coarser than `similarity`, but less at the mercy of a rare collocate's few usages.
        """
        typical = unit(self.kinds[columns] @ self._kind_centres)
        return typical @ typical.T

    @cached_property
    def _kind_centres(self) -> Matrix:
        return unit(self.kinds.T @ self.vectors)

    def cut(
        self, columns: Indices, counts: NDArray[np.integer], min_likeness: float
    ) -> list[Indices]:
        """Cuts the commonest usable collocates of one word into classes of places in `columns`.

        `counts` are their usages with the word. The class with the most usages comes first, and
        the commonest collocate within a class.
        """
        places = np.lexsort((columns, -self.freq[columns], -counts))
        places = places[self.usable[columns[places]]][:MAX_CLASSED]
        classes = [places[own] for own in grouped(self.likeness(columns[places]), min_likeness)]
        return sorted(classes, key=lambda own: -sum(counts[own].tolist()))

    def classes(
        self,
        counts: Mapping[str, int],
        min_likeness: float = ClassSettings.min_likeness,
        is_left_out: Callable[[str], bool] = lambda _word: False,
    ) -> list[tuple[str, ...]]:
        """What `cut` gives for a word's collocates and their counts, as words.

        Those that are too rare for the space are always left out.
        """
        known: list[str] = []
        usable, count_of = 0, counts.__getitem__
        # A common word has tens of thousands of collocates, and `cut` takes only the commonest.
        for _count, tied in groupby(sorted(counts, key=count_of, reverse=True), count_of):
            found = [word for word in tied if word in self.column_of and not is_left_out(word)]
            known += found
            usable += int(self.usable[self.columns(found)].sum())
            if usable >= MAX_CLASSED:
                break
        usages = np.array([counts[word] for word in known], dtype=np.int64)
        classes = self.cut(self.columns(known), usages, min_likeness)
        return [tuple(known[place] for place in own.tolist()) for own in classes]

    def save(self, folder: Path) -> None:
        """Writes the space into an empty folder."""
        manifest = {"version": VERSION, "language": self.language, "words": self.words}
        (folder / _MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), "utf-8")
        for name in _ARRAYS:
            save_array(folder, name, getattr(self, name))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Opens what `save` wrote. The arrays are mapped into memory."""
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        check_version(folder, manifest["version"], VERSION)
        arrays = (load_array(folder, name) for name in _ARRAYS)
        return cls(manifest["language"], manifest["words"], *arrays)
