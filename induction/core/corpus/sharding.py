"""Writes a block of text as a shard, with the tallies that merging will add up."""

from pathlib import Path

import msgspec
import numpy as np
import polars as pl

from huwic_base.i18n import gettext as _
from induction.core.corpus.blocks import Block
from induction.core.corpus.frames import Rows
from induction.core.corpus.languages import language_named
from induction.core.corpus.layout import BadRow, TokenBatch
from induction.core.corpus.lemmas import analysed
from induction.core.corpus.shard import SUMMARY, ShardSummary, ShardTag
from induction.core.corpus.storage import save_array, save_strings
from induction.core.corpus.tallies import Tallies

MAX_SENTENCE_TOKENS = 100_000


def write_shard(block: Block, folder: Path) -> None:
    """Parses a block and writes it into `folder`. Raises `BadFile` for a faulty line."""
    language = language_named(block.options.language)
    try:
        batch = block.parse().without_spaces()
        words, tags = analysed(batch, block.layout.tagset, language)
        starts = _sentence_starts(batch)
    except BadRow as bad:
        raise block.file_error(bad) from None

    folder.mkdir(parents=True, exist_ok=True)
    save_array(folder, "tokens", batch.word_ids << 1 | batch.joined)
    save_array(folder, "sentences", starts.astype(np.uint32))
    cells = ["form", "lemma", "tag_id", *(["fused"] if "fused" in words.columns else [])]
    lines = words.select(pl.concat_str(cells, separator="\t", ignore_nulls=True))
    save_strings(folder, "words", lines.to_series())
    layout, listed = block.layout, list(map(ShardTag, tags["pos"], tags["tag"]))
    summary = ShardSummary(layout.format, layout.tagset, layout.exact_spacing, listed)
    if parse := batch.dependencies:
        save_array(folder, "heads", parse.heads)
        save_array(folder, "labels", parse.label_ids.astype(np.min_scalar_type(len(parse.labels))))
        summary.labels = parse.labels
    (folder / SUMMARY).write_bytes(msgspec.json.encode(summary))

    Tallies(batch, words, starts).save(folder, block, language)


def _sentence_starts(batch: TokenBatch) -> Rows:
    """The first token of each sentence, and last the number of tokens."""
    documents = np.array([row for row, _name in batch.documents], np.intp)
    marks = np.concatenate([batch.breaks, batch.paragraphs, documents])
    is_start = np.zeros(len(batch.rows) + 1, bool)
    is_start[np.searchsorted(batch.rows, marks)] = True
    is_start[[0, -1]] = True
    starts = np.flatnonzero(is_start)
    if (too_long := np.diff(starts) > MAX_SENTENCE_TOKENS).any():
        cause = _("a sentence of more than {limit:,} tokens begins here. Are its ends marked?")
        raise BadRow(batch.rows[starts[too_long.argmax()]], cause.format(limit=MAX_SENTENCE_TOKENS))
    return starts
