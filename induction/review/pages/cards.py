"""An adjective's senses, arranged as its page shows them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from induction.core.review.appraisals import Appraisal
from induction.core.review.entries import CounterExample, Entry, Sense
from induction.core.review.rules import Finding
from induction.review.selectors.adjectives import SenseComparison

NOUNS_PER_CARD = 60
RIVALS_PER_CARD = 3
PALETTE = ("#2f7fb5", "#d1772b", "#3f9a62", "#b5549c", "#8a6fd1", "#b39420", "#cf5555", "#2a9d9d")
"""The senses' colours in a downloaded graph. static/review/review.css has the same for the page."""


@dataclass(frozen=True)
class CardNoun:
    """A noun on a card. `kind` is its CSS class, and `note` explains that class."""

    word: str
    count: int
    kind: str
    note: str


@dataclass(frozen=True)
class SenseCard:
    sense: Sense
    noun_classes: list[list[CardNoun]]
    rivals: list[tuple[int, float]]
    """The ids of the page's senses that most surely differ from this one, with the confidences."""
    left_out: int
    findings: list[Finding]

    @property
    def likely_reason(self) -> str:
        """The rule that a rejection would most likely cite."""
        return next((finding.rule for finding in self.findings if finding.against), "")


def hues(entry: Entry) -> dict[int, int]:
    """Each sense's index in `PALETTE`, by its id."""
    return {sense.id: (sense.id - 1) % len(PALETTE) for sense in entry.senses}


def cards(
    entry: Entry, appraisal: Appraisal, comparison: SenseComparison, *, whole: bool
) -> list[SenseCard]:
    owners = {noun: sense.id for sense in entry.accepted for noun in sense.nouns}
    confidences = appraisal.confidences_among(comparison.senses)

    def noun_of(sense: Sense, word: str, count: int) -> CardNoun:
        kind, note = "", ""
        if word in comparison.evidence.vague_nouns:
            kind, note = "vague", _("A vague noun")
        elif owners.get(word, sense.id) != sense.id:
            kind, note = "taken", _("Already in sense {id}").format(id=owners[word])
        elif rival := comparison.assessment.strays.get(sense.id, {}).get(word):
            kind, note = "stray", _("Nearer to the nouns of sense {id}").format(id=rival)
        return CardNoun(word, count, kind, note)

    def rivals_of(sense: Sense) -> list[tuple[int, float]]:
        pairs = {rival.id: frozenset((sense.id, rival.id)) for rival in comparison.senses}
        known = [(rival, confidences[pair]) for rival, pair in pairs.items() if pair in confidences]
        return sorted(known, key=lambda rival: -rival[1])[:RIVALS_PER_CARD]

    def card_of(sense: Sense) -> SenseCard:
        counts = comparison.evidence.ranked_counts(entry.adjective, sense.nouns)
        shown = list(counts)[: None if whole else NOUNS_PER_CARD]
        return SenseCard(
            sense,
            [
                [noun_of(sense, word, counts[word]) for word in nouns]
                for nouns in appraisal.group_by_class(shown)
            ],
            rivals_of(sense),
            len(sense.nouns) - len(shown),
            [finding for finding in comparison.assessment.findings if finding.sense == sense.id],
        )

    return [card_of(sense) for sense in comparison.senses]


def recorded(entry: Entry) -> list[tuple[CounterExample, list[tuple[Sense, Sense]]]]:
    """Each counter-example with the distinctions that it suspends at present."""
    return [
        (c, list(entry.contradicted_by(c.near_synonym, c.noun))) for c in entry.counter_examples
    ]
