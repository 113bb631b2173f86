"""How often an adjective is a name, or is made from one."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from induction.core.review.word_classes import name_stems

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex


def name_shares(index: "CorpusIndex", adjectives: Collection[str]) -> dict[str, float]:
    """The greater of its share of capitals and its stem's share of proper-noun tags."""
    stems = {adjective: name_stems(adjective, index.language.code) for adjective in adjectives}
    proper = index.proper_noun_freq(stem for own in stems.values() for stem in own)
    common = index.noun_freq(stem for stem, freq in proper.items() if freq)
    named = {stem: proper[stem] / (proper[stem] + freq + 1) for stem, freq in common.items()}
    return {
        adjective: max([capitals, *(named.get(stem, 0) for stem in stems[adjective])])
        for adjective, capitals in index.capitalised_share(adjectives).items()
    }
