"""Runs from start to end."""

from dataclasses import dataclass

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.candidates import CandidateSense
from induction.core.classes.model import ClassModel
from induction.core.classes.ranking import Ranker, ScoredAdjective
from induction.core.classes.settings import ClassSettings
from induction.core.corpus.index import CorpusIndex
from induction.core.runs.clique_senses import by_cliques
from induction.core.runs.figures import Figures, frequent_rows
from induction.core.runs.graph import Graph
from induction.core.runs.parameters import Parameters, method_named
from induction.core.runs.substitute_graph import substitute_graph
from induction.core.vectors.store import VectorStore


@dataclass(frozen=True)
class Induction:
    adjectives: list[ScoredAdjective]
    """The surest first."""
    noun_classes: dict[CandidateSense, list[tuple[str, ...]]]
    figures: Figures
    graph: Graph

    @property
    def candidates(self) -> list[CandidateSense]:
        return [sense for scored in self.adjectives for sense in scored.senses]


class Inducer:
    """Runs on one corpus and one set of vectors. Those of `classes` share their model."""

    def __init__(
        self, index: CorpusIndex, vectors: VectorStore | None, progress: Progress = SILENT
    ) -> None:
        self._index, self._vectors, self._progress = index, vectors, progress
        self._lookup = vectors.lookup if vectors else None
        self._model: ClassModel | None = None

    def induce(self, parameters: Parameters) -> Induction:
        if not method_named(parameters.method).of_paper:
            return self._by_classes(parameters)
        progress = self._progress
        candidates, figures, graph = by_cliques(self._index, self._vectors, parameters, progress)
        ranker = Ranker.of_corpus(self._index, self._lookup, progress)
        progress.stage(_("Ranking the candidates"), 2 * len(candidates))
        noun_classes = {}
        for sense in candidates:
            noun_classes[sense] = ranker.group(sense.nouns)
            progress.advance()
        return Induction(ranker.score(candidates, progress), noun_classes, figures, graph)

    def survey(self, parameters: Parameters) -> Figures:
        """The figures of `induce`, sooner where they do not depend on the ranking."""
        if method_named(parameters.method).of_paper:
            return by_cliques(self._index, self._vectors, parameters, self._progress).figures
        return self._by_classes(parameters).figures

    def _by_classes(self, parameters: Parameters) -> Induction:
        frequent = frequent_rows(self._index.counts(), parameters.min_adj_freq)
        model = self._model or ClassModel.of_corpus(self._index, self._lookup, self._progress)
        self._model = model
        ranking = model.induce(ClassSettings(**parameters.values()), self._progress)
        senses = [sense for scored in ranking for sense in scored.senses]
        graph = substitute_graph(model.space, model.adjectives(parameters.min_adj_freq), senses)
        figures = Figures.of(
            graph,
            senses,
            frequent=len(frequent),
            cliques=len({sense.members for sense in senses}),
            vague_nouns=model.language.vague_nouns,
        )
        return Induction(ranking, {sense: [sense.nouns] for sense in senses}, figures, graph)


def induce(
    index: CorpusIndex,
    vectors: VectorStore | None,
    parameters: Parameters,
    progress: Progress = SILENT,
) -> Induction:
    """Find and rank the candidate senses of a corpus's adjectives.

    The same input gives the same result.
    """
    return Inducer(index, vectors, progress).induce(parameters)
