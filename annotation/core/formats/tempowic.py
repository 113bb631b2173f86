"""TempoWiC: JSON Lines with an object for each of two tweets, and labels in a second file."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.formats.cells import offset_from, pair_from, usage_from
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.json_reading import JsonLabelled, Scalar, pairs_in_json
from annotation.core.formats.label_files import read_labels
from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _


class _Tweet(Struct, gc=False):
    text: str
    text_start: Scalar
    text_end: Scalar

    def usage(self, word: str) -> UsageDraft:
        start = offset_from(self.text_start, "text_start")
        return usage_from(self.text, start, offset_from(self.text_end, "text_end"), word)


class _TweetPair(JsonLabelled, kw_only=True, gc=False):
    word: str
    tweet1: _Tweet
    tweet2: _Tweet

    def draft(self) -> ItemDraft:
        usages = self.tweet1.usage(self.word), self.tweet2.usage(self.word)
        name, label = self.labelled()
        return pair_from(self.word, usages, pos="", label=label, external_id=name)


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of JSON that has the key tweet1. None for any other file."""
    if not file.has_json_key("tweet1"):
        return None
    pairs = pairs_in_json(file, _TweetPair)
    return _with_labels(pairs, gold) if gold else pairs


def _with_labels(pairs: Iterator[ItemDraft], gold: DatasetFile) -> Iterator[ItemDraft]:
    """The test set has dummy pairs that its gold file leaves out. They get no label."""
    labels = dict(read_labels(gold))
    for pair in pairs:
        yield replace(pair, presupposed=labels.pop(pair.external_id, ""))
    if labels:
        cause = _("no pair has the id “{id}”. Each line needs a pair’s id, a tab and a label.")
        raise BadFile(gold.name, cause.format(id=next(iter(labels))[:60]))
