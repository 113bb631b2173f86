"""Joins shards into an index. Memory grows with the vocabulary, not with the text."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.frames import Rows
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.pair_writing import summed, write_pairs
from induction.core.corpus.shard import Shard
from induction.core.corpus.storage import (
    MANIFEST,
    VERSION,
    create_array,
    save_array,
    save_strings,
)
from induction.core.corpus.tallies import read_tally


def merge_parts(
    part_folders: Sequence[Path],
    folder: Path,
    *,
    language: str,
    files: str,
    progress: Progress = SILENT,
) -> CorpusIndex:
    """Writes the index of all parts, in the plan's order, into a new or empty folder.

    The parts stay as they are, so it can be rerun. The index's shards are hard links to theirs,
    so the folders must be on one file system. `files` names what was added, for messages.
    """
    shards = [shard for part in part_folders for shard in sorted(part.iterdir())]
    sizes, layouts = [(0, 0)], set()
    for number, path in enumerate(shards):
        shard = Shard(path, language)
        sizes.append((int(shard.starts[-1]), len(shard.starts) - 1))
        layouts.add((shard.format, shard.tagset))
        _link_shard(path, folder / "shards" / str(number))
    first_tokens, first_sentences = np.cumsum(sizes, axis=0).T
    if not first_tokens[-1]:
        raise BadInput(no_words_message(files))

    lemmas = summed(
        (read_tally(path, "lemmas") for path in _cancellable(shards, progress)), "key", "pos"
    )
    adjectives = lemmas.filter(pl.col("targets") > 0)
    if adjectives.is_empty():
        first_shards = (Shard(path, language) for path in shards[:10])
        raise BadInput(no_adjectives_message(first_shards, files), field="tagset")
    nouns = lemmas.filter(pos="NOUN")
    save_strings(folder, "adjectives", adjectives["key"])
    save_array(folder, "adjective_freq", adjectives["targets"].to_numpy())
    save_array(folder, "adjective_capitals", adjectives.select("capitalised", "inner").to_numpy())
    save_strings(folder, "nouns", nouns["key"])
    save_array(folder, "noun_freq", nouns["tokens"].to_numpy())
    names = lemmas.filter(pos="PROPN")
    save_strings(folder, "names", names["key"])
    save_array(folder, "name_freq", names["tokens"].to_numpy())
    lemmas.select("pos", lemma="key", count="tokens").write_parquet(folder / "lemmas.parquet")

    def usages() -> Iterator[pl.DataFrame]:
        for shard, first in zip(_cancellable(shards, progress), first_tokens, strict=False):
            yield read_tally(shard, "usages").with_columns(pl.col("token") + int(first))

    figures = {
        "tokens": int(first_tokens[-1]),
        "sentences": int(first_sentences[-1]),
        "documents": _write_documents(shards, first_sentences, folder),
        "adjectives": adjectives.height,
        "nouns": nouns.height,
        **write_pairs(usages(), adjectives["key"], nouns["key"], folder, progress),
    }
    _write_paragraphs(shards, first_sentences, folder)
    manifest = {
        "version": VERSION,
        "language": language,
        "figures": figures,
        "formats": sorted({format_ for format_, _tagset in layouts}),
        "tagsets": sorted({tagset for _format, tagset in layouts}),
        "first_tokens": first_tokens.tolist(),
        "first_sentences": first_sentences.tolist(),
    }
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return CorpusIndex(folder)


def no_words_message(files: str) -> str:
    """What to tell a user whose files have no tagged words."""
    return _("There are no tagged words in {files}.").format(files=files)


def no_adjectives_message(shards: Iterable[Shard], files: str) -> str:
    """What to tell a user whose files have no adjective: it lists the shards' commonest tags."""
    tags: Counter[str] = Counter()
    for shard in shards:
        tag_ids = shard.words()["tag"].to_numpy()[shard.word_numbers()]
        for tag, count in zip(shard.tags, np.bincount(tag_ids), strict=False):
            tags[tag.written] += count
    message = _(
        "No adjective was found in its base form in {files}. The commonest tags are: {tags}. "
        "Check the tagset, the columns and the language."
    )
    commonest = ", ".join(tag[:80] or "_" for tag, _count in tags.most_common(20))
    return message.format(files=files, tags=commonest)


def _link_shard(shard: Path, target: Path) -> None:
    target.mkdir(parents=True)
    for file in filter(Path.is_file, shard.iterdir()):
        os.link(file, target / file.name)


def _cancellable(shards: Sequence[Path], progress: Progress) -> Iterator[Path]:
    for shard in shards:
        progress.advance(0)  # so that it can be cancelled
        yield shard


def _write_documents(shards: Sequence[Path], first_sentences: Rows, folder: Path) -> int:
    marks = pl.concat(
        read_tally(shard, "documents").with_columns(pl.col("sentence") + int(first))
        for shard, first in zip(shards, first_sentences, strict=False)
    )
    # Where several documents start at one sentence, all but the last are empty.
    documents = marks.filter(pl.col("sentence") < int(first_sentences[-1])).unique(
        "sentence", keep="last", maintain_order=True
    )
    name = pl.col("name")
    while documents["name"].is_duplicated().any():
        copy = name.cum_count().over("name")
        numbered = pl.when(copy > 1).then(pl.format("{} ({})", name, copy)).otherwise(name)
        documents = documents.with_columns(name=numbered)
    save_strings(folder, "documents", documents["name"])
    save_strings(folder, "sources", documents["source"])
    save_array(folder, "document_order", documents["name"].arg_sort().to_numpy())
    save_array(folder, "document_starts", np.append(documents["sentence"], first_sentences[-1]))
    return documents.height


def _write_paragraphs(shards: Sequence[Path], first_sentences: Rows, folder: Path) -> None:
    opens = create_array(folder, "opens_paragraph", int(first_sentences[-1]) + 1, bool)
    for shard, first in zip(shards, first_sentences, strict=False):
        opens[read_tally(shard, "paragraphs")["sentence"].to_numpy() + first] = True
    opens.flush()
