"""The adjectives of a corpus where they stand, as arrays, one shard in memory at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.progress import Progress
from huwic_base.words import word_key
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.shard import Shard
from induction.core.corpus.storage import Strings, load_array


class AdjectiveTokens:
    """Every array has an element for each token tagged as an adjective, in any form."""

    def __init__(self, folder: Path, language: str) -> None:
        shard = Shard(folder, language)
        cells = pl.Series(Strings(folder, "words").all(), dtype=pl.String).str.splitn("\t", 4)
        forms, lemmas, tags, _fused = cells.struct.unnest()
        # A blank word between sentences and at both ends keeps a look aside within its sentence.
        blank = len(cells)
        self._pos = [tag[0] for tag in shard.tags] + [""]
        self._tags = np.append(tags.cast(int), -1)
        self._comma = np.append(forms == ",", False)
        words = np.insert(load_array(folder, "tokens") >> 1, shard.starts.astype(np.intp), blank)
        self._words = np.pad(words, 1, constant_values=blank)

        is_adjective = self._has(["ADJ"])
        adjectives = np.flatnonzero(is_adjective)
        keys = list(map(word_key, lemmas.gather(adjectives)))
        number_of = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        numbers = np.zeros(len(is_adjective), dtype=np.intp)
        numbers[adjectives] = [number_of[key] for key in keys]
        self.lemmas = list(number_of)
        self.places = np.flatnonzero(is_adjective[self._words])
        self.lemma_numbers = numbers[self._words[self.places]]

    def tagged(self, tags: Sequence[str], offset: int) -> NDArray[np.bool_]:
        """Whether the token that is one or two places away has one of these tags."""
        return np.asarray(self._has(tags)[self._words[self.places + offset]])

    def listed(self, side: int) -> NDArray[np.bool_]:
        """Whether only a comma parts it from an adjective before it (-1) or after it (1)."""
        comma = self._comma[self._words[self.places + side]]
        return np.asarray(comma & self.tagged(["ADJ"], 2 * side))

    def sentences(self) -> NDArray[np.intp]:
        return np.searchsorted(np.flatnonzero(self._words == len(self._tags) - 1), self.places)

    def _has(self, tags: Sequence[str]) -> NDArray[np.bool_]:
        """For each distinct word."""
        return np.asarray(np.isin(self._pos, tags)[self._tags])


def adjective_tokens(
    index: CorpusIndex, stage: str, progress: Progress
) -> Iterator[AdjectiveTokens]:
    shards = sorted((index.folder / "shards").iterdir())
    progress.stage(stage, len(shards))
    for folder in shards:
        yield AdjectiveTokens(folder, index.language.code)
        progress.advance()
