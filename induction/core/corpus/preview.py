"""Reads the beginning of a corpus as an import would, quickly enough for a request.

Plain text is shown untagged, since a tagger takes seconds to load and gigabytes to hold.
"""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from huwic_base.errors import BadFile, BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT
from induction.core.corpus.blocks import FilePiece, read_blocks
from induction.core.corpus.languages import Language, language_named
from induction.core.corpus.merging import no_adjectives_message, no_words_message
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.plain_text.parts import no_text_message, read_text
from induction.core.corpus.shard import Shard
from induction.core.corpus.sharding import write_shard
from induction.core.corpus.sources import Source, find_files, listed, listing_of
from induction.core.corpus.tagsets.registry import analyse

_SENTENCES = 5
_PARAGRAPHS = 5
_ARCHIVE_BYTES = 4 << 20
_SAMPLE_BYTES = 1 << 18
_CHARACTERS_SHOWN = 600
_TOKENS_SHOWN = 100


@dataclass(frozen=True)
class PreviewToken:
    """A token as it was read."""

    form: str
    lemma: str
    pos: str
    tag: str
    target: bool
    """An adjective that the method counts."""


@dataclass(frozen=True)
class PreviewSentence:
    """A sentence as it was read."""

    text: str
    tokens: list[PreviewToken]


@dataclass(frozen=True)
class FilePreview:
    """How one file is read: its first sentences or, for plain text, its first paragraphs."""

    source: str
    format: str = ""
    tagset: str = ""
    columns: tuple[str, ...] = ()
    sentences: list[PreviewSentence] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    warning: str = ""


@dataclass(frozen=True)
class CorpusPreview:
    """The number of files, their size in bytes, and previews of one or two.

    A tar archive counts as one file, since listing its members means reading all of it.
    """

    files: int
    size: int
    samples: list[FilePreview]


def preview(paths: Sequence[Path], options: ReadingOptions) -> CorpusPreview:
    """Reads the beginnings of the first file and the last. Raises what an import would there."""
    files = find_files(paths, SILENT)
    with SourceOpener(options.encoding) as opener:
        ends = [_first_sample(order, opener, options) for order in (files, reversed(files))]
    samples = {sample.source: sample for sample in ends if sample}
    if not samples:
        raise BadInput((no_text_message if options.tagger else no_words_message)(listed(paths)))
    return CorpusPreview(len(files), sum(file.size for file in files), list(samples.values()))


def _first_sample(
    files: Iterable[Source], opener: SourceOpener, options: ReadingOptions
) -> FilePreview | None:
    read = _plain_sample if options.tagger else _tagged_sample
    for file in files:
        sources, complete = listing_of(file, SILENT, _ARCHIVE_BYTES)
        # A raw X.txt is left out of the import if an X.conllu comes later in the archive.
        doubts = []
        for source in sources:
            try:
                if sample := read(source, opener, options):
                    return sample
            except BadFile as fault:
                if complete or not source.name.endswith(".txt"):
                    raise
                doubts.append(str(fault))
        if not complete:
            unseen = _("This archive begins with no corpus text. The import will read all of it.")
            return FilePreview(file.name, warning=doubts[0] if doubts else unseen)
    return None


def _plain_sample(
    source: Source, opener: SourceOpener, options: ReadingOptions
) -> FilePreview | None:
    with closing(read_text(source, opener, options.language, SILENT)) as passages:
        texts = [each.passage.text for each in islice(passages, _PARAGRAPHS)]
    shown = [shorten(text, _CHARACTERS_SHOWN, placeholder=" …") for text in texts]
    return FilePreview(source.name, "text", paragraphs=shown) if shown else None


def _tagged_sample(
    source: Source, opener: SourceOpener, options: ReadingOptions
) -> FilePreview | None:
    blocks = read_blocks([FilePiece(source)], opener, options, _SAMPLE_BYTES, SILENT)
    with closing(blocks):
        if not (block := next(blocks, None)):
            return None
    language, layout = language_named(options.language), block.layout
    with TemporaryDirectory() as folder:
        write_shard(block, Path(folder))
        shard = Shard(Path(folder), language.code)
        count = min(_SENTENCES, len(shard.starts) - 1)
        sentences = [_sentence(shard, number, language) for number in range(count)]
        found = any(analyse(layout.tagset, tag.written).is_target(language) for tag in shard.tags)
        warning = "" if found else no_adjectives_message([shard], source.name)
    if not sentences:
        return None
    return FilePreview(
        source.name, layout.format, layout.tagset, layout.columns, sentences, warning=warning
    )


def _sentence(shard: Shard, number: int, language: Language) -> PreviewSentence:
    text, tokens = shard.sentence(number)
    if len(tokens) > _TOKENS_SHOWN:
        text = text[: tokens[_TOKENS_SHOWN].start] + "…"
    return PreviewSentence(
        text,
        [
            PreviewToken(form, lemma, pos, tag, analyse(shard.tagset, tag).is_target(language))
            for form, lemma, pos, tag, _start, _end in tokens[:_TOKENS_SHOWN]
        ],
    )
