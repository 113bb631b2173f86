"""XL-WiC: WiC's tab-separated lines, with character offsets and, but in a test set, a label."""

import re
from collections.abc import Iterator

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.cells import (
    UnreadableValue,
    label_from,
    offset_from,
    pair_from,
    usage_from,
)
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.label_files import with_gold_labels
from annotation.core.formats.wic import pairs_by_line
from huwic_base.i18n import gettext as _

_OFFSETS = ("start1", "end1", "start2", "end2")
_LINE_START = re.compile(r'\s*+[^\t\r\n]++\t[^\t\r\n]*+\t(?:[ "]*+\d[\d.,]*+[ "]*+\t){4}')


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of a file whose first line is XL-WiC's. None for any other file."""
    if not _LINE_START.match(file.table.text):
        return None
    return with_gold_labels(pairs_by_line(file, _pair), gold)


def _pair(line: str) -> ItemDraft:
    cells = line.split("\t")
    if len(cells) not in (8, 9):
        raise UnreadableValue(
            _("expected a word, N or V, four offsets, two sentences and any label, between tabs")
        )
    word, pos, *offsets, first, second = cells[:8]
    start1, end1, start2, end2 = map(offset_from, offsets, _OFFSETS)
    usages = usage_from(first, start1, end1, word), usage_from(second, start2, end2, word)
    return pair_from(word, usages, pos=pos, label=label_from("".join(cells[8:])), external_id="")
