"""Plain text as sentences of word forms."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.sources import find_sources

BLOCK_CHARACTERS = 1 << 20

_TOKEN = re.compile(r"\w\S*(?<=\w)|\S")
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def tokens_of(line: str) -> list[str]:
    """Words, and the punctuation around them as tokens of its own.

    >>> tokens_of("„szép ház”, 50 km/h.")
    ['„', 'szép', 'ház', '”', ',', '50', 'km/h', '.']
    """
    return _TOKEN.findall(line)


def sentences_of_text(
    paths: Sequence[Path], encoding: str = "utf-8", progress: Progress = SILENT
) -> Iterator[list[str]]:
    """Each line of the files, folders and archives as its tokens, in lower case."""
    with SourceOpener(encoding) as opener:
        for source in find_sources(paths, progress):
            with opener.open(source) as opened:
                yield from map(tokens_of, map(word_key, _lines(opened.text, source.name)))


def _lines(utf8: IO[bytes], name: str) -> Iterator[str]:
    text = io.TextIOWrapper(utf8, encoding="utf-8", errors="surrogateescape")
    line = 1
    # Reading by blocks keeps memory flat even for a file that is one endless line.
    while block := text.read(BLOCK_CHARACTERS) + text.readline(BLOCK_CHARACTERS):
        if bad := _UNDECODED.search(block):
            cause = _("This is not UTF-8 text. Name the file's encoding, such as iso-8859-2.")
            raise BadFile(name, cause, line=line + block.count("\n", 0, bad.start()))
        line += block.count("\n")
        yield from block.split("\n")
