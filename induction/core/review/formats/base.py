"""What a format supplies, and the file that it is given to read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from huwic_base.files.tables import TableFile
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.progress import SILENT, Progress
from induction.core.review.documents import InventoryDocument
from induction.core.review.entries import NOBODY, Attribution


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
