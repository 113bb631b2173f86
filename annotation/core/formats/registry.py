"""The formats in which a release can be written. A new one needs a writer and an entry here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from annotation.core.formats import durel, json_writing, spreadsheet, wic
from annotation.core.formats.json_writing import FULL_TYPES, HULU_TYPES, STEMS, SUPERGLUE_TYPES
from annotation.core.formats.records import SPLITS, Contents


@dataclass(frozen=True)
class Format:
    title: str
    write: Callable[[Contents, Path], None]
    labels: str
    """How the files spell their labels, for the datasheet."""
    data_files: Mapping[str, str] = field(default_factory=dict)
    types: Mapping[str, object] = field(default_factory=dict)
    """The file of each split and the type of each column, for Hugging Face's `datasets`."""
    has_presupposed: bool = False


_TRUE_OR_FALSE = (
    "`label` is true (1) for the same sense, false (0) for different senses, "
    "and null where withheld."
)
_T_OR_F = "T is the same sense and F different senses. A withheld split has no gold file."

FORMATS = {
    "superglue": Format(
        "SuperGLUE WiC",
        json_writing.write_superglue,
        _TRUE_OR_FALSE,
        data_files={split: f"{stem}.jsonl" for split, stem in STEMS.items()},
        types=SUPERGLUE_TYPES,
    ),
    "jsonl": Format(
        "JSON Lines",
        json_writing.write_full,
        _TRUE_OR_FALSE,
        data_files=dict.fromkeys(SPLITS, "items.jsonl"),
        types=FULL_TYPES,
        has_presupposed=True,
    ),
    "wic": Format("WiC", wic.write, _T_OR_F),
    "mclwic": Format("MCL-WiC", json_writing.write_mclwic, _T_OR_F),
    "hulu": Format(
        "HuLU",
        json_writing.write_hulu,
        '`label` is "1" for the same sense, "0" for different senses, and null where withheld.',
        data_files={split: f"{stem}.json" for split, stem in STEMS.items()},
        types=HULU_TYPES,
    ),
    "durel": Format(
        "DURel",
        durel.write,
        "In judgments.csv, same is 4, different is 1 and an abstention is 0. Final labels are in "
        "instances.csv, and empty where withheld.",
    ),
    "xlsx": Format(
        "Excel",
        spreadsheet.write,
        "`label` is same or different, and empty where withheld.",
        has_presupposed=True,
    ),
}
