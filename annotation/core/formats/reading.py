"""Reads pairs from any of the formats, which it tells apart by their content."""

from collections.abc import Iterator
from pathlib import Path

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.registry import READERS
from huwic_base.errors import BadFile
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _


def read_pairs(
    path: Path, gold: Path | None = None, language: str = DEFAULT_LANGUAGE
) -> Iterator[ItemDraft]:
    """The file's pairs. Its labels, or those of the gold file, become presupposed labels."""
    file = DatasetFile(path, language)
    gold_file = DatasetFile(gold, language) if gold else None
    for read in READERS:
        if (pairs := read(file, gold_file)) is not None:
            return pairs
    cause = _(
        "no pairs were found. Expected WiC, SuperGLUE, MCL-WiC, XL-WiC, AM2iCo, TempoWiC, "
        "WiC-ITA, HuLU or DURel, or a table with the columns word, sentence1 and sentence2."
    )
    raise BadFile(path.name, cause)
