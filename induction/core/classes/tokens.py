"""The adjectives of a corpus where they stand, as arrays."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.classes.algebra import Indices
from induction.core.corpus.frames import word_keys
from induction.core.corpus.shard import Shard


class AdjectiveTokens:
    """The tokens of one shard that are tagged as adjectives, in any form.

    Each array has an element for each such token: `places` is where it stands in the shard,
    `sentences` its sentence's number, and `rows` what `row_of` gives for its lemma.
    That is -1 for an adjective that is not wanted.
    """

    def __init__(self, shard: Shard, row_of: Callable[[str], int]) -> None:
        self._words, self._word_of_token = shard.words(), shard.word_numbers()
        is_adjective = (self._words["pos"] == "ADJ").to_numpy()
        self.places = np.flatnonzero(is_adjective[self._word_of_token])

        rows = np.full(self._words.height, -1)
        keys = word_keys(self._words["lemma"].filter(is_adjective))
        rows[is_adjective] = list(map(row_of, keys.to_list()))
        self.rows: Indices = rows[self._word_of_token[self.places]]

        self.sentences = np.searchsorted(shard.starts, self.places, side="right") - 1
        self._sentence_starts = shard.starts[self.sentences]
        self._sentence_ends = shard.starts[self.sentences + 1]

    def tagged(self, tags: Sequence[str], offset: int) -> NDArray[np.bool_]:
        """Whether the token that is `offset` places away has one of these parts of speech."""
        return self._neighbour_is(self._words["pos"].is_in(tags), offset)

    def listed(self, side: int) -> NDArray[np.bool_]:
        """Whether only a comma parts it from an adjective before it (-1) or after it (1)."""
        return self._neighbour_is(self._words["form"] == ",", side) & self.tagged(["ADJ"], 2 * side)

    def _neighbour_is(self, wanted_words: pl.Series, offset: int) -> NDArray[np.bool_]:
        """Whether the token `offset` places away is a wanted word, and in the same sentence."""
        places = self.places + offset
        in_sentence = (self._sentence_starts <= places) & (places < self._sentence_ends)
        neighbours = self._word_of_token.take(places, mode="clip")
        return np.asarray(in_sentence & wanted_words.to_numpy()[neighbours])
