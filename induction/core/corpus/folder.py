"""The folder of an index: its manifest, and its files as they are needed."""

import json
import os
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from huwic_base.errors import BadFile
from huwic_base.files.versions import check_version
from huwic_base.i18n import gettext as _
from induction.core.corpus.languages import language_named
from induction.core.corpus.shard import Shard
from induction.core.corpus.storage import MANIFEST, VERSION, StoredStrings, load_array

_MAX_DESCRIPTORS = 4096
_DESCRIPTORS_A_SHARD = 3


@dataclass(frozen=True)
class CorpusFigures:
    """The size of a corpus. `occurrences` counts usages, and `pair_types` different phrases."""

    tokens: int
    sentences: int
    documents: int
    adjectives: int
    nouns: int
    occurrences: int
    pair_types: int


def read_manifest(folder: Path | str, name: str, version: int, missing: str) -> Any:
    """A folder's JSON manifest. Raises `BadFile` if it is newer than `version`, or `missing`."""
    try:
        manifest = json.loads(Path(folder, name).read_bytes())
    except FileNotFoundError:
        raise BadFile(str(folder), missing) from None
    check_version(folder, manifest["version"], version)
    return manifest


class IndexFolder:
    """Maps files into memory as they are needed, so opening one is cheap at any size.

    Tokens and sentences are numbered from 0 through the whole corpus.
    """

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        missing = _("there is no corpus index in this folder.")
        manifest = read_manifest(folder, MANIFEST, VERSION, missing)
        self.language = language_named(manifest["language"])
        self.figures = CorpusFigures(**manifest["figures"])
        self.formats: list[str] = manifest["formats"]
        self.tagsets: list[str] = manifest["tagsets"]
        self._first_tokens: list[int] = manifest["first_tokens"]
        self._first_sentences: list[int] = manifest["first_sentences"]
        self.max_open_shards = 0
        self._open: dict[int, Shard] = {}
        self._array = cache(partial(load_array, self.folder))
        self._strings = cache(partial(StoredStrings, self.folder))

    @property
    def shard_count(self) -> int:
        """The number of shards that the text is stored in."""
        return len(self._first_tokens) - 1

    def shards(self) -> Iterator[Shard]:
        """The whole text in order, with each shard opened only when it is reached."""
        return map(self._shard, range(self.shard_count))

    def _by_shard(
        self, places: Iterable[int], firsts: Sequence[int]
    ) -> Iterator[tuple[int, Shard, Iterable[int]]]:
        """Groups token or sentence numbers by shard, and opens one shard at a time."""
        ordered = sorted(set(places))
        for number, wanted in groupby(ordered, lambda place: bisect_right(firsts, place) - 1):
            shard = self._open.get(number) or self._shard(number)
            if len(self._open) < self.max_open_shards:
                self._open[number] = shard
            yield number, shard, wanted

    def _shard(self, number: int) -> Shard:
        return Shard(self.folder / "shards" / str(number), self.language.code)


def keep_open(corpora: Collection[IndexFolder]) -> None:
    """Lets these corpora keep shards open between reads, on up to half of the file descriptors."""
    descriptors = min(os.sysconf("SC_OPEN_MAX"), _MAX_DESCRIPTORS) // 2
    for index in corpora:
        index.max_open_shards = descriptors // _DESCRIPTORS_A_SHARD // len(corpora)
