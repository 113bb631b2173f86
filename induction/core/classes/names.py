"""How often an adjective is a name, or is made from one."""

from collections.abc import Collection

from induction.core.corpus.index import CorpusIndex
from induction.core.review.word_classes import name_stems


def name_shares(index: CorpusIndex, adjectives: Collection[str]) -> dict[str, float]:
    """The greater of its share of capitals and its stem's share of proper-noun tags."""
    stems = {adjective: name_stems(adjective, index.language.code) for adjective in adjectives}
    proper = index.proper_noun_freq(stem for own in stems.values() for stem in own)
    common = index.noun_freq(proper)
    named = {stem: freq / (freq + common[stem] + 1) for stem, freq in proper.items()}
    return {
        adjective: max([capitals, *(named[stem] for stem in stems[adjective])])
        for adjective, capitals in index.capitalised_share(adjectives).items()
    }
