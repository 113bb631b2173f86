"""Derives the tables of a corpus's nouns or verbs from its stored shards."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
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
from induction.core.corpus.relations.finding import OFFSETS, AnalysedShard, in_each_shard
from induction.core.corpus.relations.view import (
    EVERY_USAGE,
    MANIFEST,
    VERB_COUNTS,
    VERSION,
    RelationIndex,
)
from induction.core.corpus.storage import save_array, save_strings


def build_relations(
    index: CorpusIndex, pos: str, folder: Path | str, progress: Progress = SILENT
) -> RelationIndex:
    """Writes the relations of "NOUN" or "VERB" into a new or empty folder, and opens them."""
    write_relations(index, {pos: Path(folder)}, progress)
    return RelationIndex(index.folder, folder)


def write_relations(
    index: CorpusIndex, folders: Mapping[str, Path], progress: Progress = SILENT
) -> None:
    """Writes the relations of each part of speech into its folder, from one reading of the text.

    Each shard's tables wait on disk, so memory grows with the vocabulary and not with the text.
    """
    for pos, folder in folders.items():
        if pos not in (NOUN, VERB):
            message = _("Relations are found for NOUN and VERB, not for “{pos}”.")
            raise BadInput(message.format(pos=pos), field="pos")
        (folder / EVERY_USAGE).mkdir(parents=True, exist_ok=True)
    progress.stage(_("Finding collocates"), index.figures.tokens)
    with TemporaryDirectory(dir=next(iter(folders.values()))) as waiting:
        find = partial(_shard_tables, parts_of_speech=folders)
        for number, tables in enumerate(in_each_shard(index, find, progress)):
            for (pos, kind), table in tables.items():
                table.write_ipc(Path(waiting, f"{pos}-{kind}-{number}"))

        def read(pos: str, kind: str) -> Iterator[pl.DataFrame]:
            for number in range(index.shard_count):
                progress.advance(0)  # so that it can be cancelled
                yield pl.read_ipc(Path(waiting, f"{pos}-{kind}-{number}").read_bytes())

        def write(pos: str) -> None:
            if pos == VERB:
                summed(read(pos, "counts"), "lemma").write_parquet(folders[pos] / VERB_COUNTS)
            words = summed(read(pos, "words"), "key").filter(pl.col("tokens") > 0)
            for kind, folder in (("every", folders[pos] / EVERY_USAGE), ("related", folders[pos])):
                collocates = summed(read(pos, f"{kind}-collocates"), "noun")
                figures = _write_tables(words, collocates, read(pos, kind), folder, progress)
                about = {"pos": pos, "tokens": index.figures.tokens, "figures": figures}
                (folder / MANIFEST).write_text(json.dumps({"version": VERSION, **about}))

        with ThreadPoolExecutor() as pool:
            list(pool.map(write, folders))


def _shard_tables(
    shard: AnalysedShard, parts_of_speech: Collection[str]
) -> dict[tuple[str, str], pl.DataFrame]:
    """By part of speech and kind: `related` has usages with a collocate, `every` all tokens."""
    tables = {}
    for pos, related in shard.usages(parts_of_speech).items():
        for kind, usages in (("related", related), ("every", shard.every_usage(pos))):
            tables[pos, kind] = usages
            tables[pos, f"{kind}-collocates"] = (
                usages["noun"].value_counts().cast({"count": pl.Int64})
            )
        tables[pos, "words"] = shard.word_counts(pos)
    if VERB in parts_of_speech:
        tables[VERB, "counts"] = shard.verb_counts()
    return tables


def _write_tables(
    words: pl.DataFrame,
    collocates: pl.DataFrame,
    usages: Iterable[pl.DataFrame],
    folder: Path,
    progress: Progress,
) -> dict[str, int]:
    figures = write_pairs(usages, words["key"], collocates["noun"], folder, progress, OFFSETS)
    save_strings(folder, "adjectives", words["key"])
    save_array(folder, "adjective_freq", words["tokens"].to_numpy())
    save_array(folder, "adjective_capitals", words.select("capitalised", "inner").to_numpy())
    save_strings(folder, "nouns", collocates["noun"])
    save_array(folder, "noun_freq", collocates["count"].to_numpy())
    return figures | {"adjectives": words.height, "nouns": collocates.height}
