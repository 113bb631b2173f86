"""Tells a file's format and layout from its first lines."""

import re
from contextlib import suppress

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats.format import FileStart
from induction.core.corpus.formats.registry import READERS
from induction.core.corpus.layout import CorpusLayout
from induction.core.corpus.opening import HEAD_BYTES
from induction.core.corpus.options import FORMATS, ReadingOptions

_SAMPLE_LINES = 150
_CONFIRMING_LINES = 12
_COMMENTS = re.compile(rb"(?:\s*#(?: |global|newdoc|newpar).*)*\s*")


def recognise(
    head: bytes, name: str, options: ReadingOptions, previous: CorpusLayout | None
) -> CorpusLayout | None:
    """A file's layout, from its first bytes; None if it has only comments. The tagset may be "".

    Most files are laid out as the `previous` one was, which a few lines confirm.
    """
    if (place := head.find(b"\0")) >= 0:
        raise BadFile(name, nul_byte_message(), line=head.count(b"\n", 0, place) + 1)
    start = _COMMENTS.match(head).end()  # type: ignore[union-attr]
    if start == len(head) < HEAD_BYTES:
        return None
    with suppress(BadFile):
        few_lines = FileStart(name, options, head, start, _CONFIRMING_LINES)
        if previous and _layout(few_lines) == previous:
            return previous
    return _layout(FileStart(name, options, head, start, _SAMPLE_LINES))


def _layout(file: FileStart) -> CorpusLayout:
    fitting = (format_ for format_ in READERS.values() if format_.fits(file))
    format_ = READERS[file.options.format] if file.options.format else next(fitting, None)
    if format_ is None:
        cause = _(
            "its format was not recognised. The formats are: {formats}. "
            "Columns are separated by tabs, and plain text needs a tagger."
        )
        raise BadFile(file.name, cause.format(formats=", ".join(FORMATS.values())))
    return format_.layout(file)


def nul_byte_message() -> str:
    """What to tell a user whose file has a NUL byte."""
    return _("there is a NUL byte. The file is damaged, in UTF-16, or not text.")
