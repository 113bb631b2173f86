"""AM2iCo: a table of two contexts in two languages, each with its target in <word>."""

from collections.abc import Iterator

from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.formats.cells import UnreadableValue, label_from, pair_from, usage_from
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.label_files import with_gold_labels
from huwic_base.files.tables import Row
from huwic_base.i18n import gettext as _

_CONTEXTS = ("context1", "context2")
_OPENING, _CLOSING = "<word>", "</word>"


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of a table with the columns context1 and context2. None for any other file."""
    rows = file.table.find(_CONTEXTS, quoted=False)
    return None if rows is None else with_gold_labels(map(_pair, rows), gold)


def _pair(row: Row) -> ItemDraft:
    """The format has no lemmas, so the first target is the word."""
    try:
        first, second = (_usage(row, column) for column in _CONTEXTS)
        word, label = first.text[first.start : first.end], label_from(row["label"])
        return pair_from(word, (first, second), pos="", label=label, external_id="")
    except UnreadableValue as cause:
        raise cause.at(row.file, row.line) from None


def _usage(row: Row, column: str) -> UsageDraft:
    before, _mark, rest = row[column].partition(_OPENING)
    target, closing, after = rest.partition(_CLOSING)
    if not (closing and target.strip()) or _OPENING in rest:
        cause = _("{column} should have one target between <word> and </word>")
        raise UnreadableValue(cause.format(column=column))
    return usage_from(before + target + after, len(before), len(before + target), target.strip())
