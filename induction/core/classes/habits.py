"""How adjectives behave in running text, beyond the nouns that they modify."""

from typing import NamedTuple

import numpy as np
import polars as pl

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.names import name_shares
from induction.core.classes.text import AdjectiveTokens, adjective_tokens
from induction.core.corpus.index import CorpusIndex

MIN_TOKENS = 4


class Habit(NamedTuple):
    """Numbers of one adjective's tokens, in any form."""

    tokens: int = 0
    coordinated: int = 0
    """With only a comma between it and another adjective."""
    after_noun: int = 0
    """After a noun or an adposition."""
    after_modifier: int = 0
    """After an adjective or a numeral."""
    after_determiner: int = 0
    name_share: float = 0
    """From 0 to 1: how often it, or the word that it is made from, is written as a name."""


def habits_of(index: CorpusIndex, progress: Progress = SILENT) -> dict[str, Habit]:
    """Of every adjective with a few tokens."""
    totals = pl.DataFrame()
    for tokens in adjective_tokens(index, _("Reading how adjectives are used"), progress):
        totals = pl.concat([totals, _counted(tokens)]).group_by("adjective").sum()
    frequent = totals.filter(pl.col("tokens") >= MIN_TOKENS)
    shares = name_shares(index, frequent["adjective"].to_list())
    return {word: Habit._make([*counts, shares[word]]) for word, *counts in frequent.iter_rows()}


def _counted(tokens: AdjectiveTokens) -> pl.DataFrame:
    """A row for each adjective, with the columns in the order of `Habit`'s fields."""
    habits = {
        "tokens": None,
        "coordinated": tokens.listed(-1) | tokens.listed(1),
        "after_noun": tokens.tagged(["NOUN", "ADP"], -1),
        "after_modifier": tokens.tagged(["ADJ", "NUM"], -1),
        "after_determiner": tokens.tagged(["DET"], -1),
    }
    counts = {
        name: np.bincount(tokens.lemma_numbers, shown, len(tokens.lemmas)).astype(int)
        for name, shown in habits.items()
    }
    return pl.DataFrame({"adjective": pl.Series(tokens.lemmas, dtype=pl.String), **counts})
