"""What an adjective gave, and why it gave no more."""

from enum import StrEnum
from typing import NamedTuple


class Limit(StrEnum):
    FULL = "full"
    ONE_SENSE = "one_sense"
    SUSPENDED = "suspended"
    QUOTA = "quota"
    SENTENCES = "sentences"
    UNATTESTED = "unattested"
    NOUNS = "nouns"


class Yield(NamedTuple):
    lemma: str
    senses: int
    nouns: int
    """Accepted, and in no item before this draw."""
    attested: int
    """Those of them that the corpora have with the adjective."""
    same: int
    different: int
    limit: Limit
