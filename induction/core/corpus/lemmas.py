"""Any word of a corpus in all its forms, for lexical samples."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.shard import Shard
from induction.core.usages import Address, Sentence


class Passage(NamedTuple):
    """A token in its sentence, between the rest of its paragraph."""

    before: list[Sentence]
    sentence: Sentence
    place: int
    after: list[Sentence]


class LemmaIndex(CorpusIndex):
    def tokens_of(
        self, words: Sequence[tuple[str, str]], progress: Progress = SILENT
    ) -> list[NDArray[np.int64]]:
        """For each lemma and universal part of speech, its tokens in order. Reads every shard."""
        found: list[list[NDArray[np.int64]]] = [[] for _word in words]
        for number, first in enumerate(self._first_tokens[:-1]):
            shard = _LemmaShard(self.folder / "shards" / str(number), self.language.code)
            for parts, tokens in zip(found, shard.tokens_of(words), strict=True):
                parts.append(tokens + first)
            progress.advance(self._first_tokens[number + 1] - first)
        return [np.concatenate(parts) for parts in found]

    def passages(self, tokens: Iterable[int]) -> dict[int, Passage]:
        starts, located = self._array("document_starts").data, {}
        for number, shard, wanted in self._by_shard(tokens, self._first_tokens):
            for token in wanted:
                inner = token - self._first_tokens[number]
                local = bisect_right(shard.starts.data, inner) - 1
                sentence = self._first_sentences[number] + local
                document = bisect_right(starts, sentence) - 1
                before, after = self._around(sentence, range(*starts[document : document + 2]))
                located[token] = (before, sentence, inner - int(shard.starts[local]), after)
        sentences = self._sentences_at(
            chain.from_iterable(
                range(before.start, after.stop) for before, *_own, after in located.values()
            )
        )
        return {
            token: Passage(
                [sentences[n] for n in before], sentences[own], place, [sentences[n] for n in after]
            )
            for token, (before, own, place, after) in located.items()
        }

    def paragraph_starts(self, document: str) -> list[bool]:
        """For each sentence of a document, whether it opens a paragraph."""
        _place, whole = self._locate(Address(document, 1))
        return list(map(bool, self._array("opens_paragraph")[whole.start : whole.stop]))


class _LemmaShard(Shard):
    def tokens_of(self, words: Sequence[tuple[str, str]]) -> list[NDArray[np.int64]]:
        number_of = {word: number for number, word in enumerate(words)}
        entries = (entry.split("\t") for entry in self._words.all())
        numbers = np.array(
            [number_of.get((word_key(e[1]), self.tags[int(e[2])][0]), -1) for e in entries],
            np.int32,
        )[self._tokens >> 1]
        tokens = np.flatnonzero(numbers >= 0)
        return [tokens[numbers[tokens] == number] for number in range(len(words))]
