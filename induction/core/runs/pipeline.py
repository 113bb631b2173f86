"""A run from start to end: a method finds candidates, which are then ranked and counted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.candidates import CandidateSense
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.classes.model import ClassModel
from induction.core.classes.ranking import Ranker, ScoredWord
from induction.core.corpus.counts import Counts
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.wording import worded
from induction.core.runs.errors import NothingToCompare
from induction.core.runs.figures import RunFigures
from induction.core.runs.graph import Graph, Indices
from induction.core.runs.methods.base import MethodResult
from induction.core.runs.methods.registry import usable_method
from induction.core.runs.parameters import Parameters
from induction.core.vectors.store import VectorStore


@dataclass(frozen=True)
class Induction:
    """The result of a run."""

    adjectives: list[ScoredWord]
    """The surest first."""
    collocates: CollocateSpace
    figures: RunFigures
    graph: Graph

    @property
    def candidates(self) -> list[CandidateSense]:
        """The candidates of all adjectives, in the order of `adjectives`."""
        return [sense for scored in self.adjectives for sense in scored.senses]


class RunInputs:
    """What a method works from. Whatever is slow to build is built once, when first used."""

    def __init__(self, index: CorpusIndex, vectors: VectorStore | None, progress: Progress) -> None:
        self.index, self.vectors, self.progress = index, vectors, progress
        self.lookup = vectors.lookup if vectors else None

    @cached_property
    def counts(self) -> Counts:
        """The corpus's counts of words, collocates and phrases."""
        return self.index.counts()

    @cached_property
    def class_model(self) -> ClassModel:
        """The model of the corpus that groups nouns into classes."""
        return ClassModel(self.counts, self.index.language, self.lookup, self.index, self.progress)

    def frequent_rows(self, minimum: int) -> Indices:
        """The rows of `counts` that reach this frequency. Raises `NothingToCompare` if none do."""
        freq = self.counts.adjective_freq
        rows = np.flatnonzero(freq >= minimum)
        if not len(rows):
            message = worded(
                "No adjective occurs {minimum:,} times; the most frequent occurs {most:,} times. "
                "Lower min-adj-freq.",
                self.index.pos,
            )
            text = message.format(minimum=minimum, most=freq.max(initial=0))
            raise NothingToCompare(text, field="min_adj_freq")
        return rows


class Inducer:
    """Makes runs on one corpus and one set of vectors, building what they share only once."""

    def __init__(
        self, index: CorpusIndex, vectors: VectorStore | None, progress: Progress = SILENT
    ) -> None:
        self._inputs = RunInputs(index, vectors, progress)

    def induce(self, parameters: Parameters) -> Induction:
        """The ranked candidates that the method of these parameters finds."""
        inputs = self._inputs
        found, figures = self._find(parameters)
        if found.ranking is not None:
            collocates = inputs.class_model.space.collocates
            return Induction(found.ranking, collocates, figures, found.graph)
        index = inputs.index
        ranker = Ranker(inputs.counts, index.language, inputs.lookup, index, inputs.progress)
        inputs.progress.stage(_("Ranking the candidates"), len(found.candidates))
        ranking = ranker.score(found.candidates, inputs.progress)
        return Induction(ranking, ranker.space.collocates, figures, found.graph)

    def survey(self, parameters: Parameters) -> RunFigures:
        """The figures that `induce` would give, without the time that ranking takes."""
        return self._find(parameters)[1]

    def _find(self, parameters: Parameters) -> tuple[MethodResult, RunFigures]:
        with_vectors, pos = self._inputs.vectors is not None, self._inputs.index.pos
        method = usable_method(parameters.method, with_vectors=with_vectors, pos=pos)
        found = method.find(self._inputs, parameters)
        return found, RunFigures.of(found, self._inputs.index.language.vague_nouns)


def induce(
    index: CorpusIndex,
    vectors: VectorStore | None,
    parameters: Parameters,
    progress: Progress = SILENT,
) -> Induction:
    """Find and rank the candidate senses of an index's adjectives, nouns or verbs.

    The same input gives the same result.
    """
    return Inducer(index, vectors, progress).induce(parameters)
