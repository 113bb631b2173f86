"""HuLU's layout: a JSON array for each split."""

from pathlib import Path

from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.json_writing import PAIR_TYPES, STEMS, json_array, sentence_columns
from annotation.core.formats.records import ReleaseContents


def _write(contents: ReleaseContents, folder: Path) -> None:
    for split, stem in STEMS.items():
        with json_array(folder / f"{stem}.json") as add:
            for record in contents.of(split):
                row = {"id": str(record.idx), "word": record.lemma, **sentence_columns(record)}
                add(row | {"label": {True: "1", False: "0", None: None}[record.is_same]})


FORMAT = DatasetFormat(
    "HuLU",
    _write,
    '`label` is "1" for the same sense, "0" for different senses, and null where withheld.',
    data_files={split: f"{stem}.json" for split, stem in STEMS.items()},
    types={"id": "string", **PAIR_TYPES, "label": "string"},
)
