"""What a run thought of an adjective. The inventory keeps it, since it outlives the run."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, NamedTuple

from msgspec import Meta

from induction.core.classes.candidates import HUB_SENSES, CandidateSense
from induction.core.review.entries import Id, Sense, Value, Word

Confidence = Annotated[float, Meta(ge=0, le=1)]
MethodName = Annotated[str, Meta(pattern=r"\A[a-z]{0,20}\Z")]


class Proposal(NamedTuple):
    """One adjective of a run. The three lists are in step."""

    method: str
    rank: int
    confidence: float
    candidates: Sequence[CandidateSense]
    pair_percentages: Sequence[Sequence[int]]
    noun_classes: Sequence[Sequence[Sequence[str]]]


class Appraisal(Value, frozen=True):
    """Empty for an adjective that came from a file or a person."""

    method: MethodName = ""
    rank: Id | None = None
    confidence: Confidence | None = None
    pairs: tuple[tuple[Id, Id, Confidence], ...] = ()
    """Two sense ids, and how surely they differed as they were proposed."""
    noun_classes: tuple[tuple[Word, ...], ...] = ()
    """Those of two or more nouns."""

    def is_outranked_by(self, proposal: Proposal) -> bool:
        return self.confidence is None or proposal.confidence >= self.confidence

    def with_proposal(self, proposal: Proposal, added: Sequence[Sense]) -> "Appraisal":
        """With the senses that were made of a run's candidates. The surest run gives the rank.

        A hub keeps the pairs of its first senses only, which are its largest.
        """
        place_of = {n: at for at, sense in enumerate(proposal.candidates) for n in sense.nouns}
        places = {sense.id: place_of[sense.nouns[0]] for sense in added}
        pairs = [
            (first, second, proposal.pair_percentages[places[first]][places[second]] / 100)
            for first, second in combinations(list(places)[:HUB_SENSES], 2)
        ]
        classes = [tuple(nouns) for at in places.values() for nouns in proposal.noun_classes[at]]
        # An undone merge has freed its senses' ids, which the added ones may now have.
        earlier = (pair for pair in self.pairs if not places.keys() & pair[:2])
        surest = proposal if self.is_outranked_by(proposal) else self
        return Appraisal(
            surest.method,
            surest.rank,
            surest.confidence,
            (*earlier, *pairs),
            (*self.noun_classes, *(nouns for nouns in classes if len(nouns) > 1)),
        )

    def among(self, senses: Sequence[Sense]) -> dict[frozenset[int], float]:
        """The confidence of each pair of these senses that has one."""
        ids = {sense.id for sense in senses}
        return {frozenset((a, b)): sure for a, b, sure in self.pairs if {a, b} <= ids}

    def grouped(self, nouns: Sequence[str]) -> list[list[str]]:
        """Class by class, and then those that are in none. Each group keeps the order given.

        >>> Appraisal(noun_classes=(("kés", "kard"),)).grouped(["ész", "kard", "hang", "kés"])
        [['kard', 'kés'], ['ész', 'hang']]
        """
        class_of = {noun: at for at, own in enumerate(self.noun_classes) for noun in own}
        groups: dict[int, list[str]] = {}
        for noun in nouns:
            groups.setdefault(class_of.get(noun, len(self.noun_classes)), []).append(noun)
        return [groups[at] for at in sorted(groups)]
