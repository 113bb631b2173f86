"""Corpora that were once XML still spell some characters as entities."""

import html
import re

import polars as pl

_ENTITY = r"&#?\w{1,10};"


def without_entities(words: pl.DataFrame) -> pl.DataFrame:
    """The words with entities such as `&amp;` decoded in their forms and lemmas."""
    for column in ("form", "lemma"):
        spelt = words[column].filter(words[column].str.contains(_ENTITY)).unique()
        if len(spelt):
            plain = [re.sub(_ENTITY, _character, word) for word in spelt]
            words = words.with_columns(pl.col(column).replace(spelt, plain))
    return words


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return character if len(character) == 1 and character >= " " else entity[0]
