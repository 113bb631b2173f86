"""A corpus on disk: its counts, its text, and where each word is used."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.corpus.counts import IndexCounts
from induction.core.corpus.sentences import IndexText
from induction.core.corpus.usages import Usage, UsageLocation


class CorpusIndex(IndexCounts, IndexText):
    """Opens the index that `build_index` wrote into a folder."""

    def usage_count(self, adjective: str, noun: str | None = None) -> int:
        """The number of the adjective's usages with this noun, or with any if it is None."""
        return len(self._usage_tokens(adjective, noun))

    def concordance(
        self, adjective: str, noun: str | None = None, *, offset: int = 0, limit: int = 20
    ) -> list[Usage]:
        """A page of the adjective's usages in corpus order, with one noun or with any."""
        tokens = np.sort(self._usage_tokens(adjective, noun))[offset : offset + limit].tolist()
        usages = self.usages_at(tokens)
        return [usages[token] for token in tokens]

    def usages(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[Usage]]:
        """Up to `per_pair` usages of each (adjective, noun), evenly spread over the corpus."""
        chosen = {pair: self._spread(pair, per_pair) for pair in pairs}
        usages = self.usages_at(chain.from_iterable(chosen.values()))
        return {pair: [usages[token] for token in tokens] for pair, tokens in chosen.items()}

    def usage_locations(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[UsageLocation]]:
        """Like `usages`, but without reading the sentences, which is a hundred times faster."""
        chosen = {pair: self._spread(pair, per_pair) for pair in pairs}
        locations: dict[int, UsageLocation] = {}
        source = cache(self._strings("sources").__getitem__)
        for number, shard, wanted in self._by_shard(chain(*chosen.values()), self._first_tokens):
            tokens, starts = list(wanted), shard.starts
            inner = (np.array(tokens) - self._first_tokens[number]).astype(starts.dtype)
            local = starts.searchsorted(inner, side="right") - 1
            sentences = local + self._first_sentences[number]
            documents = self._array("document_starts").searchsorted(sentences, side="right") - 1
            lengths, places = starts[local + 1] - starts[local], inner - starts[local]
            sources = map(source, documents.tolist())
            found = map(UsageLocation, tokens, lengths.tolist(), places.tolist(), sources)
            locations.update(zip(tokens, found, strict=True))
        return {pair: [locations[token] for token in tokens] for pair, tokens in chosen.items()}

    def usages_at(self, tokens: Iterable[int]) -> dict[int, Usage]:
        """The usage at each of these adjective tokens, by the token's number."""
        usages = {}
        for found in self._find(tokens):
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
        tokens = self._usage_tokens(*pair)
        if len(tokens) > count:
            tokens = tokens[(2 * np.arange(count) + 1) * len(tokens) // (2 * count)]
        return list(tokens.tolist())

    def _usage_tokens(self, adjective: str, noun: str | None) -> NDArray[np.int64]:
        return self._array("occurrences")[self.pairs.usage_range(adjective, noun)]
