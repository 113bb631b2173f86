"""The keys of many lemmas at once."""

import polars as pl

from huwic_base.words import word_key


def word_keys(lemmas: pl.Series) -> pl.Series:
    """The `word_key` of each lemma. Below U+0300 nothing composes, so lower case is enough."""
    keys = lemmas.str.to_lowercase()
    unusual = keys.str.contains(r"[^\x00-\u02ff]").arg_true()
    composed = [word_key(lemma) for lemma in lemmas.gather(unusual)]
    return keys.scatter(unusual, composed) if composed else keys
