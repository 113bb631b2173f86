"""What is reported of a lexical sample: the paper's Table 1, and each word's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from annotation.core.campaigns.abstentions import ABSTENTIONS
from annotation.core.senses.consistency import Consistency, confusions, consistency, overall
from annotation.core.senses.distribution import entropy, frequent_senses
from annotation.core.senses.sample import POS_LETTERS, Annotation, Sense, Word

TOTAL = "total"


class Share(NamedTuple):
    sense: Sense
    usages: int
    share: float


class Confusion(NamedTuple):
    word: Word
    first: Sense
    second: Sense
    usages: int
    share: float
    """Of the compared usages to which anybody gave either sense."""


@dataclass(frozen=True)
class WordReport:
    word: Word

    @cached_property
    def answers(self) -> list[list[str]]:
        given = (
            [label for _annotator, label in instance.answers if label not in ABSTENTIONS]
            for instance in self.word.instances
        )
        return [labels for labels in given if len(labels) > 1]

    @cached_property
    def fine(self) -> Consistency:
        return consistency(self.answers)

    @cached_property
    def coarse(self) -> Consistency:
        groups = {sense.id: f"group {sense.coarse}" for sense in self.word.senses if sense.coarse}
        return consistency(self.answers, groups)

    def if_merged(self, source: str, target: str) -> Consistency:
        return consistency(self.answers, {source: target})

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(instance.sense for instance in self.word.tagged())

    @property
    def tagged(self) -> int:
        return self.counts.total()

    @property
    def entropy(self) -> float:
        return entropy(self.counts.values())

    @property
    def frequent_senses(self) -> int:
        return frequent_senses(self.counts.values())

    @property
    def distribution(self) -> list[Share]:
        """The commonest first."""
        senses = sorted(self.word.senses, key=lambda sense: -self.counts[sense.id])
        return [Share(s, self.counts[s.id], self.counts[s.id] / (self.tagged or 1)) for s in senses]

    @cached_property
    def confusions(self) -> list[Confusion]:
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
        return {
            "word": self.word.item,
            "tagged": self.tagged,
            "entropy": self.entropy,
            "frequent_senses": self.frequent_senses,
            "fine": self.fine._asdict(),
            "coarse": self.coarse._asdict(),
            "senses": {share.sense.id: share.usages for share in self.distribution},
            "confusions": [[c.first.id, c.second.id, c.usages] for c in self.confusions],
        }


class Report:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = [WordReport(word) for word in words]

    @cached_property
    def table(self) -> dict[str, dict[str, int]]:
        """Table 1: by part of speech and in total, the words and how their usages were tagged."""
        columns = ["words", *(kind.value for kind in Annotation), "dropped"]
        rows = {pos: dict.fromkeys(columns, 0) for pos in (*POS_LETTERS, TOTAL)}
        for report in self.words:
            for row in (rows[report.word.lexeme.pos], rows[TOTAL]):
                row["words"] += 1
                for instance in report.word.instances:
                    row["dropped" if instance.is_dropped else instance.annotation] += 1
        return {pos: row for pos, row in rows.items() if row["words"] or pos == TOTAL}

    @property
    def fine(self) -> Consistency:
        return overall([word.fine for word in self.words])

    @property
    def coarse(self) -> Consistency:
        return overall([word.coarse for word in self.words])

    def most_confused(self, limit: int = 15) -> list[Confusion]:
        every = [confusion for word in self.words for confusion in word.confusions]
        return sorted(every, key=lambda confusion: -confusion.usages)[:limit]

    def as_json(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "fine": self.fine._asdict(),
            "coarse": self.coarse._asdict(),
            "words": [word.as_json() for word in self.words],
        }
