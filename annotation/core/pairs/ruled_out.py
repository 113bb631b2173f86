"""Whether a drawn item still follows from the inventory, which may have been edited since."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from annotation.core.formats.labels import SAME
from annotation.core.pairs.words import BadSentences, WordToPair
from induction.core.corpus.usages import Address


class RuledOut(StrEnum):
    """What the review has done that rules an item out."""

    WORD = "word"
    SENSE = "sense"
    COLLOCATE = "noun"
    MERGED = "merged"
    MOVED = "moved"
    SENTENCE = "sentence"


class DrawnUsage(NamedTuple):
    """What an item recorded of one of its usages."""

    noun: str
    sense: str
    text: str
    corpus: str
    document: str
    sentence_number: int


def why_ruled_out(
    presupposed: str,
    usages: Sequence[DrawnUsage],
    word: WordToPair | None,
    key: Callable[[str], str],
) -> RuledOut | None:
    """None while its collocates' present senses give its label, even if those are other senses now.

    `key` gives what the spellings of a collocate have in common.
    """
    if word is None:
        return RuledOut.WORD
    sense_of = {key(collocate): sense.id for sense in word.senses for collocate in sense.collocates}
    collocates = {key(usage.noun) for usage in usages}
    senses = set(map(sense_of.get, collocates))
    lost_a_sense = {usage.sense for usage in usages} - {sense.id for sense in word.senses}
    if None in senses or len(collocates) < len(usages):
        return RuledOut.SENSE if lost_a_sense else RuledOut.COLLOCATE
    if (len(senses) == 1) != (presupposed == SAME):
        return RuledOut.MERGED if lost_a_sense else RuledOut.MOVED
    bad = BadSentences(word.marks)
    for usage in usages:
        if bad.include(usage.corpus, Address(usage.document, usage.sentence_number), usage.text):
            return RuledOut.SENTENCE
    return None
