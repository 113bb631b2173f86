"""The method `classes`: an adjective's nouns are grouped, and the groups become its senses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Self

import numpy as np

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.candidates import HUB_SENSES, MIN_NOUNS, MIN_SENSES, CandidateSense
from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.aside import is_set_aside, usable_nouns
from induction.core.classes.grouping import DISPLAY_LIKENESS, grouped, noun_classes
from induction.core.classes.habits import Habit, habits_of
from induction.core.classes.opposites import opposites_in
from induction.core.classes.scoring import Scorer
from induction.core.classes.space import Lookup, Space
from induction.core.classes.substitutes import Substitutes
from induction.core.corpus.index import CorpusIndex
from induction.core.counts import Counts
from induction.core.languages import Language
from induction.core.runs.parameters import Parameters

FindOpposites = Callable[[Mapping[str, int], Progress], set[tuple[int, int]]]

DEFAULTS = Parameters.reference("classes")
MAX_SENSES = 4
FURTHER_SENSE = 0.6
"""A third or fourth sense must differ from each earlier one with this confidence."""


@dataclass(frozen=True, eq=False)
class ScoredAdjective:
    adjective: str
    senses: tuple[CandidateSense, ...]
    confidence: float
    """That of its two most surely different senses, among those with enough nouns; else 0."""
    pair_confidence: Matrix
    """`[i, j]` is the chance that a noun of sense i and one of sense j give two meanings."""


class ClassModel:
    """What one corpus says about the senses of its adjectives. Build it once, then ask it.

    Without `lookup`, words are compared by the counts alone. Without `habits`, every adjective
    is taken to have the usual ones, and none is known for a name or for function-like.
    Without `opposites`, an antonym can be a substitute.
    """

    def __init__(
        self,
        counts: Counts,
        language: Language,
        lookup: Lookup | None = None,
        habits: Mapping[str, Habit] | None = None,
        opposites: FindOpposites | None = None,
        progress: Progress = SILENT,
    ) -> None:
        habits = habits or {}
        target_freq = dict(zip(counts.adjectives, counts.adjective_freq.tolist(), strict=True))
        self.language, self._opposites = language, opposites
        self.space = Space.of(counts, language.code, lookup, progress)
        self.scorer = Scorer(self.space, target_freq, habits)
        aside = [is_set_aside(a, language, habits.get(a, Habit())) for a in self.space.adjectives]
        self._adjective_freq = np.array([target_freq[a] for a in self.space.adjectives])
        noun_freq = dict(zip(counts.nouns, counts.noun_freq.tolist(), strict=True))
        self._noun_freq = np.array([noun_freq[noun] for noun in self.space.nouns])
        self._usable_adjectives = ~np.array(aside, dtype=bool)
        self._usable_nouns = usable_nouns(self.space.nouns, counts, language)

    @classmethod
    def of_corpus(
        cls, index: CorpusIndex, lookup: Lookup | None = None, progress: Progress = SILENT
    ) -> Self:
        habits, opposites = habits_of(index, progress), partial(opposites_in, index)
        return cls(index.counts(), index.language, lookup, habits, opposites, progress)

    def adjectives(self, min_freq: int) -> Indices:
        """The rows of those that are this frequent and are not set aside."""
        return np.flatnonzero(self._usable_adjectives & (self._adjective_freq >= min_freq))

    def induce(
        self, parameters: Parameters = DEFAULTS, progress: Progress = SILENT
    ) -> list[ScoredAdjective]:
        """Every adjective that has two or more senses, the surest first.

        The first two senses of each are its most surely different.
        """
        rows = self.adjectives(parameters.min_adj_freq)
        usable = np.isin(range(len(self.space.adjectives)), rows)
        opposites = self._opposites(self.space.row_of, progress) if self._opposites else set()
        substitutes = Substitutes(self.space, usable, opposites, progress)
        nouns = self._usable_nouns & (self._noun_freq >= parameters.min_noun_freq)
        progress.stage(_("Grouping each adjective's nouns"), len(rows))
        found = []
        for row in rows.tolist():
            classes = noun_classes(self.space, row, nouns, parameters)
            adjective = self._induced(row, classes, substitutes)
            if adjective and adjective.confidence >= parameters.min_confidence:
                found.append(adjective)
            progress.advance()
        return _ranked(found)

    def score(self, candidates: Iterable[CandidateSense]) -> list[ScoredAdjective]:
        """Any method's candidates by adjective, the surest first. Senses keep their order.

        Vague nouns and nouns too rare to place do not count. A sense without any other, or
        one of an adjective too rare to place, has confidence 0 against every sense.
        """
        senses: dict[str, list[CandidateSense]] = {}
        for candidate in candidates:
            senses.setdefault(candidate.adjective, []).append(candidate)
        return _ranked(self._scored(adjective, own) for adjective, own in senses.items())

    def group(self, nouns: Iterable[str]) -> list[tuple[str, ...]]:
        """Nouns in semantic classes, the largest first. One too rare to place stands alone."""
        distinct = list(dict.fromkeys(nouns))
        columns = self.space.columns(distinct)
        classes = [
            self._nouns(columns[at]) for at in grouped(self.space, columns, DISPLAY_LIKENESS)
        ]
        return classes + [(noun,) for noun in distinct if noun not in self.space.column_of]

    def _induced(
        self, row: int, classes: Sequence[Indices], substitutes: Substitutes
    ) -> ScoredAdjective | None:
        if len(classes) < MIN_SENSES:
            return None
        confidences = self.scorer.confidences(row, classes)

        def named(chosen: Sequence[int]) -> list[Indices]:
            """Each class's substitutes, or nothing unless every class has one."""
            found = substitutes.of(row, [classes[at] for at in chosen])
            return found if all(map(len, found)) else []

        pairs = sorted(combinations(range(len(classes)), 2), key=lambda pair: -confidences[pair])
        chosen = next((list(pair) for pair in pairs if named(pair)), None)
        if chosen is None:
            return None
        while len(chosen) < MAX_SENSES:
            least = confidences[chosen].min(axis=0)
            further = int(least.argmax())
            if least[further] < FURTHER_SENSE or not named([*chosen, further]):
                break
            chosen.append(further)

        adjective = self.space.adjectives[row]
        senses = [
            CandidateSense(adjective, self._members(row, members), self._nouns(classes[at]))
            for at, members in zip(chosen, named(chosen), strict=True)
        ]
        kept = confidences[np.ix_(chosen, chosen)]
        return ScoredAdjective(adjective, tuple(senses), float(kept.max()), kept)

    def _scored(self, adjective: str, senses: Sequence[CandidateSense]) -> ScoredAdjective:
        vague = self.language.vague_nouns
        classes = [self.space.columns(n for n in sense.nouns if n not in vague) for sense in senses]
        sizes = np.array([len(columns) for columns in classes])
        known, enough = np.flatnonzero(sizes), np.flatnonzero(sizes >= MIN_NOUNS)
        confidences = np.zeros((len(senses), len(senses)), dtype=np.float32)
        if len(known) >= MIN_SENSES and adjective in self.space.row_of:
            row, placed = self.space.row_of[adjective], [classes[at] for at in known]
            confidences[np.ix_(known, known)] = self.scorer.confidences(row, placed)
        best = confidences[np.ix_(enough, enough)].max(initial=0)
        return ScoredAdjective(adjective, tuple(senses), float(best), confidences)

    def _members(self, row: int, others: Indices) -> tuple[str, ...]:
        return tuple(self.space.adjectives[member] for member in sorted([row, *others]))

    def _nouns(self, columns: Indices) -> tuple[str, ...]:
        return tuple(self.space.nouns[column] for column in columns)


def _ranked(adjectives: Iterable[ScoredAdjective]) -> list[ScoredAdjective]:
    """A hub comes last: among so many pairs of senses, some look sure by chance."""
    return sorted(
        adjectives, key=lambda s: (len(s.senses) > HUB_SENSES, -s.confidence, s.adjective)
    )
