"""A release's own folder. It has every label, withheld or not, and is never handed out."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from annotation.core.formats.records import SPLITS, ItemRecord
from annotation.core.releases.accuracy import Obstacle
from huwic_base.files.versions import check_version

VERSION = 4
_MANIFEST = "release.json"
_SHORTCUTS = "shortcuts.json"
RIGHT, WRONG, NO_ANSWER = "1", "0", "-"
_CREDITS = {RIGHT: 1.0, WRONG: 0.0, NO_ANSWER: float("nan")}


def idx_key(record: ItemRecord) -> str:
    """What an idx stands for: one item, with the sentences that it has now."""
    return f"{record.item_id}:{record.id}"


class ThinningRecord(msgspec.Struct, frozen=True):
    """What limiting the shortcuts did to the items of one part of speech."""

    digest: str = ""
    """Of all that the choice rested on. While that stays the same, so does the choice."""
    left_out: int = 0
    """How many items smaller the release became."""
    replaced: int = 0
    """How many more items went, and had a spare one take their place."""
    obstacle: Obstacle | None = None


class FrozenRelease:
    """The folder of a release's records, a file for each split."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def file_of(self, split: str) -> Path:
        """The path of a split's records."""
        return self.folder / f"{split}.jsonl"

    def seal(
        self,
        splits: Mapping[str, str],
        item_ids: Iterable[int],
        indexes: Mapping[str, int],
        thinnings: Mapping[str, ThinningRecord],
    ) -> None:
        """Write the manifest, which has what later releases carry on from."""
        fields = {"splits": splits, "items": sorted(item_ids), "indexes": indexes}
        manifest = {"version": VERSION, **fields, "thinnings": thinnings}
        (self.folder / _MANIFEST).write_bytes(msgspec.json.encode(manifest))

    def write_shortcut_marks(self, marks: Mapping[str, Mapping[str, str]]) -> None:
        """For each split and shortcut, `RIGHT`, `WRONG` or `NO_ANSWER` for each record in turn."""
        (self.folder / _SHORTCUTS).write_bytes(msgspec.json.encode(marks))

    def shortcut_credits(self, split: str) -> dict[str, list[float]]:
        """Each shortcut's 1, 0 or NaN on each record of the split. Nothing before version 4."""
        if not (path := self.folder / _SHORTCUTS).exists():
            return {}
        marks = msgspec.json.decode(path.read_bytes())[split]
        return {name: [_CREDITS[mark] for mark in own] for name, own in marks.items()}

    def splits(self) -> dict[str, str]:
        """The split of each lemma of this release, and of those before it."""
        return dict(self._manifest()["splits"])

    def item_ids(self) -> set[int]:
        """The database ids of the items that were chosen, before any cut to the hard subset."""
        return set(self._manifest()["items"])

    def indexes(self) -> dict[str, int]:
        """The idx of each item of this release, and of those before it, by its `idx_key`."""
        manifest = self._manifest()
        if manifest["version"] == 1:
            return {idx_key(record): record.idx for record in self.records()}
        return dict(manifest["indexes"])

    def numbered_item_ids(self) -> set[int]:
        """The database ids of the items of this release, and of those before it."""
        return {int(key.partition(":")[0]) for key in self.indexes()}

    def thinning(self, pos: str) -> ThinningRecord:
        """That of a part of speech. An empty record if its shortcuts were not limited."""
        return msgspec.convert(self._manifest().get("thinnings", {}).get(pos, {}), ThinningRecord)

    def records(self, *splits: str) -> Iterator[ItemRecord]:
        """The records of the given splits, or of all."""
        self._manifest()
        decode = msgspec.json.Decoder(ItemRecord).decode
        for split in splits or SPLITS:
            with self.file_of(split).open("rb", buffering=1 << 20) as file:
                yield from map(decode, file)

    def _manifest(self) -> Any:
        manifest = msgspec.json.decode((self.folder / _MANIFEST).read_bytes())
        check_version(self.folder.name, manifest["version"], VERSION)
        return manifest
