"""A run's proposals as an inventory takes them: one spelling of each word, and no pronouns."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.word_classes import WordClass, word_class_of
from induction.core.review.appraisals import Proposal
from induction.core.review.entries import Entry, WordClassRuling

Frequencies = Callable[[Iterable[str]], Mapping[str, int]]


def is_pronoun(word: str, language: str, pos: str = ADJECTIVE) -> bool:
    """Whether the word is like *olyan* or *másik*, whose nouns say nothing of a meaning."""
    return word_class_of(word, language, pos) == WordClass.PRONOUN


def is_unwanted_pronoun(entry: Entry, language: str, pos: str = ADJECTIVE) -> bool:
    """Whether it is a pronoun-like word that no linguist has ruled on or accepted a sense of."""
    return is_pronoun(entry.adjective, language, pos) and not entry.ruling and not entry.accepted


def set_aside_if_pronoun(entry: Entry, language: str, pos: str = ADJECTIVE) -> Entry:
    """The entry, set aside in nobody's name if `is_unwanted_pronoun`."""
    if is_unwanted_pronoun(entry, language, pos):
        return replace(entry, ruling=WordClassRuling(WordClass.PRONOUN, set_aside=True))
    return entry


def respelt(
    proposal: Proposal, word: str, spellings: Spellings, freq: Frequencies, pos: str = ADJECTIVE
) -> Proposal:
    """The proposal for `word`, with no noun or near-synonym in two spellings.

    A noun that two candidates have in different spellings is specific to neither, and both lose
    it. `freq` gives nouns' frequencies, by which the usual spelling is chosen.
    """
    key, language = spellings.key, spellings.language
    in_all = Counter(map(key, {noun for each in proposal.candidates for noun in each.nouns}))

    def respelt_candidate(candidate: CandidateSense) -> CandidateSense:
        members = (word if key(each) == key(word) else each for each in candidate.members)
        wanted = (each for each in members if each == word or not is_pronoun(each, language, pos))
        here = Counter(map(key, candidate.nouns))
        nouns = tuple(noun for noun in candidate.nouns if here[key(noun)] == in_all[key(noun)])
        if len(here) < len(candidate.nouns):
            nouns = tuple(spellings.joined(freq(nouns)))
        return CandidateSense(word, spellings.distinct(wanted), nouns)

    return proposal._replace(candidates=list(map(respelt_candidate, proposal.candidates)))
