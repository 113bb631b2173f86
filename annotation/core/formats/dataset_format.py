"""What a format of releases has to supply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from annotation.core.formats.records import ReleaseContents


@dataclass(frozen=True)
class DatasetFormat:
    """A way to write a release of pairs."""

    title: str
    write: Callable[[ReleaseContents, Path], None]
    """Writes the data files into a folder."""
    labels: str
    """How the files spell their labels, for the datasheet."""
    data_files: Mapping[str, str] = field(default_factory=dict)
    types: Mapping[str, object] = field(default_factory=dict)
    """The file of each split and the type of each column, for Hugging Face's `datasets`."""
    absent_if_withheld: tuple[str, ...] = ()
    """The columns that the file of a withheld test set lacks."""
    has_presupposed: bool = False
    """Whether the files show the presupposed labels."""
    has_notes: bool = False
    """Whether the files have a place for the annotators' notes."""

    def files_with_items(self, splits: Mapping[str, Mapping[str, int]]) -> dict[str, str]:
        """The `data_files` of the splits that are not empty, by a datasheet's counts."""
        return {split: path for split, path in self.data_files.items() if splits[split]["items"]}
