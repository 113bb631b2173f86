"""The keys of many lemmas at once."""

import polars as pl

from huwic_base.words import word_key


def word_keys(lemmas: pl.Series) -> pl.Series:
    """`word_key` of each. Below U+0300 there is nothing to compose, and lower case is all."""
    keys = lemmas.str.to_lowercase()
    unusual = keys.str.contains(r"[^\x00-\u02ff]").arg_true()
    composed = [word_key(lemma) for lemma in lemmas.gather(unusual)]
    return keys.scatter(unusual, composed) if composed else keys
