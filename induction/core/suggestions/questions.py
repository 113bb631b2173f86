"""What a model is told about one word: its collocates, their phrases, and its senses so far."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from itertools import chain
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from induction.core.corpus.usages import Usage

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex

COLLOCATES_ASKED = 50
PHRASES_PER_COLLOCATE = 2
_TOKENS_AROUND = 4
_MAX_PHRASE_LENGTH = 300
_COLLOCATES_OF_A_KNOWN_SENSE = 15


class KnownSense(Struct, frozen=True):
    """A sense that a person has made or accepted. A model can only add collocates to it."""

    number: int
    gloss: str
    collocates: tuple[str, ...] = ()


class Question(Struct, frozen=True):
    """All that is sent about a word."""

    word: str
    pos: str
    language: str
    phrases: dict[str, tuple[str, ...]]
    """By collocate, the commonest first. The word stands in square brackets."""
    known: tuple[KnownSense, ...] = ()
    may_add_senses: bool = True

    def key_for(self, model: str) -> str:
        """The same for the same question to the same model, so that none is asked twice."""
        return sha256(msgspec.json.encode([model, self], order="sorted")).hexdigest()[:32]


def question_about(
    word: str,
    pos: str,
    indexes: Sequence["CorpusIndex"],
    counts: Mapping[str, int],
    known: Collection[KnownSense] = (),
    *,
    unwanted: Collection[str] = (),
    may_add_senses: bool = True,
) -> Question | None:
    """A question on the commonest collocates in `counts` but the `unwanted`, if any are left."""
    unsorted = {each: count for each, count in counts.items() if each not in unwanted}
    if not unsorted:
        return None
    pairs = [(word, collocate) for collocate in _commonest(unsorted, indexes)]
    found = [index.usages(pairs, per_pair=PHRASES_PER_COLLOCATE) for index in indexes]
    phrases = {
        pair[1]: tuple(map(phrase_of, chain(*(usages[pair] for usages in found)))) for pair in pairs
    }
    return Question(
        word,
        pos,
        indexes[0].language.code,
        {collocate: own[:PHRASES_PER_COLLOCATE] for collocate, own in phrases.items()},
        tuple(_shortened(sense, counts) for sense in known),
        may_add_senses,
    )


def phrase_of(usage: Usage) -> str:
    """The word, in square brackets, with its collocate, its preverb and a few tokens around."""
    text, tokens, word = usage.sentence.text, usage.sentence.tokens, usage.adjective_token
    places = {usage.adjective_index, usage.noun_index, usage.preverb_index}
    first, *_between, last = sorted(place for place in places if place is not None)
    start = tokens[max(first - _TOKENS_AROUND, 0)].start
    end = tokens[min(last + _TOKENS_AROUND, len(tokens) - 1)].end
    reach = _MAX_PHRASE_LENGTH // 2
    before, after = text[start : word.start][-reach:], text[word.end : end][:reach]
    return f"{before}[{text[word.start : word.end]}]{after}"


def _commonest(counts: Mapping[str, int], indexes: Sequence["CorpusIndex"]) -> list[str]:
    """Ties go to the commoner lemma, which is less often a tagging error."""
    least = min(sorted(counts.values())[-COLLOCATES_ASKED:])
    candidates = [collocate for collocate, count in counts.items() if count >= least]
    frequency: Counter[str] = Counter()
    for index in indexes:
        frequency.update(index.noun_freq(candidates))
    candidates.sort(key=lambda each: (-counts[each], -frequency[each], each))
    return candidates[:COLLOCATES_ASKED]


def _shortened(sense: KnownSense, counts: Mapping[str, int]) -> KnownSense:
    commonest = sorted(sense.collocates, key=lambda each: -counts.get(each, 0))
    return KnownSense(sense.number, sense.gloss, tuple(commonest[:_COLLOCATES_OF_A_KNOWN_SENSE]))
