"""A corpus on disk: its counts, its text, and where each word is used."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.corpus.counts import IndexCounts
from induction.core.corpus.sentences import IndexText
from induction.core.corpus.usages import Usage, UsageLocation

if TYPE_CHECKING:
    from induction.core.corpus.joined import JoinedIndex
    from induction.core.corpus.spellings import Spellings


class CorpusIndex(IndexCounts, IndexText):
    """Opens the index that `build_index` wrote into a folder."""

    def joined(self, spellings: "Spellings | None" = None) -> "JoinedIndex":
        """The same view, with a word's spellings as one word."""
        from induction.core.corpus.joined import JoinedIndex  # a subclass of this one

        return JoinedIndex(self.folder, spellings)

    def every_usage(self) -> "CorpusIndex":
        """The view for a word's whole concordance. Only adjectives with a noun are indexed."""
        return self

    def usage_count(self, adjective: str, noun: str | None = None) -> int:
        """The number of the adjective's usages with this noun, or with any if it is None."""
        return len(self._numbers(adjective, noun))

    def concordance(
        self, adjective: str, noun: str | None = None, *, offset: int = 0, limit: int = 20
    ) -> list[Usage]:
        """A page of the adjective's usages in corpus order, with one noun or with any."""
        numbers = self.usage_numbers(adjective, noun)[offset : offset + limit].tolist()
        usages = self.usages_at(numbers)
        return [usages[number] for number in numbers]

    def usage_numbers(self, adjective: str, noun: str | None = None) -> NDArray[np.int64]:
        """The numbers of the adjective's usages in corpus order, with one noun or with any."""
        return self._in_corpus_order(self._numbers(adjective, noun))

    def tokens_at(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        """The word's token in each of these usages. An adjective's usage has its token's number."""
        return numbers

    def usages(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[Usage]]:
        """Up to `per_pair` usages of each (adjective, noun), evenly spread over the corpus."""
        chosen = {pair: self._spread(pair, per_pair) for pair in pairs}
        usages = self.usages_at(chain.from_iterable(chosen.values()))
        return {pair: [usages[number] for number in numbers] for pair, numbers in chosen.items()}

    def usage_locations(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[UsageLocation]]:
        """Like `usages`, but without reading the sentences, which is a hundred times faster."""
        chosen = {pair: self._spread(pair, per_pair) for pair in pairs}
        numbers = list(chain.from_iterable(chosen.values()))
        all_tokens = self.tokens_at(np.array(numbers, np.int64)).tolist()
        token_of = dict(zip(numbers, all_tokens, strict=True))
        located: dict[int, tuple[int, int, int, str]] = {}
        source = cache(self._strings("sources").__getitem__)
        for number, shard, wanted in self._by_shard(all_tokens, self._first_tokens):
            tokens, starts = list(wanted), shard.starts
            inner = (np.array(tokens) - self._first_tokens[number]).astype(starts.dtype)
            local = starts.searchsorted(inner, side="right") - 1
            sentences = local + self._first_sentences[number]
            documents = self._array("document_starts").searchsorted(sentences, side="right") - 1
            lengths, places = starts[local + 1] - starts[local], inner - starts[local]
            sources = map(source, documents.tolist())
            found = zip(tokens, lengths.tolist(), places.tolist(), sources, strict=True)
            located.update(zip(tokens, found, strict=True))
        return {
            pair: [UsageLocation(*located[token_of[number]], number) for number in own]
            for pair, own in chosen.items()
        }

    def usages_at(self, numbers: Iterable[int]) -> dict[int, Usage]:
        """The usages of these numbers, which `usage_numbers` and `usage_locations` give."""
        usages = {}
        for found in self._find(numbers):
            sentence = self._sentence(found.shard, found.local, found.sentence)
            places = found.place, found.place + self.language.noun_offset
            adjective, noun = (word_key(sentence.tokens[place].lemma) for place in places)
            usages[found.token] = Usage(sentence, adjective, noun, *places)
        return usages

    def tokens_of(
        self, words: Sequence[tuple[str, str]], progress: Progress = SILENT
    ) -> list[NDArray[np.int64]]:
        """For each lemma and universal part of speech, its tokens in order. Reads every shard."""
        found: list[list[NDArray[np.int64]]] = [[] for _word in words]
        for shard, (first, end) in zip(self.shards(), pairwise(self._first_tokens), strict=True):
            for parts, tokens in zip(found, shard.tokens_of(words), strict=True):
                parts.append(tokens + first)
            progress.advance(end - first)
        return [np.concatenate(parts) for parts in found]

    def _spread(self, pair: tuple[str, str], count: int) -> list[int]:
        return list(evenly_spread(self._numbers(*pair), count).tolist())

    def _numbers(self, adjective: str, noun: str | None) -> NDArray[np.int64]:
        """The numbers of the usages. Those of one phrase are in corpus order."""
        return self._numbers_in(self.pairs.usage_range(adjective, noun))

    def _numbers_in(self, span: slice) -> NDArray[np.int64]:
        return self._table("occurrences")[span]

    def _in_corpus_order(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.sort(numbers)


def evenly_spread(numbers: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """Up to `count` of the numbers, at equal distances."""
    if len(numbers) <= count:
        return numbers
    return numbers[(2 * np.arange(count) + 1) * len(numbers) // (2 * count)]
