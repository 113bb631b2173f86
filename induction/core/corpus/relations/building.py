"""Derives the tables of a corpus's nouns or verbs from its stored shards."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.pair_writing import summed, write_pairs
from induction.core.corpus.relations.finding import OFFSETS, analysed_shards
from induction.core.corpus.relations.view import EVERY_USAGE, MANIFEST, VERSION, RelationIndex
from induction.core.corpus.storage import save_array, save_strings


def build_relations(
    index: CorpusIndex, pos: str, folder: Path | str, progress: Progress = SILENT
) -> RelationIndex:
    """Writes the relations of "NOUN" or "VERB" into a new or empty folder, and opens them.

    Each shard's usages wait on disk, so memory grows with the vocabulary and not with the text.
    """
    if pos not in (NOUN, VERB):
        message = _("Relations are found for NOUN and VERB, not for “{pos}”.")
        raise BadInput(message.format(pos=pos), field="pos")
    folder = Path(folder)
    (folder / EVERY_USAGE).mkdir(parents=True, exist_ok=True)
    progress.stage(_("Finding collocates"), index.figures.tokens)
    with TemporaryDirectory(dir=folder) as waiting:

        def word_counts() -> Iterator[pl.DataFrame]:
            for number, shard in enumerate(analysed_shards(index, progress)):
                shard.usages(pos).write_ipc(Path(waiting, f"related-{number}"))
                shard.every_usage(pos).write_ipc(Path(waiting, f"every-{number}"))
                yield shard.word_counts(pos)

        def usages(kind: str) -> Iterator[pl.DataFrame]:
            for number in range(index.shard_count):
                progress.advance(0)  # so that it can be cancelled
                yield pl.read_ipc(Path(waiting, f"{kind}-{number}").read_bytes())

        words = summed(word_counts(), "key").filter(pl.col("tokens") > 0)
        for kind, tables in (("every", folder / EVERY_USAGE), ("related", folder)):
            figures = _write_tables(words, partial(usages, kind), tables)
            about = {"pos": pos, "tokens": index.figures.tokens, "figures": figures}
            (tables / MANIFEST).write_text(json.dumps({"version": VERSION, **about}))
    return RelationIndex(index.folder, folder)


def _write_tables(
    words: pl.DataFrame, usages: Callable[[], Iterator[pl.DataFrame]], folder: Path
) -> dict[str, int]:
    ones = (found.select("noun", count=pl.lit(1, pl.Int64)) for found in usages())
    collocates = summed(ones, "noun")
    figures = write_pairs(usages, words["key"], collocates["noun"], folder, OFFSETS)
    save_strings(folder, "adjectives", words["key"])
    save_array(folder, "adjective_freq", words["tokens"].to_numpy())
    save_array(folder, "adjective_capitals", words.select("capitalised", "inner").to_numpy())
    save_strings(folder, "nouns", collocates["noun"])
    save_array(folder, "noun_freq", collocates["count"].to_numpy())
    return figures | {"adjectives": words.height, "nouns": collocates.height}
