"""The text of an index: its documents, their sentences, and what stands around each."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from huwic_base.errors import NotFound
from huwic_base.i18n import gettext as _
from induction.core.corpus.folder import IndexFolder
from induction.core.corpus.shard import Shard
from induction.core.corpus.usages import Address, Context, Sentence

PARAGRAPH_REACH = 6
"""How many sentences of its paragraph a context has at most, on either side."""
NEIGHBOUR_REACH = 2
"""The same limit, where the document has no paragraphs."""


class TokenInContext(NamedTuple):
    """A token's sentence and its place in it, with the sentences before and after."""

    before: list[Sentence]
    sentence: Sentence
    place: int
    after: list[Sentence]
    context: Context


class _Surroundings(NamedTuple):
    """The places of the sentences before and after one."""

    before: range
    after: range
    is_paragraph: bool

    def context(self, text_at: Mapping[int, str]) -> Context:
        before, after = ([text_at[place] for place in side] for side in (self.before, self.after))
        if self.is_paragraph:
            return Context(" ".join(before), " ".join(after))
        return Context("\n".join([*before, ""]), "\n".join(["", *after]))


class _LocatedToken(NamedTuple):
    token: int
    shard: Shard
    local: int
    """The number of the token's sentence within the shard."""
    sentence: int
    place: int
    """The token's position in its sentence."""


class IndexText(IndexFolder):
    """The documents and sentences of an index."""

    def sentence(self, address: Address) -> Sentence:
        """The sentence at an address. Raises `NotFound` if there is none."""
        place, _document = self._locate(address)
        return self._sentences_at([place])[place]

    def documents(self) -> list[str]:
        """The documents' names, in order. A name that recurs is numbered: "a", "a (2)"."""
        return self._strings("documents").all()

    def document(self, name: str, *, offset: int = 0, limit: int | None = None) -> list[Sentence]:
        """The sentences of a document, or a stretch of them."""
        _place, whole = self._locate(Address(name, 1))
        return list(self._sentences_at(whole[offset:][:limit]).values())

    def paragraph_starts(self, document: str) -> list[bool]:
        """For each sentence of a document, whether it opens a paragraph."""
        _place, whole = self._locate(Address(document, 1))
        return list(map(bool, self._array("opens_paragraph")[whole.start : whole.stop]))

    def contexts(self, addresses: Iterable[Address]) -> list[Context]:
        """The rest of each sentence's paragraph or, where there are none, its neighbours."""
        located = [self._locate(address) for address in addresses]
        around = [self._around(place, document) for place, document in located]
        places = (place for each in around for place in chain(each.before, each.after))
        texts = {
            place: shard.text(place - self._first_sentences[number])
            for number, shard, wanted in self._by_shard(places, self._first_sentences)
            for place in wanted
        }
        return [each.context(texts) for each in around]

    def passages(self, tokens: Iterable[int]) -> dict[int, TokenInContext]:
        """For each of these token numbers, its sentence and the sentences around that."""
        located = {found.token: (found.sentence, found.place) for found in self._find(tokens)}
        around = {
            own: self._around(own, self._document_at(own)[1]) for own, _place in located.values()
        }
        sentences = self._sentences_at(
            chain.from_iterable(
                range(each.before.start, each.after.stop) for each in around.values()
            )
        )
        texts = {place: sentence.text for place, sentence in sentences.items()}
        passages = {}
        for token, (own, place) in located.items():
            near = around[own]
            before, after = (
                [sentences[each] for each in side] for side in (near.before, near.after)
            )
            passages[token] = TokenInContext(
                before, sentences[own], place, after, near.context(texts)
            )
        return passages

    def sentences_of_forms(self) -> Iterator[list[str]]:
        """Every sentence as word forms in lower case, with one shard in memory at a time."""
        for shard in self.shards():
            yield from shard.sentences_of_forms()

    def sources(self) -> dict[str, int]:
        """The files that were read, in order, with the number of sentences from each."""
        sizes: Counter[str] = Counter()
        lengths = np.diff(self._array("document_starts")).tolist()
        for source, length in zip(self._strings("sources").all(), lengths, strict=True):
            sizes[source] += length
        return dict(sizes)

    def source_spans(self) -> list[tuple[str, int, int]]:
        """The files that were read, in order, each with its first token and the end of its last."""
        runs = [(source, len(list(own))) for source, own in groupby(self._strings("sources").all())]
        documents = list(accumulate((length for _source, length in runs), initial=0))
        *firsts, end = self._array("document_starts")[documents].tolist()
        sentences = self._first_sentences
        token_of = {
            place: self._first_tokens[number] + int(shard.starts[place - sentences[number]])
            for number, shard, wanted in self._by_shard(set(firsts) - {end}, sentences)
            for place in wanted
        }
        token_of[end] = self.figures.tokens
        spans = pairwise(token_of[place] for place in [*firsts, end])
        return [(source, *span) for (source, _length), span in zip(runs, spans, strict=True)]

    def forms_beside(self, tokens: Iterable[int], reach: int) -> dict[int, list[str]]:
        """`Shard.forms_beside` for each of these token numbers."""
        return {
            token: shard.forms_beside(token - self._first_tokens[number], reach)
            for number, shard, wanted in self._by_shard(tokens, self._first_tokens)
            for token in wanted
        }

    def _find(self, tokens: Iterable[int]) -> Iterator[_LocatedToken]:
        for number, shard, wanted in self._by_shard(tokens, self._first_tokens):
            starts = shard.starts.data
            for token in wanted:
                inner = token - self._first_tokens[number]
                local = bisect_right(starts, inner) - 1
                sentence = self._first_sentences[number] + local
                yield _LocatedToken(token, shard, local, sentence, inner - starts[local])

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

    def _document_at(self, place: int) -> tuple[int, range]:
        """The number of a sentence's document, and the places of all its sentences."""
        starts = self._array("document_starts").data
        document = bisect_right(starts, place) - 1
        return document, range(starts[document], starts[document + 1])

    def _around(self, place: int, document: range) -> _Surroundings:
        opens = self._array("opens_paragraph")
        has_paragraphs = bool(opens[document.start : document.stop].any())
        reach = PARAGRAPH_REACH if has_paragraphs else NEIGHBOUR_REACH
        start, end = place, place + 1
        while start > max(document.start, place - reach) and not opens[start]:
            start -= 1
        while end < min(document.stop, place + 1 + reach) and not opens[end]:
            end += 1
        return _Surroundings(range(start, place), range(place + 1, end), has_paragraphs)

    def _sentences_at(self, places: Iterable[int]) -> dict[int, Sentence]:
        return {
            place: self._sentence(shard, place - self._first_sentences[number], place)
            for number, shard, wanted in self._by_shard(places, self._first_sentences)
            for place in wanted
        }

    def _sentence(self, shard: Shard, local: int, place: int) -> Sentence:
        document, whole = self._document_at(place)
        address = Address(self._strings("documents")[document], place - whole.start + 1)
        source = self._strings("sources")[document]
        return Sentence(address, source, *shard.sentence(local), shard.tagset)
