"""A short name for a sense that has none."""

from collections.abc import Sequence

_WORDS_IN_A_NAME = 3


def name_from_words(near_synonyms: Sequence[str], nouns: Sequence[str]) -> str:
    """The sense's first near-synonyms or, without any, its first nouns.

    >>> name_from_words([], ["kés", "tőr"])
    'kés, tőr'
    """
    return ", ".join((near_synonyms or nouns)[:_WORDS_IN_A_NAME])
