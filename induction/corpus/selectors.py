"""Looking into a corpus."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from huwic_base.words import word_key
from induction.core.corpus.options import FORMATS, TAGSETS
from induction.core.corpus.usages import Usage
from induction.corpus.models import Corpus

WORDS_SHOWN = 60
SOURCES_SHOWN = 12
SIDE_LENGTH = 130
"""Characters shown on either side of a phrase. The wider context has the rest."""


@dataclass(frozen=True)
class Concordance:
    """An adjective's usages. A paginator's slice reads only the lines on its page."""

    corpus: Corpus
    adjective: str
    noun: str | None

    def __len__(self) -> int:
        return self.corpus.index.usage_count(self.adjective, self.noun)

    def __getitem__(self, lines: slice) -> list[Usage]:
        start, stop, _step = lines.indices(len(self))
        return self.corpus.index.concordance(
            self.adjective, self.noun, offset=start, limit=stop - start
        )

    def adjective_freq(self) -> int:
        return self.corpus.index.adjective_freq([self.adjective])[self.adjective]

    def commonest_nouns(self) -> list[tuple[str, int]]:
        return list(self.corpus.index.pairs.commonest(self.adjective, WORDS_SHOWN).items())


def concordance(corpus: Corpus, adjective: str, noun: str = "") -> Concordance:
    return Concordance(corpus, word_key(adjective.strip()), word_key(noun.strip()) or None)


class Overview(NamedTuple):
    adjectives: list[tuple[str, int]]
    largest_sources: list[tuple[str, int]]
    """With their numbers of sentences."""
    other_sources: int


def overview(corpus: Corpus) -> Overview:
    sources = Counter(corpus.index.sources())
    return Overview(
        list(corpus.index.commonest_adjectives(WORDS_SHOWN).items()),
        sources.most_common(SOURCES_SHOWN),
        max(len(sources) - SOURCES_SHOWN, 0),
    )


def format_names(formats: list[str]) -> str:
    return ", ".join(FORMATS[name] for name in formats)


def tagset_names(tagsets: list[str]) -> str:
    return ", ".join(TAGSETS[name] for name in tagsets if name in TAGSETS)


@dataclass(frozen=True)
class ConcordanceLine:
    """A usage as pages show it: the phrase, and the text before and after it."""

    usage: Usage

    @property
    def span(self) -> tuple[int, int]:
        tokens = (self.usage.adjective_token, self.usage.noun_token)
        return min(token.start for token in tokens), max(token.end for token in tokens)

    @property
    def phrase(self) -> str:
        return self.usage.sentence.text[slice(*self.span)]

    @property
    def before(self) -> str:
        text = self.usage.sentence.text[: self.span[0]]
        return text if len(text) <= SIDE_LENGTH else "… " + text[-SIDE_LENGTH:].partition(" ")[2]

    @property
    def after(self) -> str:
        text = self.usage.sentence.text[self.span[1] :]
        return text if len(text) <= SIDE_LENGTH else text[:SIDE_LENGTH].rpartition(" ")[0] + " …"
