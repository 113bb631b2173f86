"""A release's own folder. It has every label, withheld or not, and is never handed out."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from annotation.core.formats.records import SPLITS, ItemRecord
from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _

VERSION = 2
_MANIFEST = "release.json"


def idx_key(record: ItemRecord) -> str:
    """What an idx stands for: one item, with the sentences that it has now."""
    return f"{record.item_id}:{record.id}"


class FrozenRelease:
    """The folder of a release's records, a file for each split."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def file_of(self, split: str) -> Path:
        """The path of a split's records."""
        return self.folder / f"{split}.jsonl"

    def seal(
        self, splits: Mapping[str, str], item_ids: Iterable[int], indexes: Mapping[str, int]
    ) -> None:
        """Write the manifest, which has what later releases carry on from."""
        fields = {"splits": splits, "items": sorted(item_ids), "indexes": indexes}
        (self.folder / _MANIFEST).write_bytes(msgspec.json.encode({"version": VERSION, **fields}))

    def splits(self) -> dict[str, str]:
        """The split of each adjective of this release, and of those before it."""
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

    def records(self, *splits: str) -> Iterator[ItemRecord]:
        """The records of the given splits, or of all."""
        self._manifest()
        decode = msgspec.json.Decoder(ItemRecord).decode
        for split in splits or SPLITS:
            with self.file_of(split).open("rb", buffering=1 << 20) as file:
                yield from map(decode, file)

    def _manifest(self) -> Any:
        manifest = msgspec.json.decode((self.folder / _MANIFEST).read_bytes())
        if manifest["version"] > VERSION:
            cause = _("this release was made by a newer version of HuWiC Workbench. Upgrade.")
            raise BadFile(self.folder.name, cause)
        return manifest
