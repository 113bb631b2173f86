"""What a format supplies, and the sample of a file that it judges by."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from huwic_base.progress import Progress
from induction.core.corpus.layout import CorpusLayout, TokenBatch
from induction.core.corpus.opening import OpenedFile
from induction.core.corpus.options import ReadingOptions

_NUMBER = re.compile(r"\d+([-.]\w+)?")
_STRUCTURE_TAG = re.compile(r"\s*<[^\t]+>\s*")


@dataclass(frozen=True)
class FileStart:
    """The beginning of a file, with what the user said of it."""

    name: str
    options: ReadingOptions
    head: bytes
    start: int
    """Where the opening comments end."""
    size: int
    """How many lines after them are looked at."""

    @cached_property
    def comments(self) -> str:
        """The comments that the file opens with."""
        return self.head[: self.start].decode(errors="replace")

    @cached_property
    def lines(self) -> list[str]:
        """The first lines after the comments."""
        lines = self.head[self.start :].split(b"\n", self.size)[: self.size]
        return [line.decode(errors="replace") for line in lines]

    @cached_property
    def rows(self) -> list[list[str]]:
        """The lines that have cells. A spreadsheet pads comments and structure tags with tabs."""
        return [line.rstrip("\r").split("\t") for line in self.lines if "\t" in line.rstrip("\r\t")]

    @cached_property
    def width(self) -> int:
        """The commonest number of cells in a row."""
        return Counter(map(len, self.rows)).most_common(1)[0][0] if self.rows else 0

    @cached_property
    def numbered(self) -> bool:
        """Whether the first column holds the words' numbers."""
        if self.options.columns:
            return self.options.columns.startswith("id,")
        return 2 * sum(bool(_NUMBER.fullmatch(row[0])) for row in self.rows) > len(self.rows)

    @property
    def has_structure_tags(self) -> bool:
        """Whether there are lines such as <s>."""
        return any(map(_STRUCTURE_TAG.fullmatch, self.lines))

    def column(self, place: int) -> list[str]:
        """A cell of each row, or "" where the row is too short."""
        return [row[place].strip() if place < len(row) else "" for row in self.rows]


@dataclass(frozen=True)
class Format:
    """How one kind of corpus file is recognised, cut into blocks and parsed."""

    fits: Callable[[FileStart], bool]
    layout: Callable[[FileStart], CorpusLayout]
    parse: Callable[[bytes, CorpusLayout], TokenBatch]
    """The tokens of a block. Raises `BadRow` for a faulty row."""
    ends_sentence: Callable[[bytes, bytes, CorpusLayout], bool]
    """Whether a block may end after the second of two rows."""
    separator: bytes = b"\n\n"
    """Two rows that end a file's last sentence, whether or not the file did."""
    as_rows: Callable[
        [CorpusLayout, OpenedFile, str, Progress], tuple[CorpusLayout, OpenedFile]
    ] = lambda layout, file, _name, _progress: (layout, file)
    """Turns a named file into the rows that `parse` takes, and completes its layout."""
    line_end: bytes = b""
    """What marks the file's own line ends in those rows, if they are not its lines."""
