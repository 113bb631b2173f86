"""A release's own folder. It has every label, withheld or not, and is never handed out."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from annotation.core.formats.records import SPLITS, ItemRecord
from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _

VERSION = 1
_MANIFEST = "release.json"


class FrozenRelease:
    """The folder of a release's records, a file for each split."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def file_of(self, split: str) -> Path:
        """The path of a split's records."""
        return self.folder / f"{split}.jsonl"

    def seal(self, splits: dict[str, str], item_ids: Iterable[int]) -> None:
        """Write the manifest: each adjective's split, and the ids of the items."""
        manifest = {"version": VERSION, "splits": splits, "items": sorted(item_ids)}
        (self.folder / _MANIFEST).write_bytes(msgspec.json.encode(manifest))

    def splits(self) -> dict[str, str]:
        """The split of each adjective of this release, and of those before it."""
        return dict(self._manifest()["splits"])

    def item_ids(self) -> set[int]:
        """The database ids of the release's items."""
        return set(self._manifest()["items"])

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
