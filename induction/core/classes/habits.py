"""How adjectives behave in running text, beyond the nouns that they modify."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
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


_COUNTED = Habit._fields[:-1]


def habits_of(index: CorpusIndex, progress: Progress = SILENT) -> dict[str, Habit]:
    """Of every adjective with a few tokens. Holds one shard in memory at a time."""
    shards = sorted((index.folder / "shards").iterdir())
    progress.stage(_("Reading how adjectives are used"), len(shards))
    totals = pl.DataFrame()
    for folder in shards:
        totals = (
            pl.concat([totals, _count(folder, index.language.code)]).group_by("adjective").sum()
        )
        progress.advance()
    frequent = totals.filter(pl.col("tokens") >= MIN_TOKENS)
    shares = name_shares(index, frequent["adjective"].to_list())
    return {word: Habit._make([*counts, shares[word]]) for word, *counts in frequent.iter_rows()}


def _count(folder: Path, language: str) -> pl.DataFrame:
    """One shard's counts, a row for each adjective."""
    shard = Shard(folder, language)
    cells = pl.Series(Strings(folder, "words").all(), dtype=pl.String).str.splitn("\t", 4)
    forms, lemmas, tags, _fused = cells.struct.unnest()
    # A blank word between sentences and at both ends keeps every look aside within its sentence.
    blank, starts = len(cells), shard.starts.astype(np.intp)
    pos = np.array([tag[0] for tag in shard.tags] + [""])[np.append(tags.cast(int), -1)]
    comma = np.append(forms == ",", False)
    words = np.insert(load_array(folder, "tokens") >> 1, starts, blank)
    words = np.pad(words, 1, constant_values=blank)
    is_adjective = pos == "ADJ"
    places = np.flatnonzero(is_adjective[words])

    adjectives = np.flatnonzero(is_adjective)
    keys, key_of = np.unique(list(map(word_key, lemmas.gather(adjectives))), return_inverse=True)
    tokens = key_of[np.searchsorted(adjectives, words[places])]

    def listed(side: int) -> NDArray[np.bool_]:
        return np.asarray(comma[words[places + side]] & is_adjective[words[places + 2 * side]])

    before = words[places - 1]
    habits = [np.ones(len(places)), listed(-1) | listed(1)]
    habits += [np.isin(pos, own)[before] for own in (["NOUN"], ["ADJ", "NUM"], ["DET"])]
    counts = [np.bincount(tokens, habit, len(keys)).astype(int) for habit in habits]
    return pl.DataFrame(
        [pl.Series("adjective", keys, pl.String), *map(pl.Series, _COUNTED, counts)]
    )
