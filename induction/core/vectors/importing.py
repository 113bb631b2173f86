"""From a user's file of vectors to a store."""

import codecs
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.sources import find_sources
from induction.core.corpus.spreadsheets import with_plain_cells
from induction.core.vectors.limits import check_size
from induction.core.vectors.store import (
    VectorBatch,
    VectorsResult,
    VectorStore,
    batches_of,
    write_store,
)
from induction.core.vectors.word2vec import RawBatch, Word2vecLayout, read_entries

PICKLE_MARKS = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")
FASTTEXT_MARK = (793712314).to_bytes(4, "little")
# word2vec's own trainer cuts long words inside a letter, so a few broken ones are normal.
UNREADABLE_ALWAYS_TOLERATED = 5
UNREADABLE_SHARE = 0.001


def import_vectors(
    path: Path,
    folder: Path,
    *,
    encoding: str = "utf-8",
    allow_pickle: bool = False,
    progress: Progress = SILENT,
) -> VectorsResult:
    """Store the vectors of a file in `folder`. The format is told from the content.

    gensim's own files are pickles, and opening one runs whatever code is in it. Allow them only
    where the user has said that the file is trusted.
    """
    sources = find_sources([path], progress)
    if len(sources) != 1:
        cause = _("It holds {count} files, where one file of vectors is expected.")
        raise BadFile(path.name, cause.format(count=len(sources)))
    # As UTF-8 the bytes come untouched. Only the words are text, and they are decoded later.
    with SourceOpener("utf-8") as opener, opener.open(sources[0]) as opened:
        if opened.head.startswith(PICKLE_MARKS) and allow_pickle:
            return VectorsResult(_import_pickle(path, folder, progress))
        encoding = "utf-8" if opened.had_bom else encoding
        _refuse_other_formats(opened.head, encoding, path.name)
        file = with_plain_cells(opened, ";")  # A comma may be a decimal one.
        layout = Word2vecLayout.of(file.head, path.name)
        check_size(path.name, layout.words or 0, layout.dimensions, folder)
        progress.stage(_("Reading vectors"), layout.words)
        checker = _Checker(path.name, layout, encoding, progress)
        batches = checker.checked(read_entries(file.text, layout, path.name))
        store = write_store(folder, batches, layout.dimensions)
    return VectorsResult(store, checker.warnings())


def _refuse_other_formats(head: bytes, encoding: str, name: str) -> None:
    if head.startswith(PICKLE_MARKS):
        cause = _(
            "This is a pickle, as gensim's own files are. It can run code, so it was not opened. "
            "If you trust it, add it from the command line: "
            "huwic vectors add NAME FILE --trust-pickle"
        )
    elif head.startswith(FASTTEXT_MARK):
        cause = _("This is a fastText model. Add the .vec file that comes with it.")
    elif "\n".encode(encoding) not in (b"\n", codecs.BOM_UTF8 + b"\n"):
        cause = _("Vectors cannot be read in {encoding}. Save the file as UTF-8.")
        cause = cause.format(encoding=encoding)
    elif not head.strip():
        cause = _("The file is empty.")
    else:
        return
    raise BadFile(name, cause)


def _import_pickle(path: Path, folder: Path, progress: Progress) -> VectorStore:
    from gensim.models import KeyedVectors

    progress.stage(_("Opening gensim's file"))
    try:
        loaded = KeyedVectors.load(str(path), mmap=None if path.suffix in {".gz", ".bz2"} else "r")
        vectors = getattr(loaded, "wv", loaded)  # a whole model, or only its vectors
        words, matrix = vectors.index_to_key, vectors.vectors
    except Exception as error:  # unpickling can raise anything
        cause = _("gensim cannot load it as word vectors: {error}").format(error=error)
        raise BadFile(path.name, cause) from error
    if not words:
        raise BadFile(path.name, _("It holds no vectors."))
    check_size(path.name, len(words), matrix.shape[1], folder)
    return write_store(folder, batches_of(words, matrix, progress), matrix.shape[1])


class _Checker:
    """Decodes the words of a file's entries, and checks the entries against its header."""

    def __init__(
        self, name: str, layout: Word2vecLayout, encoding: str, progress: Progress
    ) -> None:
        self._name, self._layout, self._encoding, self._progress = name, layout, encoding, progress
        self._entries = 0
        self._unreadable: list[tuple[int, bytes]] = []

    def checked(self, batches: Iterable[RawBatch]) -> Iterator[VectorBatch]:
        for raw in batches:
            if raw.words:
                self._check_finite(raw)
                yield self._decoded(raw)
                self._entries += len(raw.words)
                self._check_unreadable()
            self._progress.advance(len(raw.words))
        if self._layout.words not in (None, self._entries):
            cause = _(
                "The header declares {declared:,} words, but {found:,} follow. "
                "The file may be cut short or edited."
            )
            raise BadFile(
                self._name, cause.format(declared=self._layout.words, found=self._entries)
            )
        if not self._entries:
            raise BadFile(self._name, _("It holds no vectors."))

    def warnings(self) -> list[str]:
        if not self._unreadable:
            return []
        message = _("Words left out because they are not valid {encoding}: {count:,} ({examples}).")
        count = len(self._unreadable)
        return [message.format(encoding=self._encoding, count=count, examples=self._examples())]

    def _decoded(self, raw: RawBatch) -> VectorBatch:
        try:
            return VectorBatch(b"\n".join(raw.words).decode(self._encoding).split("\n"), raw.matrix)
        except UnicodeDecodeError:
            words = {}
            for row, word in enumerate(raw.words):
                try:
                    words[row] = word.decode(self._encoding)
                except UnicodeDecodeError:
                    self._unreadable.append((self._entries + row + 1, word))
            return VectorBatch(list(words.values()), raw.matrix[list(words)])

    def _check_unreadable(self) -> None:
        expected = self._layout.words or self._entries
        tolerated = max(min(UNREADABLE_ALWAYS_TOLERATED, expected / 2), UNREADABLE_SHARE * expected)
        if len(self._unreadable) > tolerated:
            cause = _(
                "Many words are not valid {encoding} ({examples}). "
                "Name the file's encoding, such as iso-8859-2."
            )
            raise BadFile(
                self._name, cause.format(encoding=self._encoding, examples=self._examples())
            )

    def _check_finite(self, raw: RawBatch) -> None:
        if not np.isfinite(raw.matrix).all():
            row = int(np.argmin(np.isfinite(raw.matrix).all(axis=1)))
            cause = _("The vector of {entry} holds a value that is not a finite number.")
            entry = self._entry(self._entries + row + 1, raw.words[row])
            raise BadFile(self._name, cause.format(entry=entry))

    def _examples(self) -> str:
        return "; ".join(self._entry(*entry) for entry in self._unreadable[:3])

    def _entry(self, number: int, word: bytes) -> str:
        shown = word[:60].replace(b"\0", b"").decode(self._encoding, errors="backslashreplace")
        return _("entry {number:,}, “{word}”").format(number=number, word=shown)
