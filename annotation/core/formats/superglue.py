"""SuperGLUE's WiC: a file of JSON Lines for each split."""

from pathlib import Path

from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.json_writing import (
    PAIR_TYPES,
    STEMS,
    JsonRow,
    sentence_columns,
    write_lines,
)
from annotation.core.formats.records import ItemRecord, ReleaseContents

TRUE_AND_FALSE = "`label` is true (1) for the same sense, and false (0) for different senses."
_WITHHELD = ("label",)


def _write(contents: ReleaseContents, folder: Path) -> None:
    for split, stem in STEMS.items():
        rows = (row_of(record, contents.version) for record in contents.of(split))
        if contents.withholds(split):
            rows = ({key: row[key] for key in row if key not in _WITHHELD} for row in rows)
        write_lines(folder / f"{stem}.jsonl", rows)


def row_of(record: ItemRecord, version: int) -> JsonRow:
    """An item under SuperGLUE's keys. `version` is the release's number."""
    return {
        "idx": record.idx,
        "word": record.lemma,
        **sentence_columns(record),
        "label": record.is_same,
        "version": float(version),
    }


FORMAT = DatasetFormat(
    "SuperGLUE WiC",
    _write,
    f"{TRUE_AND_FALSE} A withheld test set has no `label`.",
    data_files={split: f"{stem}.jsonl" for split, stem in STEMS.items()},
    types={"idx": "int64", **PAIR_TYPES, "label": "bool", "version": "float64"},
    absent_if_withheld=_WITHHELD,
)
