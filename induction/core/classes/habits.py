"""How adjectives behave in running text, beyond the nouns that they modify."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.classes.names import name_shares
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.shard import Shard
from induction.core.corpus.storage import Strings, load_array

MIN_TOKENS = 4


class Habit(NamedTuple):
    """Numbers of one adjective's tokens, in any form."""

    tokens: int = 0
    coordinated: int = 0
    """With only a comma between it and another adjective."""
    after_noun: int = 0
    after_modifier: int = 0
    """After an adjective or a numeral."""
    after_determiner: int = 0
    name_share: float = 0
    """From 0 to 1: how often it, or the word that it is made from, is written as a name."""


def habits_of(index: CorpusIndex, progress: Progress = SILENT) -> dict[str, Habit]:
    """Of every adjective with a few tokens. Holds one shard in memory at a time."""
    shards = sorted((index.folder / "shards").iterdir())
    progress.stage(_("Reading how adjectives are used"), len(shards))
    totals: list[Counter[str]] = [Counter() for _field in Habit._fields[:-1]]
    for folder in shards:
        for total, counts in zip(totals, _count(folder, index.language.code), strict=True):
            total.update(counts)
        progress.advance()
    adjectives = [adjective for adjective, tokens in totals[0].items() if tokens >= MIN_TOKENS]
    shares = name_shares(index, adjectives)
    return {a: Habit._make([*(total[a] for total in totals), shares[a]]) for a in adjectives}


def _count(folder: Path, language: str) -> Iterator[Counter[str]]:
    """One shard's counts, in the order of `Habit`'s fields."""
    shard = Shard(folder, language)
    cells = [word.split("\t", 3) for word in Strings(folder, "words").all()]
    lemmas = [cell[1] for cell in cells]
    pos = np.array([shard.tags[int(cell[2])][0] for cell in cells] + [""])
    comma = np.array([cell[0] == "," for cell in cells] + [False])
    # A blank word between sentences and at both ends keeps every look aside within its sentence.
    blank, starts = len(cells), shard.starts.astype(np.intp)
    words = np.insert(load_array(folder, "tokens") >> 1, starts, blank)
    words = np.pad(words, 1, constant_values=blank)
    is_adjective = pos == "ADJ"
    places = np.flatnonzero(is_adjective[words])

    def tally(chosen: NDArray[np.intp]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, count in zip(*np.unique(words[chosen], return_counts=True), strict=True):
            counts[word_key(lemmas[word])] += int(count)
        return counts

    def listed(side: int) -> NDArray[np.bool_]:
        return np.asarray(comma[words[places + side]] & is_adjective[words[places + 2 * side]])

    yield tally(places)
    yield tally(places[listed(-1) | listed(1)])
    for tags in (["NOUN"], ["ADJ", "NUM"], ["DET"]):
        yield tally(places[np.isin(pos, tags)[words[places - 1]]])
