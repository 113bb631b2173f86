"""What is reported of a lexical sample: the paper's Table 1, and each word's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from annotation.core.campaigns.abstentions import ABSTENTIONS
from annotation.core.campaigns.label_changes import LabelChanges
from annotation.core.senses.consistency import Consistency, confusions, consistency, overall
from annotation.core.senses.distribution import entropy, frequent_senses
from annotation.core.senses.sample import Annotation, ListedSense, WordWithUsages
from induction.core.corpus.parts_of_speech import POS_LETTERS

TOTAL = "total"
_MOST_CONFUSED = 15


class SenseShare(NamedTuple):
    """How many of a word's random tagged usages have a sense."""

    sense: ListedSense
    usages: int
    share: float
    spread: int
    """How many of the usages that were spread over classes have it besides."""


class Confusion(NamedTuple):
    """Two senses of a word, and the number of usages on which annotators chose both."""

    word: WordWithUsages
    first: ListedSense
    second: ListedSense
    usages: int
    share: float
    """Their share among the compared usages to which anybody gave either sense."""


@dataclass(frozen=True)
class WordReport:
    """One word's figures, each computed when first asked for."""

    word: WordWithUsages

    @cached_property
    def answers(self) -> list[list[str]]:
        """The senses given to each usage that has two or more answers, abstentions aside.

        Beside an answer with a sense that was split since, its parts count as that sense.
        """
        changes, compared = LabelChanges(splits=self.word.splits), []
        for usage in self.word.usages:
            labels = [label for _annotator, label in usage.answers if label not in ABSTENTIONS]
            if len(labels) > 1:
                wholes = changes.wholes_among(labels)
                compared.append([wholes.get(label, label) for label in labels])
        return compared

    @cached_property
    def fine(self) -> Consistency:
        """The consistency of the answers as given."""
        return consistency(self.answers)

    @cached_property
    def coarse(self) -> Consistency:
        """The consistency if the senses of a coarse group count as one."""
        groups = {sense.id: f"group {sense.coarse}" for sense in self.word.senses if sense.coarse}
        return consistency(self.answers, groups)

    def if_merged(self, source: str, target: str) -> Consistency:
        """The consistency if the sense with the id `source` counted as `target`."""
        return consistency(self.answers, {source: target})

    @cached_property
    def counts(self) -> Counter[str]:
        """The number of tagged usages, by the id of their sense."""
        return Counter(usage.sense for usage in self.word.tagged())

    @cached_property
    def random_counts(self) -> Counter[str]:
        """`counts` without the usages that were spread over classes, which would skew shares."""
        return Counter(usage.sense for usage in self.word.tagged_at_random())

    @cached_property
    def awaiting_retagging(self) -> Counter[str]:
        """The number of usages that wait to be retagged, by the id of their former sense."""
        return Counter(usage.former_sense for usage in self.word.usages if usage.former_sense)

    @property
    def tagged(self) -> int:
        """The number of usages with a final sense."""
        return self.counts.total()

    @property
    def tagged_at_random(self) -> int:
        """The number of tagged usages behind the distribution and its figures."""
        return self.random_counts.total()

    @property
    def spread(self) -> int:
        """The number of usages that were spread over classes, tagged or not, but not dropped."""
        return sum(usage.is_spread and not usage.is_dropped for usage in self.word.usages)

    @property
    def entropy(self) -> float:
        """The entropy of the random usages' final senses, in bits."""
        return entropy(self.random_counts.values())

    @property
    def frequent_senses(self) -> int:
        """How many senses have at least 5% of the random tagged usages."""
        return frequent_senses(self.random_counts.values())

    @property
    def distribution(self) -> list[SenseShare]:
        """Each sense's share of the random usages, the commonest first."""
        counts, spread = self.random_counts, self.counts - self.random_counts
        senses = sorted(self.word.senses, key=lambda sense: -counts[sense.id])
        total = counts.total() or 1
        return [SenseShare(s, counts[s.id], counts[s.id] / total, spread[s.id]) for s in senses]

    @cached_property
    def confusions(self) -> list[Confusion]:
        """The senses that annotators confused, the most often confused first."""
        senses = {sense.id: sense for sense in self.word.senses}
        mentions = Counter(sense for given in self.answers for sense in set(given))
        found = []
        for (first, second), usages in confusions(self.answers).most_common():
            either = mentions[first] + mentions[second] - usages
            found.append(
                Confusion(self.word, senses[first], senses[second], usages, usages / either)
            )
        return found

    def as_json(self) -> dict[str, Any]:
        """The figures under the API's keys."""
        return {
            "word": self.word.name,
            "tagged": self.tagged,
            "tagged_at_random": self.tagged_at_random,
            "spread": self.spread,
            "awaiting_retagging": self.awaiting_retagging.total(),
            "entropy": self.entropy,
            "frequent_senses": self.frequent_senses,
            "fine": self.fine._asdict(),
            "coarse": self.coarse._asdict(),
            "senses": {share.sense.id: share.usages for share in self.distribution},
            "spread_senses": dict(self.counts - self.random_counts),
            "confusions": [[c.first.id, c.second.id, c.usages] for c in self.confusions],
        }


class LexicalSampleReport:
    """The figures of a sample's words, and of all of them together."""

    def __init__(self, words: Sequence[WordWithUsages]) -> None:
        self.words = [WordReport(word) for word in words]

    @cached_property
    def table(self) -> dict[str, dict[str, int]]:
        """Table 1: by part of speech and in total, the words and how their usages were tagged."""
        columns = ["words", *(kind.value for kind in Annotation), "dropped"]
        rows = {pos: dict.fromkeys(columns, 0) for pos in (*POS_LETTERS, TOTAL)}
        for report in self.words:
            for row in (rows[report.word.lexeme.pos], rows[TOTAL]):
                row["words"] += 1
                for usage in report.word.usages:
                    row["dropped" if usage.is_dropped else usage.annotation] += 1
        return {pos: row for pos, row in rows.items() if row["words"] or pos == TOTAL}

    @property
    def fine(self) -> Consistency:
        """The consistency of the answers as given."""
        return overall([word.fine for word in self.words])

    @property
    def coarse(self) -> Consistency:
        """The consistency if the senses of a coarse group count as one."""
        return overall([word.coarse for word in self.words])

    @property
    def awaiting_retagging(self) -> int:
        """How many usages wait to be retagged. The table counts them as unannotated."""
        return sum(word.awaiting_retagging.total() for word in self.words)

    @property
    def spread(self) -> int:
        """How many usages were spread over classes. The table counts them with the others."""
        return sum(word.spread for word in self.words)

    def most_confused(self) -> list[Confusion]:
        """The confusions with the most usages, among all the words."""
        every = [confusion for word in self.words for confusion in word.confusions]
        return sorted(every, key=lambda confusion: -confusion.usages)[:_MOST_CONFUSED]

    def as_json(self) -> dict[str, Any]:
        """The figures under the API's keys."""
        return {
            "table": self.table,
            "spread": self.spread,
            "awaiting_retagging": self.awaiting_retagging,
            "fine": self.fine._asdict(),
            "coarse": self.coarse._asdict(),
            "words": [word.as_json() for word in self.words],
        }
