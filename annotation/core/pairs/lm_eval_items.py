"""Reads this folder's items for lm-evaluation-harness. The `lm_eval_*.yaml` tasks call it."""

import json
from pathlib import Path
from typing import Any

_KEYS = ("id", "idx", "word", "sentence1", "sentence2", "start1", "end1", "start2", "end2")
_WITHHELD = -1


def load(files: dict[str, str], version: int, **_metadata: object) -> Any:
    """A `DatasetDict` from the file of each split. `version` is the release's number."""
    from datasets import Dataset, DatasetDict

    splits = DatasetDict()
    for split, name in files.items():
        with Path(__file__).with_name(name).open(encoding="utf-8") as file:
            rows = map(json.loads, file) if name.endswith(".jsonl") else json.load(file)
            docs = [_doc(row, version) for row in rows if row.get("split", split) == split]
        splits[split] = Dataset.from_list(docs)
    return splits


def _doc(row: dict[str, Any], version: int) -> dict[str, Any]:
    """The label is the place of the right choice: 0 for different senses, 1 for the same."""
    label = _WITHHELD if row.get("label") is None else int(row["label"])
    return {key: row[key] for key in _KEYS if key in row} | {"version": version, "label": label}
