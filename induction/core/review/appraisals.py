"""A run's rank and confidences for an adjective, which an inventory keeps for good."""

from collections.abc import Sequence, Set
from itertools import combinations
from typing import Annotated, NamedTuple

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from induction.core.classes.candidates import HUB_SENSES, CandidateSense
from induction.core.review.entries import Sense
from induction.core.review.values import Id, Value, Word

Confidence = Annotated[float, Meta(ge=0, le=1)]
Likeness = Annotated[float, Meta(gt=0, lt=1)]
MethodName = Annotated[str, Meta(pattern=r"\A[a-z]{0,20}\Z")]


class Proposal(NamedTuple):
    """What a run found for one adjective. The three lists have one item for each candidate."""

    method: str
    rank: int
    confidence: float
    candidates: Sequence[CandidateSense]
    pair_percentages: Sequence[Sequence[int]]
    noun_classes: Sequence[Sequence[Sequence[str]]]
    min_likeness: float | UnsetType = UNSET


class Appraisal(Value, frozen=True):
    """What runs said of an entry. It is empty for an adjective from a file or a linguist."""

    method: MethodName = ""
    rank: Id | None = None
    confidence: Confidence | None = None
    pairs: tuple[tuple[Id, Id, Confidence], ...] = ()
    """Two sense ids, and the run's confidence that the two differ."""
    noun_classes: tuple[tuple[Word, ...], ...] = ()
    """The classes that have two or more nouns."""
    min_likeness: Likeness | UnsetType = UNSET
    """That at which the run cut its classes, if it cut any. Unset, it is not written."""

    def is_outranked_by(self, proposal: Proposal) -> bool:
        """Whether the proposal is at least as sure as this appraisal, and so gives the rank."""
        return self.confidence is None or proposal.confidence >= self.confidence

    def with_proposal(self, proposal: Proposal, added: Sequence[Sense]) -> "Appraisal":
        """A new appraisal that also covers `added`, the senses made of the proposal's candidates.

        The surer run gives the rank. A hub keeps the pairs of its first, largest senses only.
        """
        index_of = {n: at for at, sense in enumerate(proposal.candidates) for n in sense.nouns}
        indexes = {sense.id: index_of[sense.nouns[0]] for sense in added}
        pairs = [
            (a, b, proposal.pair_percentages[indexes[a]][indexes[b]] / 100)
            for a, b in combinations(list(indexes)[:HUB_SENSES], 2)
        ]
        classes = [tuple(nouns) for at in indexes.values() for nouns in proposal.noun_classes[at]]
        # Undoing a merge frees sense ids. Forget the old pairs of an id that is used again.
        earlier = (pair for pair in self.pairs if not indexes.keys() & pair[:2])
        surest = proposal if self.is_outranked_by(proposal) else self
        return Appraisal(
            surest.method,
            surest.rank,
            surest.confidence,
            (*earlier, *pairs),
            (*self.noun_classes, *(nouns for nouns in classes if len(nouns) > 1)),
            surest.min_likeness,
        )

    def confidences_among(self, senses: Sequence[Sense]) -> dict[frozenset[int], float]:
        """The confidence of each pair of these senses that has one, by the pair's ids."""
        ids = {sense.id for sense in senses}
        return {frozenset((a, b)): sure for a, b, sure in self.pairs if {a, b} <= ids}

    def limited_to(self, ids: Set[int]) -> "Appraisal":
        """The appraisal without the confidences that were computed for other senses than these.

        The word's own confidence is that of its two most different senses, and goes with them.

        >>> appraisal = Appraisal(confidence=0.9, pairs=((1, 2, 0.9), (1, 3, 0.6)))
        >>> appraisal.limited_to({1, 2}).confidence, appraisal.limited_to({1, 3}).confidence
        (0.9, None)
        """
        pairs = tuple(pair for pair in self.pairs if ids >= set(pair[:2]))
        before, after = (max((p[2] for p in each), default=None) for each in (self.pairs, pairs))
        return replace(self, pairs=pairs, confidence=self.confidence if before == after else None)
