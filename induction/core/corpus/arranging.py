"""Filters a concordance by source, and sorts it by what stands beside the word."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from huwic_base.words import search_key
from induction.core.corpus.index import CorpusIndex


class SourceSpans:
    """Which tokens belong to each source: a file, or a folder with all that is in it."""

    def __init__(self, files: Iterable[tuple[str, int, int]]) -> None:
        """`files` is what `CorpusIndex.source_spans` gives."""
        spans: defaultdict[str, list[list[int]]] = defaultdict(list)
        for file, start, end in files:
            for source in accumulate(file.split("/"), "{}/{}".format):
                own = spans[source]
                if own and own[-1][1] == start:
                    own[-1][1] = end
                else:
                    own.append([start, end])
        self._places = {source: place for place, source in enumerate(spans)}
        self._names = list(spans)
        self._owners = np.repeat(np.arange(len(spans)), list(map(len, spans.values())))
        self._spans = np.array([span for own in spans.values() for span in own]).reshape(-1, 2)

    def __contains__(self, source: str) -> bool:
        return source in self._places

    def largest(self, tokens: NDArray[np.int64], limit: int) -> dict[str, int]:
        """The sources that have most of these sorted tokens, by name, with how many each has."""
        starts, ends = tokens.searchsorted(self._spans).T
        counts = np.bincount(self._owners, ends - starts).astype(np.int64)
        places = np.argsort(-counts, kind="stable")[: min(limit, np.count_nonzero(counts))]
        return dict(sorted((self._names[place], int(counts[place])) for place in places))

    def places_in(self, source: str, tokens: NDArray[np.int64]) -> NDArray[np.intp]:
        """The places among these sorted tokens of those that are in a source."""
        spans = tokens.searchsorted(self._spans[self._owners == self._places[source]])
        return np.concatenate([np.arange(start, end) for start, end in spans])


def sorted_by_context(
    index: CorpusIndex, numbers: NDArray[np.int64], reach: int
) -> NDArray[np.int64]:
    """Usage numbers, sorted by the `reach` forms after the word, or before it if negative.

    The nearest form counts most. Case is ignored, and accents only tell apart forms that are
    otherwise equal. Punctuation and the edge of the sentence come after the letters.
    """
    tokens = index.tokens_at(numbers).tolist()
    beside, key_of = index.forms_beside(tokens, reach), cache(_form_key)
    keys = [[key_of(form) for form in [*beside[token], ""]] for token in tokens]
    return numbers[sorted(range(len(keys)), key=keys.__getitem__)]


def _form_key(form: str) -> tuple[bool, bool, str, str]:
    return not form, not form[:1].isalpha(), search_key(form), form.lower()
