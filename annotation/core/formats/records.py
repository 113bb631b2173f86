"""Items as a release keeps them, from which every format is written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec import Struct

from annotation.core.campaigns.items import span_fault
from annotation.core.formats.labels import SAME
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _

TRAIN, DEV, TEST = SPLITS = ("train", "dev", "test")
ONLY_PRESUPPOSED = "presupposed"
"""The resolution of an item whose presupposed label stands in for a final one."""


def split_in_words(split: str) -> str:
    """The split's name in the reader's language, for messages. Files have the split itself."""
    return {TRAIN: _("train"), DEV: _("dev"), TEST: _("test")}.get(split, split)


class AnswerRecord(Struct, gc=False):
    """An annotator's answer to a released item."""

    annotator: str
    """A pseudonym."""
    label: str
    note: str


class UsageRecord(Struct, array_like=True, gc=False):
    """A sentence of a released item. The order of the fields is stored."""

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


class ItemRecord(Struct, array_like=True, gc=False):
    """A released item. The order of the fields is stored."""

    item_id: int
    source_id: str
    """Its id in the file that it was imported from."""
    lemma: str
    pos: str
    label: str
    presupposed: str
    resolution: str
    usages: list[UsageRecord]
    answers: list[AnswerRecord]
    idx: int = 0
    """Its number, which later releases keep and give to no other item."""
    id: str = ""
    """A digest of its sentences."""
    split: str = ""
    hard: bool | None = False
    """Whether it is in the hard subset. None where its label is withheld."""
    campaign: str = ""
    """The one that it is from. Only a release that joins several stores it."""

    @property
    def is_same(self) -> bool | None:
        """Whether the label is `same`, or None where it is withheld."""
        return self.label == SAME if self.label else None

    def withhold(self) -> None:
        """Forget the label, and all that would give it away."""
        self.label = self.presupposed = ""
        self.answers = []
        self.hard = None  # In a band of similarity, the items outside the subset have one label.
        for usage in self.usages:
            usage.sense = ""

    def verify(self) -> None:
        """Refuse an item whose offsets no longer give its target words."""
        for usage in self.usages:
            found = usage.text[usage.start : usage.end]
            # An item may have been imported with a part of a compound as its target.
            fault = span_fault(usage.text, usage.start, usage.end, whole=found != usage.target)
            if not fault and usage.target and found != usage.target:
                fault = _("the offsets give “{found}” instead of “{target}”")
                fault = fault.format(found=found, target=usage.target)
            if fault:
                message = _("Item {id} ({lemma}) cannot be released: {fault}.")
                raise Refused(message.format(id=self.item_id, lemma=self.lemma, fault=fault))


@dataclass(frozen=True)
class ReleaseContents:
    """What a format's writer is given. `read` gives the records of a split."""

    language: str
    version: int
    withhold_test: bool
    with_notes: bool
    read: Callable[[str], Iterator[ItemRecord]]

    def of(self, *splits: str) -> Iterator[ItemRecord]:
        """The records of these splits, verified, and without withheld labels and notes."""
        for split in splits:
            for record in self.read(split):
                record.verify()
                if self.withholds(split):
                    record.withhold()
                if not self.with_notes:
                    for answer in record.answers:
                        answer.note = ""
                yield record

    def withholds(self, split: str) -> bool:
        """Whether the split's labels are to be left out."""
        return self.withhold_test and split == TEST
