"""What one reading of a corpus's text tells of the words around its adjectives."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.opposites import Meetings, meetings_among
from induction.core.classes.syntax import SyntaxCounts, count_syntax
from induction.core.classes.tokens import AdjectiveTokens
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.shard import Shard
from induction.core.corpus.spellings import WordPlaces
from induction.core.corpus.threads import map_in_threads

MIN_TOKENS = 4


class Surroundings(NamedTuple):
    """Where some adjectives stand in running text, in any spelling."""

    syntax: dict[str, SyntaxCounts]
    """For each adjective that has `MIN_TOKENS` tokens."""
    meetings: Meetings

    @classmethod
    def none(cls, size: int) -> Self:
        """For so many words whose text is not read."""
        return cls({}, Meetings.none(size))

    @classmethod
    def of(cls, index: CorpusIndex, adjectives: Sequence[str], progress: Progress = SILENT) -> Self:
        """Reads every shard, a few at a time."""
        places, size = WordPlaces(adjectives, index.language.code), len(adjectives)
        row_of = cache(lambda lemma: places.get(lemma, -1))

        def read(shard: Shard) -> tuple[NDArray[np.int64], Meetings]:
            tokens = AdjectiveTokens(shard, row_of)
            return count_syntax(tokens, size), meetings_among(tokens, size)

        progress.stage(_("Reading how adjectives are used"), index.shard_count)
        totals = np.zeros((size, len(SyntaxCounts._fields)), dtype=np.int64)
        beside, apart = Meetings.none(size)
        for counts, meetings in map_in_threads(read, index.shards()):
            totals += counts
            beside, apart = beside + meetings.beside, apart + meetings.apart
            progress.advance()
        syntax = zip(adjectives, map(SyntaxCounts._make, totals.tolist()), strict=True)
        frequent = {adjective: own for adjective, own in syntax if own.tokens >= MIN_TOKENS}
        return cls(frequent, Meetings(beside, apart))
