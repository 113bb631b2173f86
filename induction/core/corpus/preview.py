"""Reads the beginning of a corpus exactly as an import would, to show before a long one."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from huwic_base.errors import BadInput
from huwic_base.progress import SILENT
from induction.core.corpus.blocks import Block, FilePiece, read_blocks
from induction.core.corpus.languages import Language, language_named
from induction.core.corpus.merging import no_adjectives_message, no_words_message
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.plain_text.parts import batches, no_text_message, read_text, tagged_block
from induction.core.corpus.plain_text.tagger import Tagger
from induction.core.corpus.shard import Shard
from induction.core.corpus.sharding import write_shard
from induction.core.corpus.sources import Source, find_sources, listed
from induction.core.corpus.tagsets import analyse

SENTENCES = 5
_SAMPLE_BYTES = 1 << 18
_SAMPLE_CHARACTERS = 3000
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
    """How one file is read, with its first sentences."""

    source: str
    format: str
    tagset: str
    columns: tuple[str, ...]
    sentences: list[PreviewSentence]
    warning: str


@dataclass(frozen=True)
class CorpusPreview:
    """The number of files, their size in bytes, and previews of one or two."""

    files: int
    size: int
    samples: list[FilePreview]
    tagger: str
    """Its name and version, if the files are plain text."""


def preview(paths: Sequence[Path], options: ReadingOptions) -> CorpusPreview:
    """Reads the beginnings of the first file and of the last that is quick to reach.

    Raises what an import would.
    """
    sources = find_sources(paths, SILENT)
    tagger = Tagger(options.tagger, options.language) if options.tagger else None
    samples: dict[str, FilePreview] = {}
    # Reaching the last file of a compressed tar archive would decompress all of it again.
    from_the_end = [source for source in reversed(sources) if not source.sequential]
    for order in (sources, from_the_end):
        if found := _first_sample(order, options, tagger):
            samples[found.source] = found
    if not samples:
        raise BadInput((no_text_message if tagger else no_words_message)(listed(paths)))
    size = sum(source.size for source in sources)
    return CorpusPreview(len(sources), size, list(samples.values()), tagger.title if tagger else "")


def _first_sample(
    sources: Iterable[Source], options: ReadingOptions, tagger: Tagger | None
) -> FilePreview | None:
    with SourceOpener(options.encoding) as opener:
        for source in sources:
            block = _first_block(source, opener, options, tagger)
            if block and (sample := _sample(source, block)):
                return sample
    return None


def _first_block(
    source: Source, opener: SourceOpener, options: ReadingOptions, tagger: Tagger | None
) -> Block | None:
    if tagger:
        with closing(read_text(source, opener, SILENT)) as passages:
            first = next(batches(passages, _SAMPLE_CHARACTERS), None)
        return tagged_block(first, tagger, options, SILENT) if first else None
    with closing(
        read_blocks([FilePiece(source)], opener, options, _SAMPLE_BYTES, SILENT)
    ) as blocks:
        return next(blocks, None)


def _sample(source: Source, block: Block) -> FilePreview | None:
    language, layout = language_named(block.options.language), block.layout
    with TemporaryDirectory() as folder:
        write_shard(block, Path(folder))
        shard = Shard(Path(folder), language.code)
        count = min(SENTENCES, len(shard.starts) - 1)
        sentences = [_sentence(shard, number, language) for number in range(count)]
        found = any(analyse(layout.tagset, tag.written).is_target(language) for tag in shard.tags)
        warning = "" if found else no_adjectives_message([shard], source.name)
    if not sentences:
        return None
    return FilePreview(
        source.name, layout.format, layout.tagset, layout.columns, sentences, warning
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
