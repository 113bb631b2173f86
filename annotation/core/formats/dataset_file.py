"""A file of pairs or labels, before its format is known."""

import io
import re
from codecs import BOM_UTF8
from functools import cached_property
from pathlib import Path
from typing import IO

from huwic_base.files.tables import TableFile
from huwic_base.files.text import DEFAULT_LANGUAGE, MAX_BYTES

_HEAD_BYTES = 1024
_KEYS_BYTES = 1 << 16


class DatasetFile:
    """JSON in UTF-8 is streamed. Anything else is read whole, and may be in another encoding."""

    def __init__(self, path: Path, language: str = DEFAULT_LANGUAGE) -> None:
        self._path, self.name, self._language = path, path.name, language
        with path.open("rb") as stream:
            self._is_streamed = _is_json(stream.read(_HEAD_BYTES))

    @cached_property
    def table(self) -> TableFile:
        """The whole file as a table, or as text."""
        with self._path.open("rb") as stream:
            return TableFile(stream.read(MAX_BYTES + 1), self.name, self._language)

    @property
    def is_json(self) -> bool:
        """Whether it begins like a JSON object, or like an array of them."""
        return self._is_streamed or _is_json(self.table.text[:_HEAD_BYTES].encode())

    def has_json_key(self, key: str) -> bool:
        """Whether it is JSON, and one of its first objects has the key."""
        if not self.is_json:
            return False
        with self.open_json() as stream:
            return re.search(rf'"{key}"\s*:'.encode(), stream.read(_KEYS_BYTES)) is not None

    def open_json(self) -> IO[bytes]:
        """The file as a stream of UTF-8."""
        return self._path.open("rb") if self._is_streamed else io.BytesIO(self.table.text.encode())


def _is_json(head: bytes) -> bool:
    return re.match(rb"\s*(\{\s*\"|\[\s*[{\]])", head.removeprefix(BOM_UTF8)) is not None
