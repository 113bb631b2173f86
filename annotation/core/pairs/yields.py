"""What a word gave, and why it gave no more."""

from enum import StrEnum
from typing import NamedTuple


class YieldLimit(StrEnum):
    """What kept a word from giving more items. With `FULL`, it gave all that were wanted."""

    FULL = "full"
    ONE_SENSE = "one_sense"
    SIMILARITY = "similarity"
    SUSPENDED = "suspended"
    QUOTA = "quota"
    SENTENCES = "sentences"
    UNATTESTED = "unattested"
    COLLOCATES = "nouns"


class Yield(NamedTuple):
    """One word's numbers in one draw."""

    lemma: str
    senses: int
    nouns: int
    """Accepted, and in no item before this draw."""
    attested: int
    """Those of them that the corpora have with the word."""
    same: int
    different: int
    limit: YieldLimit
