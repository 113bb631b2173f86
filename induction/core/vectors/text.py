"""Plain text as sentences of word forms."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.vectors.files import open_bytes

BLOCK_CHARACTERS = 1 << 20

_TOKEN = re.compile(r"\w\S*(?<=\w)|\S")
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def tokens_of(line: str) -> list[str]:
    """Words, and the punctuation around them as tokens of its own.

    >>> tokens_of("„szép ház”, 50 km/h.")
    ['„', 'szép', 'ház', '”', ',', '50', 'km/h', '.']
    """
    return _TOKEN.findall(line)


def sentences_of_text(paths: Iterable[Path], encoding: str = "utf-8") -> Iterator[list[str]]:
    """Each line of the files as its tokens, in lower case."""
    for path in paths:
        with open_bytes(path) as stream:
            text = io.TextIOWrapper(stream, encoding=encoding, errors="surrogateescape")
            line = 1
            # Reading by blocks keeps memory flat even for a file that is one endless line.
            while block := text.read(BLOCK_CHARACTERS) + text.readline(BLOCK_CHARACTERS):
                if bad := _UNDECODED.search(block):
                    cause = _("This is not {encoding} text. Name the file's encoding.")
                    line += block.count("\n", 0, bad.start())
                    raise BadFile(path.name, cause.format(encoding=encoding), line=line)
                lines = block.removeprefix("\ufeff").split("\n")
                line += len(lines) - 1
                yield from map(tokens_of, map(word_key, lines))
