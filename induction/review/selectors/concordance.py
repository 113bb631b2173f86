"""Sentences for an adjective's page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from huwic_base.errors import NotFound
from induction.core.corpus.usages import Address, Context, Usage
from induction.core.review.evidence import EvidenceSources
from induction.corpus.selectors.concordance import ConcordanceLine
from induction.review.models import Adjective
from induction.review.selectors.evidence import evidence_sources

LINES_AT_ONCE = 8
SAMPLED_PER_LINE = 3
EASY_LENGTH = 80


@dataclass(frozen=True)
class MarkedLine(ConcordanceLine):
    corpus: str
    good: bool | None
    """A linguist's mark."""

    @property
    def span(self) -> tuple[int, int]:
        return self._marked[0][0], self._marked[-1][1]

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The phrase as runs of marked words, each with the unmarked text that follows it."""
        text, starts = self.usage.sentence.text, [start for start, _end in self._marked[1:]]
        return [
            (text[start:end], text[end:following])
            for (start, end), following in zip(self._marked, [*starts, 0], strict=True)
        ]

    @cached_property
    def _marked(self) -> list[tuple[int, int]]:
        """The spans of the word, its preverb and its collocate. Neighbours are one span."""
        usage = self.usage
        places = {usage.adjective_index, usage.noun_index, usage.preverb_index}
        spans: list[tuple[int, int]] = []
        for place in sorted(each for each in places if each is not None):
            token = usage.sentence.tokens[place]
            spans.append((spans.pop()[0] if place - 1 in places else token.start, token.end))
        return spans


def lines_of_phrase(
    adjective: Adjective, word: str, noun: str, offset: int = 0
) -> tuple[list[MarkedLine], int]:
    """A page of the phrase's usages, and their total.

    They come from the inventory's corpora or, if those have none, from all in the language.
    """
    sources = evidence_sources(adjective.inventory)
    counts = {name: index.usage_count(word, noun) for name, index in sources.indexes.items()}
    names = sources.counted if any(counts[name] for name in sources.counted) else list(counts)
    found: list[tuple[str, Usage]] = []
    for name in names:
        limit = LINES_AT_ONCE - len(found)
        usages = sources.indexes[name].concordance(word, noun, offset=offset, limit=limit)
        found += [(name, usage) for usage in usages]
        offset = max(0, offset - counts[name])
    return _with_marks(adjective, found), sum(counts[name] for name in names)


def lines_of_nouns(adjective: Adjective, nouns: Sequence[str]) -> list[MarkedLine]:
    """A sentence of a readable length for each of the commonest nouns of a sense or a class."""
    sources, lemma = evidence_sources(adjective.inventory), adjective.lemma
    ranked = list(sources.evidence([lemma], []).ranked_counts(lemma, nouns))
    return _with_marks(adjective, _samples(sources, lemma, ranked[:LINES_AT_ONCE]))


def wider_context(adjective: Adjective, corpus: str, address: Address) -> tuple[str, Context]:
    """The whole sentence, and the text around it."""
    index = evidence_sources(adjective.inventory).indexes.get(corpus)
    if index is None:
        raise NotFound(_("There is no corpus named “{name}”.").format(name=corpus))
    return index.sentence(address).text, index.contexts([address])[0]


def _samples(sources: EvidenceSources, lemma: str, nouns: Sequence[str]) -> list[tuple[str, Usage]]:
    per_pair = LINES_AT_ONCE // max(len(nouns), 1)
    pairs = [(lemma, noun) for noun in nouns]
    drawn = {
        n: sources.indexes[n].usages(pairs, per_pair=SAMPLED_PER_LINE * per_pair)
        for n in sources.counted
    }
    samples: list[tuple[str, Usage]] = []
    for pair in pairs:
        # A verb has several collocates in one sentence, which is shown once.
        shown = {(name, u.sentence.address, u.adjective_index) for name, u in samples}
        found = [
            (name, usage)
            for name in drawn
            for usage in drawn[name][pair]
            if (name, usage.sentence.address, usage.adjective_index) not in shown
        ]
        found.sort(key=lambda line: abs(len(line[1].sentence.text) - EASY_LENGTH))
        samples += found[:per_pair]
    return samples


def _with_marks(adjective: Adjective, found: Sequence[tuple[str, Usage]]) -> list[MarkedLine]:
    marks = {mark.id: mark.good for mark in adjective.entry.marks}
    return [
        MarkedLine(usage, corpus, marks.get((corpus, *usage.sentence.address, usage.noun)))
        for corpus, usage in found
    ]
