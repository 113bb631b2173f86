"""Derives the tables of a corpus's nouns or verbs from its stored shards."""

import json
from collections.abc import Iterator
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
from induction.core.corpus.relations.view import MANIFEST, VERSION, RelationIndex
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
    folder.mkdir(parents=True, exist_ok=True)
    progress.stage(_("Finding collocates"), index.figures.tokens)
    with TemporaryDirectory(dir=folder) as waiting:
        files = [Path(waiting, f"{number}.arrow") for number in range(index.shard_count)]

        def word_counts() -> Iterator[pl.DataFrame]:
            for file, shard in zip(files, analysed_shards(index, progress), strict=True):
                shard.usages(pos).write_ipc(file)
                yield shard.word_counts(pos)

        def usages() -> Iterator[pl.DataFrame]:
            for file in files:
                progress.advance(0)  # so that it can be cancelled
                yield pl.read_ipc(file.read_bytes())

        words = summed(word_counts(), "key").filter(pl.col("tokens") > 0)
        ones = (found.select("noun", count=pl.lit(1, pl.Int64)) for found in usages())
        collocates = summed(ones, "noun")
        figures = write_pairs(usages, words["key"], collocates["noun"], folder, OFFSETS)

    save_strings(folder, "adjectives", words["key"])
    save_array(folder, "adjective_freq", words["tokens"].to_numpy())
    save_array(folder, "adjective_capitals", words.select("capitalised", "inner").to_numpy())
    save_strings(folder, "nouns", collocates["noun"])
    save_array(folder, "noun_freq", collocates["count"].to_numpy())
    figures |= {"adjectives": words.height, "nouns": collocates.height}
    manifest = {"version": VERSION, "pos": pos, "tokens": index.figures.tokens, "figures": figures}
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return RelationIndex(index.folder, folder)
