"""Items as a release keeps them, from which every format is written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec import Struct

from annotation.core.campaigns.items import span_fault
from annotation.core.formats.labels import SAME
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _

TRAIN, DEV, TEST = SPLITS = ("train", "dev", "test")
STOOD_IN = "presupposed"
"""The resolution of an item whose presupposed label stands in for a final one."""


class Answer(Struct, gc=False):
    annotator: str
    """A pseudonym."""
    label: str
    note: str


class Occurrence(Struct, array_like=True, gc=False):
    text: str
    start: int
    end: int
    target: str
    """What stood between the offsets when the item was made."""
    noun: str
    sense: str
    corpus: str
    source: str
    document: str
    sentence_number: int | None


class Record(Struct, array_like=True, gc=False):
    item_id: int
    source_id: str
    """Its id in the file that it was imported from."""
    lemma: str
    pos: str
    label: str
    presupposed: str
    resolution: str
    usages: list[Occurrence]
    answers: list[Answer]
    idx: int = 0
    """Its place in this release."""
    id: str = ""
    """The same in every release."""
    split: str = ""
    hard: bool = False

    @property
    def is_same(self) -> bool | None:
        """None where the label is withheld."""
        return self.label == SAME if self.label else None

    def withhold(self) -> None:
        """Forget the label, and all that would give it away."""
        self.label = self.presupposed = ""
        self.answers = []
        for usage in self.usages:
            usage.sense = ""

    def verify(self) -> None:
        for usage in self.usages:
            fault = span_fault(usage.text, usage.start, usage.end)
            found = usage.text[usage.start : usage.end]
            if not fault and usage.target and found != usage.target:
                fault = _("the offsets give “{found}” instead of “{target}”")
                fault = fault.format(found=found, target=usage.target)
            if fault:
                message = _("Item {id} ({lemma}) cannot be released: {fault}.")
                raise Refused(message.format(id=self.item_id, lemma=self.lemma, fault=fault))


@dataclass(frozen=True)
class Contents:
    """What a writer is given. Each record is verified as it is handed over."""

    language: str
    version: int
    withhold_test: bool
    read: Callable[[str], Iterator[Record]]

    def of(self, *splits: str) -> Iterator[Record]:
        for split in splits:
            for record in self.read(split):
                record.verify()
                if self.withholds(split):
                    record.withhold()
                yield record

    def withholds(self, split: str) -> bool:
        return self.withhold_test and split == TEST
