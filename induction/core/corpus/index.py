"""A corpus on disk, and the questions that it answers."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from huwic_base.errors import BadFile, NotFound
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.shard import Shard
from induction.core.corpus.storage import MANIFEST, VERSION, Strings, load_array
from induction.core.languages import language_named
from induction.core.usages import Address, Context, Sentence, Spot, Usage

if TYPE_CHECKING:
    from induction.core.counts import Counts

PARAGRAPH_REACH = 6
"""How many sentences of its paragraph a context has at most, on either side."""
NEIGHBOUR_REACH = 2
"""How many it has where the document has no paragraphs."""


@dataclass(frozen=True)
class Figures:
    tokens: int
    sentences: int
    documents: int
    adjectives: int
    nouns: int
    occurrences: int
    pair_types: int


class CorpusIndex:
    """Maps files into memory as they are needed, so opening one is cheap at any size.

    Words are lemma keys (`huwic_base.words.word_key`). Inside, tokens and sentences are
    numbered from 0 through the whole corpus.
    """

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        try:
            manifest = json.loads((self.folder / MANIFEST).read_bytes())
        except FileNotFoundError:
            raise BadFile(str(folder), _("there is no corpus index in this folder.")) from None
        if manifest["version"] > VERSION:
            cause = _("this index was written by a newer version of HuWiC Workbench. Upgrade.")
            raise BadFile(str(folder), cause)
        self.language = language_named(manifest["language"])
        self.figures = Figures(**manifest["figures"])
        self.formats: list[str] = manifest["formats"]
        self.tagsets: list[str] = manifest["tagsets"]
        self._first_tokens: list[int] = manifest["first_tokens"]
        self._first_sentences: list[int] = manifest["first_sentences"]
        self._open: dict[int, Shard] = {}
        self._max_open = 0
        self._array = cache(partial(load_array, self.folder))
        self._strings = cache(partial(Strings, self.folder))

    # Frequencies

    def counts(self) -> "Counts":
        from scipy.sparse import csr_array

        from induction.core.counts import Counts

        counts = np.diff(self._array("pair_starts"))
        pairs = csr_array(
            (counts, self._array("pair_nouns"), self._array("pair_rows")),
            shape=(self.figures.adjectives, self.figures.nouns),
            copy=True,
        )
        return Counts(
            adjectives=self._strings("adjectives").all(),
            nouns=self._strings("nouns").all(),
            adjective_freq=self._array("adjective_freq").copy(),
            noun_freq=self._array("noun_freq").copy(),
            pairs=pairs,
        )

    def adjective_freq(self, words: Iterable[str]) -> dict[str, int]:
        """C(a), which is 0 for a word that was not seen."""
        return self._freq(words, self._strings("adjectives"), self._array("adjective_freq"))

    def noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """C(n), which is 0 for a word that was not seen."""
        return self._freq(words, self._strings("nouns"), self._array("noun_freq"))

    def proper_noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Tokens tagged as proper nouns, in the tagsets that tell them from common ones."""
        return self._freq(words, self._strings("names"), self._array("name_freq"))

    @staticmethod
    def _freq(words: Iterable[str], known: Strings, freq: NDArray[Any]) -> dict[str, int]:
        places = {word: known.find(word) for word in words}
        return {word: 0 if place is None else int(freq[place]) for word, place in places.items()}

    def pair_counts(self, adjectives: Iterable[str]) -> dict[str, dict[str, int]]:
        """Each adjective's nouns, in code-point order, with C(a,n)."""
        nouns, starts = self._strings("nouns"), self._array("pair_starts")
        found = {}
        for adjective in adjectives:
            first, end = self._pairs(adjective)
            names = map(nouns.__getitem__, self._array("pair_nouns")[first:end].tolist())
            counts = np.diff(starts[first : end + 1]).tolist()
            found[adjective] = dict(zip(names, counts, strict=True))
        return found

    def capitalised_share(self, adjectives: Iterable[str]) -> dict[str, float]:
        """Among each adjective's tokens that do not open a sentence; 0 if there are none."""
        shares = {}
        for adjective in adjectives:
            place = self._strings("adjectives").find(adjective)
            capitals, inner = (0, 0) if place is None else self._array("adjective_capitals")[place]
            shares[adjective] = float(capitals / inner) if inner else 0.0
        return shares

    def commonest_adjectives(self, limit: int) -> dict[str, int]:
        freq = self._array("adjective_freq")
        places = np.argsort(-freq, kind="stable")[:limit].tolist()
        return {self._strings("adjectives")[place]: int(freq[place]) for place in places}

    def frequency_list(self, pos: str, *, limit: int | None = None) -> dict[str, int]:
        """The lemmas of a universal part of speech in all their forms, commonest first."""
        import polars as pl

        lemmas = pl.scan_parquet(self.folder / "lemmas.parquet", glob=False).filter(pos=pos)
        ranked = lemmas.sort("count", "lemma", descending=[True, False]).slice(0, limit)
        return dict(ranked.select("lemma", "count").collect().iter_rows())

    # Occurrences

    def occurrence_count(self, adjective: str, noun: str | None = None) -> int:
        return len(self._occurrences(adjective, noun))

    def concordance(
        self, adjective: str, noun: str | None = None, *, offset: int = 0, limit: int = 20
    ) -> list[Usage]:
        """Occurrences in corpus order, with one noun or with any."""
        tokens = np.sort(self._occurrences(adjective, noun))[offset : offset + limit].tolist()
        usages = self.usages_at(tokens)
        return [usages[token] for token in tokens]

    def usages(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[Usage]]:
        """Up to `per_pair` occurrences of each (adjective, noun), evenly spread over all."""
        chosen = {pair: self._spread(pair, per_pair) for pair in pairs}
        usages = self.usages_at(chain.from_iterable(chosen.values()))
        return {pair: [usages[token] for token in tokens] for pair, tokens in chosen.items()}

    def spots(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[Spot]]:
        """Like `usages`, for choosing which to read: it costs a hundredth as much."""
        chosen = {pair: self._spread(pair, per_pair) for pair in pairs}
        spots: dict[int, Spot] = {}
        source = cache(self._strings("sources").__getitem__)
        for number, shard, wanted in self._by_shard(chain(*chosen.values()), self._first_tokens):
            tokens, starts = list(wanted), shard.starts
            inner = (np.array(tokens) - self._first_tokens[number]).astype(starts.dtype)
            local = starts.searchsorted(inner, side="right") - 1
            sentences = local + self._first_sentences[number]
            documents = self._array("document_starts").searchsorted(sentences, side="right") - 1
            lengths, places = starts[local + 1] - starts[local], inner - starts[local]
            sources = map(source, documents.tolist())
            found = map(Spot, tokens, lengths.tolist(), places.tolist(), sources)
            spots.update(zip(tokens, found, strict=True))
        return {pair: [spots[token] for token in tokens] for pair, tokens in chosen.items()}

    def keep_open(self, shards: int) -> None:
        """For reading in many rounds. Each open shard holds three file descriptors."""
        self._max_open = shards

    def _spread(self, pair: tuple[str, str], count: int) -> list[int]:
        tokens = self._occurrences(*pair)
        if len(tokens) > count:
            tokens = tokens[(2 * np.arange(count) + 1) * len(tokens) // (2 * count)]
        return list(tokens.tolist())

    def _pairs(self, adjective: str, noun: str | None = None) -> tuple[int, int]:
        """The range of pair types that have these words."""
        row = self._strings("adjectives").find(adjective)
        if row is None:
            return 0, 0
        first, end = self._array("pair_rows")[row : row + 2].tolist()
        if noun is None:
            return first, end
        nouns, columns = self._strings("nouns"), self._array("pair_nouns").data
        place = bisect_left(columns, noun, first, end, key=nouns.__getitem__)
        return (place, place + 1) if place < end and nouns[columns[place]] == noun else (0, 0)

    def _occurrences(self, adjective: str, noun: str | None) -> NDArray[np.int64]:
        first, end = self._pairs(adjective, noun)
        starts = self._array("pair_starts")
        return self._array("occurrences")[starts[first] : starts[end]]

    def usages_at(self, tokens: Iterable[int]) -> dict[int, Usage]:
        usages = {}
        for number, shard, wanted in self._by_shard(tokens, self._first_tokens):
            for token in wanted:
                inner = token - self._first_tokens[number]
                local = bisect_right(shard.starts.data, inner) - 1
                sentence = self._sentence(shard, local, self._first_sentences[number] + local)
                adjective = inner - int(shard.starts[local])
                noun = adjective + self.language.noun_offset
                keys = [word_key(sentence.tokens[place].lemma) for place in (adjective, noun)]
                usages[token] = Usage(sentence, keys[0], keys[1], adjective, noun)
        return usages

    # Text

    def sentence(self, address: Address) -> Sentence:
        place, _document = self._locate(address)
        return self._sentences_at([place])[place]

    def documents(self) -> list[str]:
        """Their names, in order. A name that recurs in the files is numbered: "a", "a (2)"."""
        return self._strings("documents").all()

    def document(self, name: str, *, offset: int = 0, limit: int | None = None) -> list[Sentence]:
        """The sentences of a document, or a stretch of them."""
        _place, whole = self._locate(Address(name, 1))
        return list(self._sentences_at(whole[offset:][:limit]).values())

    def contexts(self, addresses: Iterable[Address]) -> list[Context]:
        """The rest of each sentence's paragraph or, where there are none, its neighbours."""
        located = [self._locate(address) for address in addresses]
        around = [self._around(place, document) for place, document in located]
        places = (place for sides in around for place in chain(*sides))
        texts = {
            place: shard.text(place - self._first_sentences[number])
            for number, shard, wanted in self._by_shard(places, self._first_sentences)
            for place in wanted
        }
        return [
            Context(*(" ".join(texts[place] for place in side) for side in sides))
            for sides in around
        ]

    def sentences_of_forms(self) -> Iterator[list[str]]:
        """Every sentence as word forms in lower case, with one shard in memory at a time."""
        for number in range(len(self._first_tokens) - 1):
            yield from self._shard(number).sentences_of_forms()

    def sources(self) -> dict[str, int]:
        """The files that were read, in order, with the number of sentences from each."""
        sizes: Counter[str] = Counter()
        lengths = np.diff(self._array("document_starts")).tolist()
        for source, length in zip(self._strings("sources").all(), lengths, strict=True):
            sizes[source] += length
        return dict(sizes)

    def _locate(self, address: Address) -> tuple[int, range]:
        """The place of a sentence, and those of its whole document."""
        name, number = address
        found = self._strings("documents").find(name, self._array("document_order").data)
        if found is not None:
            document = range(*self._array("document_starts")[found : found + 2].tolist())
            if 1 <= number <= len(document):
                return document[number - 1], document
        message = _("The corpus has no sentence {number} in a document “{name}”.")
        raise NotFound(message.format(number=number, name=name))

    def _around(self, place: int, document: range) -> tuple[range, range]:
        opens = self._array("opens_paragraph")
        has_paragraphs = opens[document.start : document.stop].any()
        reach = PARAGRAPH_REACH if has_paragraphs else NEIGHBOUR_REACH
        start, end = place, place + 1
        while start > max(document.start, place - reach) and not opens[start]:
            start -= 1
        while end < min(document.stop, place + 1 + reach) and not opens[end]:
            end += 1
        return range(start, place), range(place + 1, end)

    def _sentences_at(self, places: Iterable[int]) -> dict[int, Sentence]:
        return {
            place: self._sentence(shard, place - self._first_sentences[number], place)
            for number, shard, wanted in self._by_shard(places, self._first_sentences)
            for place in wanted
        }

    def _sentence(self, shard: Shard, local: int, place: int) -> Sentence:
        starts = self._array("document_starts").data
        document = bisect_right(starts, place) - 1
        address = Address(self._strings("documents")[document], place - starts[document] + 1)
        return Sentence(address, self._strings("sources")[document], *shard.sentence(local))

    def _by_shard(
        self, places: Iterable[int], firsts: Sequence[int]
    ) -> Iterator[tuple[int, Shard, Iterable[int]]]:
        """Opens each shard once, and one at a time: each holds three file descriptors."""
        ordered = sorted(set(places))
        for number, wanted in groupby(ordered, lambda place: bisect_right(firsts, place) - 1):
            shard = self._open.get(number) or self._shard(number)
            if len(self._open) < self._max_open:
                self._open[number] = shard
            yield number, shard, wanted

    def _shard(self, number: int) -> Shard:
        return Shard(self.folder / "shards" / str(number), self.language.code)
