"""The spellings that an adjective and its nouns have in the inventory's corpora."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from induction.core.corpus.collocates import split_relation
from induction.core.corpus.spellings import Spellings
from induction.review.models import Adjective
from induction.review.selectors.evidence import evidence_sources


@dataclass(frozen=True)
class WordSpellings:
    word: str
    """The spelling that the others can be parted from."""
    freq: dict[str, int]
    """Each spelling's own frequency, the commonest first."""


def joined_spellings(adjective: Adjective) -> list[WordSpellings]:
    """The adjective and the nouns of its live senses, where a corpus spells them otherwise too."""
    sources, lemma = evidence_sources(adjective.inventory), adjective.lemma
    nouns = sources.spellings.distinct(n for sense in adjective.entry.live for n in sense.nouns)
    own: Counter[str] = Counter()
    of_nouns: defaultdict[str, Counter[str]] = defaultdict(Counter)  # A ruling is on a lemma.
    for name in sources.counted:
        own.update(sources.indexes[name].adjective_spellings(lemma))
        for noun in nouns:
            for spelling, freq in sources.indexes[name].noun_spellings(noun).items():
                of_nouns[split_relation(noun)[1]][split_relation(spelling)[1]] += freq
    return [
        WordSpellings(_main_spelling(word, freq, sources.spellings), dict(freq.most_common()))
        for word, freq in [(lemma, own), *of_nouns.items()]
        if freq.keys() - {word}
    ]


def _main_spelling(word: str, freq: Counter[str], spellings: Spellings) -> str:
    """The commonest that no linguist has ruled on. A clique run may list a word by a rare one."""
    unruled = (each for each in freq if each not in spellings.rulings)
    return max(unruled, key=lambda each: (freq[each], each == word), default=word)


def other_entries(adjective: Adjective) -> list[Adjective]:
    """The inventory's entries for other spellings of the same word."""
    rows = adjective.inventory.adjectives.exclude(pk=adjective.pk)
    return list(rows.filter(lemma__in=adjective.inventory.lemmas_like(adjective.lemma)))
