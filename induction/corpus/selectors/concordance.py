"""A word's usages, and the lines that pages make of them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from huwic_base.errors import BadInput
from huwic_base.words import word_key
from induction.core.corpus.usages import Usage

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from induction.core.corpus.arranging import SourceSpans
    from induction.core.corpus.index import CorpusIndex

SIDE_LENGTH = 130
"""Characters shown on either side of a phrase. The wider context has the rest."""
SORT_REACH = {"corpus": 0, "left": -3, "right": 3}
"""The orders of a concordance, with the number of tokens beside the word that each goes by."""
MAX_SORTED = 1000
"""Sorting reads the text, so a longer concordance is sampled first."""


class Concordance:
    """A word's usages in all spellings. A paginator's slice reads only its page's lines."""

    def __init__(
        self, index: "CorpusIndex", word: str, collocate: str = "", source: str = "", sort: str = ""
    ) -> None:
        self.word = word_key(word.strip())
        self.collocate = word_key(collocate.strip()) or None
        self._index = (index if self.collocate else index.every_usage()).joined()
        self._in_any_source = self._index.usage_numbers(self.word, self.collocate)
        self._numbers = self._in_source(source) if source else self._in_any_source
        self.total = len(self._numbers)
        """It is more than the length if the concordance is sorted and had to be sampled."""
        if reach := SORT_REACH.get(sort):
            from induction.core.corpus.arranging import sorted_by_context
            from induction.core.corpus.index import evenly_spread

            sample = evenly_spread(self._numbers, MAX_SORTED)
            self._numbers = sorted_by_context(self._index, sample, reach)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, lines: slice) -> list[Usage]:
        numbers = self._numbers[lines].tolist()
        found = self._index.usages_at(numbers)
        return [
            replace(usage, adjective=self.word, noun=self.collocate or usage.noun)
            for usage in map(found.__getitem__, numbers)
        ]

    def sources(self, limit: int) -> dict[str, int]:
        """The files and folders with most of the usages, whichever of them has been chosen."""
        tokens = self._index.tokens_at(self._in_any_source)
        return _source_spans(self._index.folder).largest(tokens, limit)

    def _in_source(self, source: str) -> "NDArray[np.int64]":
        spans, numbers = _source_spans(self._index.folder), self._in_any_source
        if source not in spans:
            message = _("This corpus has no file or folder “{source}”.")
            raise BadInput(message.format(source=source), field="source")
        return numbers[spans.places_in(source, self._index.tokens_at(numbers))]


@lru_cache(maxsize=16)
def _source_spans(folder: Path) -> "SourceSpans":
    """Finding them opens every shard. They can be kept, since a stored folder never changes."""
    from induction.core.corpus.arranging import SourceSpans
    from induction.core.corpus.index import CorpusIndex

    return SourceSpans(CorpusIndex(folder).source_spans())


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


class KeywordLine(ConcordanceLine):
    """A line that is aligned on the word alone. Its collocate and preverb are marked beside it."""

    @property
    def span(self) -> tuple[int, int]:
        return self.usage.adjective_token.start, self.usage.adjective_token.end

    @property
    def left(self) -> list[tuple[str, str]]:
        return self._pieces(0, self.span[0])

    @property
    def right(self) -> list[tuple[str, str]]:
        return self._pieces(self.span[1], len(self.usage.sentence.text))

    def _pieces(self, start: int, end: int) -> list[tuple[str, str]]:
        """A stretch of the sentence in pieces, each with "collocate", "preverb" or no role."""
        usage, text, pieces = self.usage, self.usage.sentence.text, []
        roles = {usage.noun_index: "collocate", usage.preverb_index: "preverb"}
        for place, token in enumerate(usage.sentence.tokens):
            if place in roles and start <= token.start < end:
                marked = text[token.start : token.end]
                pieces += [(text[start : token.start], ""), (marked, roles[place])]
                start = token.end
        return [*pieces, (text[start:end], "")]
