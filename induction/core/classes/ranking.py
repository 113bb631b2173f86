"""Ranking any method's candidates by how surely a word's senses differ."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from huwic_base.progress import SILENT, Progress
from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.candidates import (
    HUB_SENSES,
    MIN_NOUNS,
    MIN_SENSES,
    CandidateSense,
    by_adjective,
)
from induction.core.classes.grouping import grouped
from induction.core.classes.scoring import Scorer
from induction.core.classes.space import WordSpace
from induction.core.classes.surroundings import Surroundings
from induction.core.corpus.counts import Counts
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.languages import Language
from induction.core.vectors.store import Lookup

DISPLAY_LIKENESS = 0.3
"""The least likeness within a class on a page, where fewer, looser classes read better."""


@dataclass(frozen=True, eq=False)
class ScoredWord:
    """A word with its candidates, and how surely they differ in meaning."""

    adjective: str
    senses: tuple[CandidateSense, ...]
    confidence: float
    """The highest between two of its senses that have enough collocates; else 0."""
    pair_confidence: Matrix
    """`[i, j]` is the chance that a collocate of sense i and one of sense j give two meanings."""
    classes: tuple[list[tuple[str, ...]], ...]
    """Each sense's collocates, in classes."""


class Ranker:
    """Scores candidates and groups collocates by one corpus's counts. Build it once, use it often.

    Without `lookup`, words are compared by the counts alone. Without the `text` that was counted,
    all adjectives are taken to be coordinated and inflected equally often.
    """

    def __init__(
        self,
        counts: Counts,
        language: Language,
        lookup: Lookup | None = None,
        text: CorpusIndex | None = None,
        progress: Progress = SILENT,
    ) -> None:
        self.language = language
        self.space = WordSpace.of(counts, language, lookup, progress)
        self._surroundings = Surroundings.none(len(self.space.words))
        if text and self.space.profile.is_modifier:
            self._surroundings = Surroundings.of(text, self.space.words, progress)
        self.scorer = Scorer(self.space, self._surroundings.syntax)

    @classmethod
    def of_corpus(
        cls, index: CorpusIndex, lookup: Lookup | None = None, progress: Progress = SILENT
    ) -> Self:
        """Build it from a corpus and, to use vectors, their `VectorStore.lookup`."""
        return cls(index.counts(), index.language, lookup, index, progress)

    def score(
        self, candidates: Iterable[CandidateSense], progress: Progress = SILENT
    ) -> list[ScoredWord]:
        """The candidates by word, the surest first. Senses keep their order.

        Collocates that are vague, or too rare for the space, do not count. A sense that has no
        others, or whose word is too rare, has confidence 0 against every sense.
        """
        senses = by_adjective(candidates)
        ambiguous = self.space.rows(word for word in senses if len(senses[word]) >= MIN_SENSES)
        neighbours = self.space.neighbours(ambiguous)
        scored = []
        for own in senses.values():
            scored.append(self._scored(own, neighbours))
            progress.advance(len(own))
        return ranked(scored)

    def group(self, collocates: Iterable[str]) -> list[tuple[str, ...]]:
        """The collocates in classes, the largest first. One too rare for the space stands alone."""
        distinct, space = list(dict.fromkeys(collocates)), self.space.collocates
        known = [each for each in distinct if each in space.column_of]
        classes = [
            tuple(known[place] for place in places)
            for places in grouped(space.likeness(space.columns(known)), DISPLAY_LIKENESS)
        ]
        return classes + [(each,) for each in distinct if each not in space.column_of]

    def _scored(
        self, senses: Sequence[CandidateSense], neighbours: Mapping[int, Indices]
    ) -> ScoredWord:
        word, vague = senses[0].adjective, self.language.vague_nouns
        columns_of = self.space.collocates.columns
        classes = [columns_of(n for n in sense.nouns if n not in vague) for sense in senses]
        sizes = np.array([len(columns) for columns in classes])
        known, enough = np.flatnonzero(sizes), np.flatnonzero(sizes >= MIN_NOUNS)
        confidences = np.zeros((len(senses), len(senses)), dtype=np.float32)
        if len(known) >= MIN_SENSES and word in self.space.row_of:
            row, placed = self.space.row_of[word], [classes[at] for at in known]
            confidences[np.ix_(known, known)] = self.scorer.confidences(
                row, neighbours[row], placed
            )
        best = confidences[np.ix_(enough, enough)].max(initial=0)
        groups = tuple(self.group(sense.nouns) for sense in senses)
        return ScoredWord(word, tuple(senses), float(best), confidences, groups)


def ranked(words: Iterable[ScoredWord]) -> list[ScoredWord]:
    """The words, the surest first. Hubs come last, as they score high by chance."""
    return sorted(words, key=lambda s: (len(s.senses) > HUB_SENSES, -s.confidence, s.adjective))
