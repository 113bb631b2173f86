"""Reads sentences out of one shard."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from huwic_base.words import word_key
from induction.core.corpus.fused_forms import spans_of_words, written_forms
from induction.core.corpus.spacing import rebuild_joins
from induction.core.corpus.storage import StoredStrings, load_array
from induction.core.corpus.usages import CorpusToken

if TYPE_CHECKING:
    import polars as pl

SUMMARY = "shard.json"


class ShardTag(msgspec.Struct, array_like=True, gc=False):
    """A tag as written, with its part of speech. A page loads thousands, hence `gc=False`."""

    pos: str
    written: str


class ShardSummary(msgspec.Struct):
    """The contents of shard.json."""

    format: str
    tagset: str
    exact_spacing: bool
    tags: list[ShardTag]
    labels: list[str] = []
    """The names of its dependency relations, if it has a parse."""


class Shard:
    """One stored block of a corpus's text.

    A token is stored as the number of its word times two, plus one if no space follows it.

    A word is a line of tab-separated cells: form, lemma, the number of its tag and, where
    it begins a fused form such as French "du", the number of words in that form and the form.
    """

    def __init__(self, folder: Path, language: str) -> None:
        self._folder = folder
        self.starts = load_array(folder, "sentences")
        self._language = language
        self._tokens = load_array(folder, "tokens")
        self._words = StoredStrings(folder, "words")

    @cached_property
    def _summary(self) -> ShardSummary:
        """Read only when it is needed, since that takes longer than the rest of opening."""
        return msgspec.json.decode((self._folder / SUMMARY).read_bytes(), type=ShardSummary)

    @property
    def format(self) -> str:
        """The format of the text that it was read from."""
        return self._summary.format

    @property
    def tagset(self) -> str:
        """The tagset of that text."""
        return self._summary.tagset

    @property
    def labels(self) -> list[str]:
        """The names of its dependency relations, if it has a parse."""
        return self._summary.labels

    @cached_property
    def tags(self) -> list[ShardTag]:
        """The distinct tags, in the order in which words number them."""
        return self._summary.tags

    def forms_beside(self, token: int, reach: int) -> list[str]:
        """Up to `reach` forms after a token in its sentence, or before it if that is negative.

        The nearest comes first.
        """
        starts, tokens = self.starts.data, self._tokens.data
        end = bisect_right(starts, token)
        if reach < 0:
            codes = tokens[max(token + reach, starts[end - 1]) : token][::-1]
        else:
            codes = tokens[token + 1 : min(token + 1 + reach, starts[end])]
        return [word[0] for word in self._words.rows([code >> 1 for code in codes])]

    def text(self, number: int) -> str:
        """The text of a sentence, counted from 0 within the shard."""
        return "".join(self._written(number)[-1])

    def sentence(self, number: int) -> tuple[str, tuple[CorpusToken, ...]]:
        """The text and the tokens of a sentence, counted from 0 within the shard."""
        words, forms, ends, pieces = self._written(number)
        starts = list(accumulate(map(len, pieces[:-1]), initial=0))
        if len(forms) < len(words):
            forms, starts = spans_of_words(words, forms, ends, starts)
        tokens = [
            CorpusToken(word[0], word[1], tag.pos, tag.written, start, start + len(form))
            for word, form, start in zip(words, forms, starts, strict=True)
            for tag in [self.tags[int(word[2])]]
        ]
        return "".join(pieces), tuple(tokens)

    def _written(self, number: int) -> tuple[list[list[str]], list[str], Sequence[int], list[str]]:
        """A sentence's words, its `written_forms`, and those forms with the space after them."""
        codes = self._tokens.data[self.starts[number] : self.starts[number + 1]].tolist()
        words = self._words.rows([code >> 1 for code in codes])
        forms, ends = written_forms(words)
        joins = [codes[end - 1] & 1 == 1 for end in ends]
        if not self._summary.exact_spacing:
            joins = rebuild_joins(forms, joins, self._language)
        joins[-1] = True
        pieces = [form if joined else form + " " for form, joined in zip(forms, joins, strict=True)]
        return words, forms, ends, pieces

    def words(self) -> "pl.DataFrame":
        """The distinct words: `form`, `lemma`, and the universal part of speech, `pos`.

        `tag` is the word's place in `tags`.
        """
        import polars as pl

        words = self._words.table(form=pl.String, lemma=pl.String, tag=pl.UInt32)
        pos_of_tag = pl.Series([tag.pos for tag in self.tags], dtype=pl.String)
        return words.with_columns(pos=pos_of_tag.gather(words["tag"]))

    def word_numbers(self) -> NDArray[np.uint32]:
        """For each token, its row in `words`."""
        return np.asarray(self._tokens >> 1)

    def dependencies(self) -> tuple[NDArray[np.int8], NDArray[np.unsignedinteger[Any]]]:
        """In a shard with `labels`: how many tokens later each token's head is, and its label."""
        return load_array(self._folder, "heads"), load_array(self._folder, "labels")

    def tokens_of(self, lemmas: Sequence[tuple[str, str]]) -> list[NDArray[np.int64]]:
        """For each lemma key with its part of speech, the numbers of its tokens in the shard."""
        import polars as pl

        from induction.core.corpus.frames import word_keys

        words = self.words()
        keys = words["pos"] + "\t" + word_keys(words["lemma"])
        number_of = {f"{pos}\t{key}": number for number, (key, pos) in enumerate(lemmas)}
        numbered = keys.replace_strict(number_of, default=-1, return_dtype=pl.Int32)
        numbers = numbered.to_numpy().take(self.word_numbers())
        tokens = np.flatnonzero(numbers >= 0)
        tokens = tokens[np.argsort(numbers[tokens], kind="stable")]
        starts = np.searchsorted(numbers[tokens], np.arange(len(lemmas) + 1))
        return [tokens[start:end] for start, end in pairwise(starts)]

    def sentences_of_forms(self) -> Iterator[list[str]]:
        """Yields each sentence as its word forms in lower case."""
        keys = [word_key(word.partition("\t")[0]) for word in self._words.all()]
        forms = np.array(keys, dtype=object)[self.word_numbers()].tolist()
        for start, end in pairwise(self.starts.tolist()):
            yield forms[start:end]
