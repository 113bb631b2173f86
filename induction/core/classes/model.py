"""The model of `classes`: an adjective's nouns are grouped, and the groups become its senses."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.candidates import MIN_SENSES, CandidateSense
from induction.core.classes.grouping import noun_classes
from induction.core.classes.near_synonyms import NearSynonymFinder
from induction.core.classes.opposites import opposites_in
from induction.core.classes.ranking import Ranker, ScoredAdjective, ranked
from induction.core.classes.set_aside import is_set_aside, usable_nouns
from induction.core.classes.settings import ClassSettings
from induction.core.classes.space import Lookup
from induction.core.classes.syntax import SyntaxCounts
from induction.core.corpus.counts import Counts
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.languages import Language
from induction.core.corpus.word_classes import name_shares

FindOpposites = Callable[[Mapping[str, int], Progress], set[tuple[int, int]]]

DEFAULTS = ClassSettings()
MAX_SENSES = 4
FURTHER_SENSE = 0.6
"""A third or fourth sense must differ from each earlier one with this confidence."""


class ClassModel(Ranker):
    """A ranker that also finds senses by itself.

    It needs `syntax_counts` to set function-like adjectives aside, and `name_share` for names.
    Without `opposites`, it may offer an antonym as a near-synonym.
    """

    def __init__(
        self,
        counts: Counts,
        language: Language,
        lookup: Lookup | None = None,
        syntax_counts: Mapping[str, SyntaxCounts] | None = None,
        progress: Progress = SILENT,
        *,
        name_share: Mapping[str, float] | None = None,
        opposites: FindOpposites | None = None,
    ) -> None:
        super().__init__(counts, language, lookup, syntax_counts, progress)
        space, syntax_counts, name_share = self.space, syntax_counts or {}, name_share or {}
        aside = [
            is_set_aside(
                word, language, syntax_counts.get(word, SyntaxCounts()), name_share.get(word, 0)
            )
            for word in space.adjectives
        ]
        self._usable_adjectives = ~np.array(aside, dtype=bool)
        self._usable_nouns = usable_nouns(space, counts, language)
        progress.stage(_("Finding each adjective's neighbours"), aside.count(False))
        self._neighbours = space.neighbours(np.flatnonzero(self._usable_adjectives), progress)
        opposed = opposites(space.row_of, progress) if opposites else set()
        self._near_synonyms = NearSynonymFinder(space, opposed, progress)

    @classmethod
    def _more_arguments(cls, index: CorpusIndex, adjectives: Collection[str]) -> dict[str, Any]:
        return {
            "name_share": name_shares(index, adjectives),
            "opposites": partial(opposites_in, index),
        }

    def adjectives(self, min_freq: int) -> Indices:
        """The rows of the adjectives that reach this frequency and are not set aside."""
        return np.flatnonzero(self._usable_adjectives & (self.space.adjective_freq >= min_freq))

    def induce(
        self, settings: ClassSettings = DEFAULTS, progress: Progress = SILENT
    ) -> list[ScoredAdjective]:
        """Every adjective that has two or more senses, the surest first.

        The first two senses of each are its most surely different.
        """
        rows = self.adjectives(settings.min_adj_freq)
        is_usable = np.isin(range(len(self.space.adjectives)), rows)
        nouns = self._usable_nouns & (self.space.noun_freq >= settings.min_noun_freq)
        progress.stage(_("Grouping each adjective's nouns"), len(rows))
        found = []
        for row in rows.tolist():
            classes, near = noun_classes(self.space, row, nouns, settings), self._neighbours[row]
            adjective = self._induced(row, classes, near[is_usable[near]])
            if adjective and adjective.confidence >= settings.min_confidence:
                found.append(adjective)
            progress.advance()
        return ranked(found)

    def _induced(
        self, row: int, classes: Sequence[Indices], neighbours: Indices
    ) -> ScoredAdjective | None:
        if len(classes) < MIN_SENSES:
            return None
        confidences = self._scorer.confidences(row, self._neighbours[row], classes)
        name_classes = self._near_synonyms.among(row, neighbours)
        for chosen in _surest_pairs(confidences):
            named = name_classes([classes[at] for at in chosen])
            if all(map(len, named)):
                break
        else:
            return None
        while len(chosen) < MAX_SENSES:
            least = confidences[chosen].min(axis=0)
            further = int(least.argmax())
            if least[further] < FURTHER_SENSE:
                break
            renamed = name_classes([classes[at] for at in (*chosen, further)])
            if not all(map(len, renamed)):
                break
            chosen, named = [*chosen, further], renamed

        words = self.space.adjectives
        senses = [
            CandidateSense(
                words[row],
                tuple(words[member] for member in sorted([row, *others])),
                self.space.nouns_at(classes[at]),
            )
            for at, others in zip(chosen, named, strict=True)
        ]
        kept = confidences[np.ix_(chosen, chosen)]
        return ScoredAdjective(words[row], tuple(senses), float(kept.max()), kept)


def _surest_pairs(confidences: Matrix) -> Iterator[list[int]]:
    for cell in np.argsort(-confidences, axis=None, kind="stable"):
        first, second = divmod(int(cell), len(confidences))
        if first < second:
            yield [first, second]
