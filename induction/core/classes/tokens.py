"""The adjectives of a corpus where they stand, as arrays, one shard in memory at a time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from huwic_base.progress import Progress
from huwic_base.words import word_key
from induction.core.classes.algebra import Indices
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.shard import Shard
from induction.core.corpus.storage import load_array

_FORM, _LEMMA, _TAG = range(3)


class AdjectiveTokens:
    """Every array has an element for each token tagged as an adjective, in any form.

    `rows` are the places of their lemmas in `row_of`, and -1 for those that it lacks.
    """

    def __init__(self, folder: Path, language: str, row_of: Mapping[str, int]) -> None:
        shard, words = Shard(folder, language), _Words(folder)
        self._text, starts = load_array(folder, "tokens") >> 1, shard.starts.astype(np.intp)
        # The last element of these stands for what lies beyond a sentence's ends.
        self._pos = np.array([tag.pos for tag in shard.tags] + [""])
        self._tags = np.append(words.tags(), -1)
        self._comma = np.append(words.are_commas(), False)

        is_adjective = (self._pos == "ADJ")[self._tags[:-1]]
        rows = np.full(len(words), -1)
        keys = words.lemma_keys(is_adjective)
        rows[is_adjective] = np.fromiter(map(row_of.get, keys, repeat(-1)), np.intp, len(keys))
        self.places = np.flatnonzero(is_adjective.take(self._text))
        self.rows: Indices = rows[self._text[self.places]]
        self.sentences = np.searchsorted(starts, self.places, side="right") - 1
        self._firsts, self._ends = starts[self.sentences], starts[self.sentences + 1]

    def tagged(self, tags: Sequence[str], offset: int) -> NDArray[np.bool_]:
        """Whether the token that is so many places away has one of these tags."""
        return np.asarray(np.isin(self._pos, tags)[self._tags[self._words_at(offset)]])

    def listed(self, side: int) -> NDArray[np.bool_]:
        """Whether only a comma parts it from an adjective before it (-1) or after it (1)."""
        return np.asarray(self._comma[self._words_at(side)] & self.tagged(["ADJ"], 2 * side))

    def _words_at(self, offset: int) -> Indices:
        places = self.places + offset
        words = self._text.take(places, mode="clip").astype(np.intp)
        return np.where((self._firsts <= places) & (places < self._ends), words, -1)


def adjective_tokens(
    index: CorpusIndex, row_of: Mapping[str, int], stage: str, progress: Progress
) -> Iterator[AdjectiveTokens]:
    shards = sorted((index.folder / "shards").iterdir())
    progress.stage(stage, len(shards))
    for folder in shards:
        yield AdjectiveTokens(folder, index.language.code, row_of)
        progress.advance()


class _Words:
    """A shard's distinct words, read as bytes. Making strings of all takes five times as long."""

    def __init__(self, folder: Path) -> None:
        self._bytes = np.fromfile(folder / "words.txt", np.uint8)
        ends = np.flatnonzero((self._bytes == ord("\t")) | (self._bytes == ord("\n")))
        self._cell_starts = np.append(0, ends + 1)
        self._first_cells = np.append(0, np.flatnonzero(self._bytes[ends] == ord("\n")) + 1)[:-1]

    def __len__(self) -> int:
        return len(self._first_cells)

    def are_commas(self) -> NDArray[np.bool_]:
        starts, lengths = self._cells(_FORM)
        return np.asarray((lengths == 1) & (self._bytes[starts] == ord(",")))

    def tags(self) -> Indices:
        starts, lengths = self._cells(_TAG)
        numbers = np.zeros(len(self), dtype=np.intp)
        for place in range(lengths.max(initial=0)):
            digits = self._bytes.take(starts + place, mode="clip") - ord("0")
            numbers = np.where(place < lengths, 10 * numbers + digits, numbers)
        return numbers

    def lemma_keys(self, wanted: NDArray[np.bool_]) -> list[str]:
        starts, lengths = self._cells(_LEMMA)
        starts, sizes = starts[wanted], lengths[wanted] + 1  # each with the tab after it
        places = np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
        return word_key(self._bytes[places].tobytes().decode()).split("\t")[:-1]

    def _cells(self, column: int) -> tuple[Indices, Indices]:
        """Where this cell of each word starts, and its length."""
        cells = self._first_cells + column
        starts = self._cell_starts[cells]
        return starts, self._cell_starts[cells + 1] - starts - 1
