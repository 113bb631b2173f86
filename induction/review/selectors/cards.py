"""An adjective's senses and classes, arranged as its page shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from django.utils.translation import gettext as _

from induction.core.corpus.collocates import split_relation
from induction.core.corpus.wording import worded
from induction.core.review.appraisals import Appraisal
from induction.core.review.entries import CounterExample, Entry, Sense
from induction.core.review.rules import Finding, rules_against_all
from induction.core.review.sorting import ClassPart
from induction.core.review.vague import is_vague
from induction.core.review.values import unique
from induction.review.selectors.adjectives import SenseComparison

LOOSE_NOUNS_PER_CARD = 60
NOUNS_PER_HEADING = 3
PALETTE = ("#2f7fb5", "#d1772b", "#3f9a62", "#b5549c", "#8a6fd1", "#b39420", "#cf5555", "#2a9d9d")
"""The senses' colours in a downloaded graph. static/review/review.css has the same for the page."""


@dataclass(frozen=True)
class CardNoun:
    """A noun on the page. `kind` is its CSS class, and `note` explains that class."""

    word: str
    count: int
    kind: str = ""
    note: str = ""


@dataclass(frozen=True)
class ClassRow:
    """A class, or the part of it that lies in one place."""

    letter: str
    """What is typed to choose it, if anything."""
    nouns: list[CardNoun]
    usages: int


@dataclass(frozen=True)
class SenseCard:
    sense: Sense
    heading: str
    percent: int
    """Its share of the adjective's usages."""
    rows: list[ClassRow]
    loose: list[CardNoun]
    """The nouns that are in no row, and then the dropped ones."""
    left_out: int
    nearest: tuple[int, float] | None
    """The id of the sense that it least surely differs from, with the confidence."""
    findings: list[Finding]

    @property
    def likely_reason(self) -> str:
        """The rule that a rejection would most likely cite."""
        return self.findings[0].rule if self.findings else ""


class Board:
    """The cards of one page of senses, and the rows of the unsorted classes."""

    def __init__(
        self, entry: Entry, appraisal: Appraisal, comparison: SenseComparison, *, whole: bool
    ) -> None:
        self._comparison, self._whole = comparison, whole
        self._pos = comparison.evidence.pos
        self._owners = {noun: sense.id for sense in entry.accepted for noun in sense.nouns}
        self._confidences = appraisal.confidences_among(entry.live)
        against = [finding for finding in comparison.assessment.findings if finding.against]
        self.rules_against_all = rules_against_all(against, comparison.senses)
        self._findings = [each for each in against if each.rule not in self.rules_against_all]
        self._letters = _letters(comparison.sorting.parts)

        self.cards = [self._card(sense) for sense in comparison.senses]
        unsorted = sorted(self._rows(None), key=lambda row: -row.usages)
        self.unsorted = [row for row in unsorted if row.letter]
        self.rare = [row for row in unsorted if not row.letter]

    def _card(self, sense: Sense) -> SenseCard:
        counts = self._comparison.counts
        nouns = sorted(sense.nouns, key=lambda noun: -counts[noun])
        rows = [row for row in self._rows(sense.id) if row.letter or len(row.nouns) > 1]
        in_rows = {noun.word for row in rows for noun in row.nouns}
        loose = [noun for noun in nouns if noun not in in_rows]
        shown = loose[: None if self._whole else LOOSE_NOUNS_PER_CARD]
        dropped = [
            CardNoun(n, counts[n], "dropped", worded("A dropped noun", self._pos))
            for n in sense.dropped
        ]
        rivals = [
            (rival, confidence)
            for pair, confidence in self._confidences.items()
            if sense.id in pair
            for rival in pair - {sense.id}
        ]
        lemmas = unique(split_relation(noun)[1] for noun in nouns)
        return SenseCard(
            sense,
            f"‘{sense.gloss}’" if sense.gloss else ", ".join(lemmas[:NOUNS_PER_HEADING]),
            round(100 * sum(counts[n] for n in nouns) / max(self._comparison.sorting.usages, 1)),
            rows,
            self._nouns(sense.id, shown) + dropped,
            len(loose) - len(shown),
            min(rivals, key=lambda rival: rival[1], default=None),
            [finding for finding in self._findings if finding.sense == sense.id],
        )

    def _rows(self, sense_id: int | None) -> list[ClassRow]:
        return [
            ClassRow(self._letters.get(part, ""), self._nouns(sense_id, part.nouns), part.usages)
            for part in self._comparison.sorting.parts
            if part.sense == sense_id
        ]

    def _nouns(self, sense_id: int | None, words: Iterable[str]) -> list[CardNoun]:
        return [
            CardNoun(word, self._comparison.counts[word], *self._mark(sense_id, word))
            for word in words
        ]

    def _mark(self, sense_id: int | None, word: str) -> tuple[str, str]:
        if is_vague(word, self._comparison.evidence.vague_nouns):
            return "vague", worded("A vague noun", self._pos)
        if self._owners.get(word, sense_id) != sense_id:
            return "taken", _("Already in sense {id}").format(id=self._owners[word])
        if sense_id and (rival := self._comparison.assessment.strays.get(sense_id, {}).get(word)):
            return "stray", worded("Nearer to the nouns of sense {id}", self._pos).format(id=rival)
        return "", ""


def _letters(parts: Sequence[ClassPart]) -> dict[ClassPart, str]:
    """A letter for each of the commonest classes, which stays with its largest part.

    If that lies in a sense, what is still unsorted of the class has the letter twice.
    """
    of_class = dict(enumerate(ascii_lowercase, start=1))
    lettered = [part for part in parts if part.number in of_class]
    rests = {part: 2 * of_class[part.number] for part in lettered if part.sense is None}
    largest = {part.number: part for part in reversed(lettered)}
    return rests | {part: of_class[number] for number, part in largest.items()}


def hues(entry: Entry) -> dict[int, int]:
    """Each sense's index in `PALETTE`, by its id."""
    return {sense.id: (sense.id - 1) % len(PALETTE) for sense in entry.senses}


def recorded_counter_examples(entry: Entry) -> list[tuple[CounterExample, dict[int, list[int]]]]:
    """Each counter-example with what it suspends: by the noun's sense, the near-synonym's."""
    recorded = []
    for each in entry.counter_examples:
        crossed: dict[int, list[int]] = {}
        for sense, rival in entry.contradicted_by(each.near_synonym, each.noun):
            crossed.setdefault(rival.id, []).append(sense.id)
        recorded.append((each, crossed))
    return recorded
