"""Reads the beginning of a corpus exactly as an import would, to show before a long one."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from huwic_base.errors import BadInput
from huwic_base.progress import SILENT
from induction.core.corpus.blocks import Piece, read_blocks
from induction.core.corpus.languages import Language, language_named
from induction.core.corpus.merging import no_adjectives, no_words
from induction.core.corpus.options import Options
from induction.core.corpus.shard import Shard
from induction.core.corpus.sharding import write_shard
from induction.core.corpus.sources import Source, find_sources
from induction.core.corpus.tagsets import analyse

SENTENCES = 5
_SAMPLE_BYTES = 1 << 18
_TOKENS_SHOWN = 100


@dataclass(frozen=True)
class ReadToken:
    form: str
    lemma: str
    pos: str
    tag: str
    target: bool
    """An adjective that the method counts."""


@dataclass(frozen=True)
class ReadSentence:
    text: str
    tokens: list[ReadToken]


@dataclass(frozen=True)
class Sample:
    """The beginning of one file."""

    source: str
    format: str
    tagset: str
    columns: tuple[str, ...]
    sentences: list[ReadSentence]
    warning: str


@dataclass(frozen=True)
class Preview:
    files: int
    size: int
    samples: list[Sample]


def preview(paths: Sequence[Path], options: Options) -> Preview:
    """Samples the first file and the last. Raises what importing their beginnings would."""
    sources = find_sources(paths, SILENT)
    samples: dict[str, Sample] = {}
    for order in (sources, reversed(sources)):
        found = next(filter(None, (_sample(source, options) for source in order)), None)
        if found is None:
            raise BadInput(no_words())
        samples[found.source] = found
    return Preview(len(sources), sum(source.size for source in sources), list(samples.values()))


def _sample(source: Source, options: Options) -> Sample | None:
    with closing(read_blocks([Piece(source)], options, _SAMPLE_BYTES, SILENT)) as blocks:
        block = next(blocks, None)
    if block is None:
        return None
    language, layout = language_named(options.language), block.layout
    with TemporaryDirectory() as folder:
        write_shard(block, Path(folder))
        shard = Shard(Path(folder), language.code)
        count = min(SENTENCES, len(shard.starts) - 1)
        sentences = [_sentence(shard, number, language) for number in range(count)]
        found = any(analyse(layout.tagset, tag.written).is_target(language) for tag in shard.tags)
        warning = "" if found else no_adjectives([shard])
    if not sentences:
        return None
    return Sample(source.name, layout.format, layout.tagset, layout.columns, sentences, warning)


def _sentence(shard: Shard, number: int, language: Language) -> ReadSentence:
    text, tokens = shard.sentence(number)
    if len(tokens) > _TOKENS_SHOWN:
        text = text[: tokens[_TOKENS_SHOWN].start] + "…"
    return ReadSentence(
        text,
        [
            ReadToken(form, lemma, pos, tag, analyse(shard.tagset, tag).is_target(language))
            for form, lemma, pos, tag, _start, _end in tokens[:_TOKENS_SHOWN]
        ],
    )
