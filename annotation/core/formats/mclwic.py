"""MCL-WiC: for each split, a JSON array of pairs and another of their labels."""

from pathlib import Path

from annotation.core.formats import wic
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.json_writing import json_array, sentence_columns
from annotation.core.formats.records import SPLITS, ReleaseContents


def _write(contents: ReleaseContents, folder: Path) -> None:
    for split in SPLITS:
        stem = f"{split}.{contents.language}-{contents.language}"
        gold_file = folder / f"{stem}.gold"
        with json_array(folder / f"{stem}.data") as add_pair, json_array(gold_file) as add_label:
            for record in contents.of(split):
                name = f"{stem}.{record.idx}"
                sentences = {key: str(value) for key, value in sentence_columns(record).items()}
                add_pair({"id": name, "lemma": record.lemma, "pos": record.pos, **sentences})
                add_label({"id": name, "tag": "T" if record.is_same else "F"})
        if contents.withholds(split):
            gold_file.unlink()


FORMAT = DatasetFormat("MCL-WiC", _write, wic.FORMAT.labels)
