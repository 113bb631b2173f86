"""The model of `classes`: a word's collocates are grouped, and the groups become its senses."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from huwic_base.progress import SILENT, Progress
from induction.core.classes.algebra import Indices
from induction.core.classes.candidates import CandidateSense
from induction.core.classes.near_synonyms import NearSynonymFinder
from induction.core.classes.proposing import main_classes, senses_among
from induction.core.classes.ranking import Ranker, ScoredWord, ranked
from induction.core.classes.set_aside import are_names_or_non_words, is_adjective_set_aside
from induction.core.classes.settings import ClassSettings
from induction.core.classes.syntax import SyntaxCounts
from induction.core.corpus.counts import Counts
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.languages import Language
from induction.core.corpus.word_classes import name_shares
from induction.core.corpus.wording import worded
from induction.core.vectors.store import Lookup

DEFAULTS = ClassSettings()


class ClassModel(Ranker):
    """A ranker that also finds senses by itself.

    Without the `text`, it sets no names or function-like adjectives aside, and may offer an
    antonym as a near-synonym.
    """

    def __init__(
        self,
        counts: Counts,
        language: Language,
        lookup: Lookup | None = None,
        text: CorpusIndex | None = None,
        progress: Progress = SILENT,
    ) -> None:
        super().__init__(counts, language, lookup, text, progress)
        space, self._pos = self.space, counts.pos
        aside = self._are_set_aside(text)
        self._is_usable = ~np.array(aside, dtype=bool)
        progress.stage(worded("Finding each adjective's neighbours", self._pos), aside.count(False))
        self.neighbours = space.neighbours(np.flatnonzero(self._is_usable), progress)
        # The weights for near-synonyms were fitted on adjectives alone.
        judged = self.neighbours if space.profile.is_modifier else {}
        meetings = self._surroundings.meetings
        self.near_synonyms = NearSynonymFinder(space, self.scorer, judged, meetings, progress)

    def _are_set_aside(self, text: CorpusIndex | None) -> list[bool]:
        words, language, syntax = self.space.words, self.language, self._surroundings.syntax
        if not self.space.profile.is_modifier:
            capitalised = text.capitalised_share(words) if text else {}
            return are_names_or_non_words(words, language, capitalised)
        name_share = name_shares(text, syntax) if text else {}
        return [
            is_adjective_set_aside(
                word, language, syntax.get(word, SyntaxCounts()), name_share.get(word, 0)
            )
            for word in words
        ]

    def usable_rows(self, min_freq: int) -> Indices:
        """The rows of the words that reach this frequency and are not set aside."""
        return np.flatnonzero(self._is_usable & (self.space.freq >= min_freq))

    def induce(
        self, settings: ClassSettings = DEFAULTS, progress: Progress = SILENT
    ) -> list[ScoredWord]:
        """Every word that has two or more senses, the surest first.

        The senses of each begin with the one that has its commonest class.
        """
        rows = self.usable_rows(settings.min_adj_freq)
        is_usable = np.isin(range(len(self.space.words)), rows)
        progress.stage(worded("Grouping each adjective's nouns", self._pos), len(rows))
        found = []
        for row in rows.tolist():
            scored = self._induced(row, main_classes(self.space, row, settings), is_usable)
            if scored and scored.confidence >= settings.min_confidence:
                found.append(scored)
            progress.advance()
        return ranked(found)

    def _induced(
        self, row: int, classes: Sequence[Indices], is_usable: NDArray[np.bool_]
    ) -> ScoredWord | None:
        near = self.neighbours[row]
        if not (proposed := senses_among(classes, self.scorer, row, near)):
            return None
        collocates = [np.concatenate([classes[at] for at in own]) for own in proposed]
        named = self.near_synonyms.of_senses(row, collocates, is_usable)

        words, words_at = self.space.words, self.space.collocates.words_at
        senses = tuple(
            CandidateSense(
                words[row], tuple(words[at] for at in sorted([row, *others])), words_at(columns)
            )
            for columns, others in zip(collocates, named, strict=True)
        )
        confidences = self.scorer.confidences(row, near, collocates)
        groups = tuple([words_at(classes[at]) for at in own] for own in proposed)
        return ScoredWord(words[row], senses, float(confidences.max()), confidences, groups)
