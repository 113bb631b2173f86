"""A corpus as seen from its nouns or its verbs, with the methods that it has for adjectives."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.folder import read_manifest
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.joined import JoinedIndex
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.usages import Usage

VERSION = 1
MANIFEST = "relations.json"
EVERY_USAGE = "every"
"""The folder, among the tables, of the same tables for all the words' tokens."""
VERB_COUNTS = "verbs.parquet"
"""The file, among the tables of verbs, that `verb_frequencies` reads."""


class RelationIndex(CorpusIndex):
    """Opens a corpus's index with the tables that `build_relations` wrote.

    Wherever a method says "adjective" it means the word, and by "noun" a collocate such as
    "object:kenyér". A collocate's frequency is the number of its usages with any word.
    """

    def __init__(self, folder: Path | str, tables: Path | str) -> None:
        super().__init__(folder)
        self._tables = Path(tables)
        missing = _("there are no relations in this folder.")
        manifest = read_manifest(tables, MANIFEST, VERSION, missing)
        if manifest["tokens"] != self.figures.tokens:
            raise BadFile(str(tables), _("these are the relations of another corpus."))
        self.pos = manifest["pos"]
        self.figures = replace(self.figures, **manifest["figures"])

    @property
    def tables(self) -> Path:
        """The folder that has the counts and usages of the nouns or verbs."""
        return self._tables

    def joined(self, spellings: Spellings | None = None) -> "JoinedRelationIndex":
        """The same view, with a word's spellings as one word."""
        return JoinedRelationIndex(self.folder, self.tables, spellings)

    def every_usage(self) -> "RelationIndex":
        """The view in which each token of a word is one usage, with an empty collocate."""
        return RelationIndex(self.folder, self.tables / EVERY_USAGE)

    def verb_frequencies(self) -> dict[str, int]:
        """In the view of verbs: how many tokens `verb_tokens` finds of each, auxiliaries too."""
        import polars as pl

        return dict(pl.read_parquet(self.tables / VERB_COUNTS, glob=False).iter_rows())

    def tokens_at(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        """The word's token in each of these usages, which are numbered as they are stored."""
        return np.asarray(self._table("occurrences")[numbers])

    def usages_at(self, numbers: Iterable[int]) -> dict[int, Usage]:
        """The usages of these numbers, which `usage_numbers` and `usage_locations` give."""
        rows = np.fromiter(numbers, np.int64)
        tokens = self.tokens_at(rows).tolist()
        located = {
            found.token: (self._sentence(found.shard, found.local, found.sentence), found.place)
            for found in self._find(tokens)
        }
        pairs = self._table("pair_starts").searchsorted(rows, side="right") - 1
        words = self._table("pair_rows").searchsorted(pairs, side="right") - 1
        usages = {}
        for row, token, pair, word in zip(rows.tolist(), tokens, pairs, words, strict=True):
            sentence, place = located[token]
            to_preverb = int(self._table("preverb_offsets")[row])
            usages[row] = Usage(
                sentence,
                self._words("adjectives")[word],
                self._words("nouns")[self._table("pair_nouns")[pair]],
                place,
                place + int(self._table("collocate_offsets")[row]),
                place + to_preverb if to_preverb else None,
            )
        return usages

    def _numbers_in(self, span: slice) -> NDArray[np.int64]:
        return np.arange(span.start, span.stop)

    def _in_corpus_order(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        return numbers[np.argsort(self.tokens_at(numbers), kind="stable")]


class JoinedRelationIndex(RelationIndex, JoinedIndex):
    """A `RelationIndex` in which the spellings of a word, or of a collocate, are one."""

    def __init__(
        self, folder: Path | str, tables: Path | str, spellings: Spellings | None = None
    ) -> None:
        super().__init__(folder, tables)
        self.spellings = spellings or self.spellings
