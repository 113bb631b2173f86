"""The nouns that an adjective modifies and that are in none of its senses yet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from induction.core.corpus.collocates import log_dice
from induction.core.review.entries import Entry, Sense, listed_in
from induction.core.review.evidence import Evidence, senses_seen_with


@dataclass(frozen=True)
class RankedCollocate:
    """A noun, with the count and the strength of its phrase with the adjective."""

    noun: str
    count: int
    log_dice: float
    seen_with: tuple[int, ...]
    """The senses all of whose near-synonyms occur with this noun."""


def unplaced_nouns(entry: Entry, counts: Counter[str], limit: int) -> dict[str, int]:
    """The counts of the `limit` commonest nouns that no live sense has or has dropped."""
    placed = set(listed_in(entry.live))
    commonest = counts.most_common(limit + len(placed))
    return dict(islice(((noun, count) for noun, count in commonest if noun not in placed), limit))


def collocates(
    counts: Mapping[str, int],
    adjective_freq: int,
    noun_freq: Mapping[str, int],
    senses: Sequence[Sense],
    evidence: Evidence,
) -> list[RankedCollocate]:
    """The nouns of `counts`, ranked by logDice.

    logDice overrates a rare noun that occurs once. Such a noun is left out, unless all the near-
    synonyms of some sense occur with it, or no other noun would remain.
    """
    seen_with = senses_seen_with(counts, senses, evidence)
    found = [
        RankedCollocate(
            noun, count, log_dice(count, adjective_freq, noun_freq[noun]), seen_with[noun]
        )
        for noun, count in counts.items()
    ]
    reliable = [collocate for collocate in found if collocate.count > 1 or collocate.seen_with]
    return sorted(reliable or found, key=lambda collocate: (-collocate.log_dice, collocate.noun))
