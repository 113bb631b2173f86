"""What a format supplies, and the file that it is given to read."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from huwic_base.files.tables import TableFile
from huwic_base.files.text import DEFAULT_LANGUAGE, MAX_BYTES
from huwic_base.progress import SILENT, Progress
from induction.core.review.documents import InventoryDocument
from induction.core.review.entries import NOBODY, Attribution

_CHUNK_BYTES = 2**20


@dataclass(frozen=True)
class InventoryFile:
    """The bytes of a file to import, and its name for messages."""

    data: bytes
    name: str
    importer: Attribution = NOBODY
    """Signs the decisions that were changed in the file."""
    progress: Progress = SILENT
    """Is told what a reader leaves out."""
    language: str = DEFAULT_LANGUAGE
    """Tells the code page of a file that is not in Unicode."""

    @cached_property
    def table(self) -> TableFile:
        """The file as a table or workbook. Its `text` is the decoded file."""
        return TableFile(self.data, self.name, self.language)

    @cached_property
    def utf8(self) -> memoryview:
        """Its text in UTF-8. A file that was saved so is not copied, and so may be very large."""
        if not _is_utf8(self.data):
            return memoryview(self.table.text.encode())
        has_bom = self.data.startswith(codecs.BOM_UTF8)
        return memoryview(self.data)[len(codecs.BOM_UTF8) if has_bom else 0 :]


@dataclass(frozen=True)
class InventoryFormat:
    """One kind of inventory file. The export page translates `title` and `description`."""

    suffix: str
    """Also its name in `--format` and `?as=`."""
    media_type: str
    title: str
    description: str
    recognises: Callable[[InventoryFile], bool]
    read: Callable[[InventoryFile], InventoryDocument]
    write: Callable[[InventoryDocument], bytes]
    has_appraisals: bool = False
    has_histories: bool = False
    is_binary: bool = False
    max_bytes: int = MAX_BYTES
    """No larger file is read, and so none is written."""


def _is_utf8(data: bytes) -> bool:
    chunks = (data[at : at + _CHUNK_BYTES] for at in range(0, len(data), _CHUNK_BYTES))
    try:
        return not any("\0" in text for text in codecs.iterdecode(chunks, "utf-8"))
    except UnicodeDecodeError:
        return False
