"""What pairs are drawn for: adjectives and their accepted senses."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

from annotation.core.pairs.matching import Edge
from annotation.core.senses.naming import name_from_words
from induction.core.corpus.usages import Address

UNKNOWN_CONFIDENCE = 0.5
_PRIOR_ITEMS = 2


class Sense(NamedTuple):
    id: str
    members: Sequence[str]
    nouns: Sequence[str]
    gloss: str = ""


class Mark(NamedTuple):
    """A linguist's word on a sentence."""

    corpus: str
    address: Address
    noun: str
    good: bool
    text: str = ""


@dataclass(frozen=True)
class Adjective:
    lemma: str
    senses: Sequence[Sense]
    suspended: frozenset[frozenset[str]] = frozenset()
    """Pairs of sense ids that may not be called different."""
    confidences: Mapping[frozenset[str], float] = field(default_factory=dict)
    """How surely two senses differ, from 0 to 1, where that is known."""
    marks: Sequence[Mark] = ()
    method: str = ""
    rank: int | None = None

    def rivals(self) -> dict[Edge, float]:
        return {
            (a, b): self.confidences.get(ids, UNKNOWN_CONFIDENCE)
            for (a, first), (b, second) in combinations(enumerate(self.senses), 2)
            if (ids := frozenset((first.id, second.id))) not in self.suspended
        }

    def distinction(self, edge: Edge) -> str:
        """
        >>> senses = [Sense("1", ["éles", "hegyes"], ["kés"]), Sense("2", [], ["ész"], "keen")]
        >>> Adjective("éles", senses).distinction((0, 1))
        '1. hegyes | 2. keen'
        """
        senses = (self.senses[sense] for sense in sorted(set(edge)))
        return " | ".join(f"{each.id}. {each.gloss or self.telling_words(each)}" for each in senses)

    def telling_words(self, sense: Sense) -> str:
        """Its first near-synonyms or, without any, its first nouns."""
        return name_from_words([each for each in sense.members if each != self.lemma], sense.nouns)


def kin_of(adjectives: Sequence[Adjective]) -> dict[str, list[str]]:
    """For each adjective, the members of its cliques that have a noun of that clique too.

    A system that has seen the one has all but seen the other, so they belong in one split.
    """
    nouns = {
        adjective.lemma: {noun for sense in adjective.senses for noun in sense.nouns}
        for adjective in adjectives
    }
    return {
        adjective.lemma: sorted(
            {
                member
                for sense in adjective.senses
                for member in sense.members
                if member != adjective.lemma
                and not nouns.get(member, set()).isdisjoint(sense.nouns)
            }
        )
        for adjective in adjectives
    }


def informed(
    adjectives: Iterable[Adjective], verdicts: Iterable[tuple[str, frozenset[str], bool]]
) -> list[Adjective]:
    """With confidences moved towards what annotators found: lemma, senses, and whether they differ.

    The confidence that the senses had before weighs as much as two items.
    """
    found: dict[str, dict[frozenset[str], list[bool]]] = defaultdict(lambda: defaultdict(list))
    for lemma, senses, differ in verdicts:
        found[lemma][senses].append(differ)
    updated = []
    for adjective in adjectives:
        confidences = dict(adjective.confidences)
        for senses, results in found[adjective.lemma].items():
            prior = _PRIOR_ITEMS * confidences.get(senses, UNKNOWN_CONFIDENCE)
            confidences[senses] = (prior + sum(results)) / (_PRIOR_ITEMS + len(results))
        updated.append(replace(adjective, confidences=confidences))
    return updated
