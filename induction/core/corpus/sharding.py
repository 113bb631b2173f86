"""Writes a block of text as a shard, with the tallies that merging will add up."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.blocks import Block
from induction.core.corpus.compression import without_compression
from induction.core.corpus.frames import Rows, distinct_rows, rewritten, where, word_keys
from induction.core.corpus.languages import Language, language_named
from induction.core.corpus.layout import NO_VALUE, BadRow, CorpusLayout, TokenBatch
from induction.core.corpus.shard import SUMMARY, ShardSummary, ShardTag
from induction.core.corpus.storage import save_array, save_strings
from induction.core.corpus.tagsets import analyse

MAX_SENTENCE_TOKENS = 100_000
TALLIES = "tallies"
_PARTICIPLE_ENDING = "(?i)([óő]|[^aeóő]t)$"
"""The form is checked too, since taggers call some inflected participles bare."""
_MAX_SLIPS = 0.01
"""Text in which no larger share of participles has a verb's lemma is taken at its word."""


def write_shard(block: Block, folder: Path) -> None:
    """Parses a block and writes it into `folder`. Raises `BadFile` for a faulty line."""
    language = language_named(block.options.language)
    try:
        batch = block.parse().without_spaces()
        words, tags = _analysed(batch, block.layout, language)
        starts = _sentence_starts(batch)
    except BadRow as bad:
        raise block.file_error(bad) from None

    (folder / TALLIES).mkdir(parents=True)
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

    tally = _Tally(batch, words, starts)
    tally.lemmas().write_ipc(folder / TALLIES / "lemmas.arrow")
    tally.usages(language).write_ipc(folder / TALLIES / "occurrences.arrow")
    tally.documents(block).write_ipc(folder / TALLIES / "documents.arrow")
    save_array(folder / TALLIES, "paragraphs", tally.sentences_at(batch.paragraphs))


def _analysed(
    batch: TokenBatch, layout: CorpusLayout, language: Language
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The words with their parts of speech and lemma keys, and the distinct tags."""
    words = batch.words.with_columns(pl.col("tag").fill_null("").str.strip_chars())
    rows = []
    for tag in words["tag"].unique(maintain_order=True):
        try:
            analysis = analyse(layout.tagset, tag)
        except BadInput as error:
            is_bad = where(words, pl.col("tag") == tag)[batch.word_ids]
            raise BadRow(batch.rows[is_bad.argmax()], str(error)) from None
        target = analysis.is_target(language)
        rows.append((tag, analysis.pos, target, analysis.derived, analysis.participle))
    flags = dict.fromkeys(("target", "derived", "participle"), pl.Boolean)
    schema = {"tag": pl.String, "pos": pl.String, **flags}
    tags = pl.DataFrame(rows, pl.Schema(schema), orient="row").with_row_index("tag_id")
    words = words.join(tags, on="tag", how="left", maintain_order="left")

    form, lemma = pl.col("form"), pl.col("lemma")
    if layout.tagset == "humor":
        # Humor lists alternative lemmas, and joins the words of a name with underscores.
        words = rewritten(words, "lemma", "|", lemma.str.replace(r"\|.+", ""))
        words = rewritten(words, "form", "_", _with_spaces(form))
        words = rewritten(words, "lemma", "_", _with_spaces(lemma))
    words = rewritten(words, "lemma", "<", lemma.str.strip_suffix("<incorrect_word>"))
    words = words.with_columns(lemma.str.strip_chars())
    missing = lemma.is_null() | lemma.is_in(NO_VALUE)
    # A target has no ending, so its form is its lemma.
    lemma = pl.when(missing | (pl.col("derived") & pl.col("target"))).then(form).otherwise(lemma)
    words = _with_participles(words.with_columns(lemma=lemma))
    return words.with_columns(key=word_keys(words["lemma"])), tags


def _with_participles(words: pl.DataFrame) -> pl.DataFrame:
    """Makes a bare participle its own lemma, in text that lemmatises participles to verbs."""
    rows = (words["participle"] & words["target"]).arg_true()
    forms, lemmas = (words[column].gather(rows) for column in ("form", "lemma"))
    of_verb = forms.str.contains(_PARTICIPLE_ENDING) & (word_keys(forms) != word_keys(lemmas))
    if of_verb.sum() <= _MAX_SLIPS * len(rows):
        return words
    return words.with_columns(words["lemma"].scatter(rows.filter(of_verb), forms.filter(of_verb)))


def _with_spaces(word: pl.Expr) -> pl.Expr:
    spaced = word.str.replace_all("_", " ", literal=True)
    is_edged = word.str.starts_with("_") | word.str.ends_with("_")
    return pl.when(is_edged).then(word).otherwise(spaced).name.keep()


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


@dataclass(frozen=True)
class _Tally:
    batch: TokenBatch
    words: pl.DataFrame
    starts: Rows

    def _tokens_where(self, condition: pl.Expr) -> NDArray[np.bool_]:
        return where(self.words, condition).take(self.batch.word_ids)

    def _first_words(self) -> Rows:
        """The token that opens each sentence, not counting dashes and quotation marks."""
        words = np.flatnonzero(self._tokens_where(pl.col("form").str.contains(r"\w")))
        places = np.searchsorted(words, self.starts[:-1])
        firsts = words[places[places < len(words)]]
        return firsts[np.diff(firsts, prepend=-1) > 0]  # a sentence of no words repeats the next

    def lemmas(self) -> pl.DataFrame:
        ids, size = self.batch.word_ids, self.words.height
        tokens = np.bincount(ids, minlength=size)
        inner = tokens - np.bincount(ids[self._first_words()], minlength=size)
        target = where(self.words, pl.col("target"))
        capital = where(self.words, pl.col("form").str.contains(r"^\p{Lu}"))
        counts = {
            "tokens": tokens,
            "targets": tokens * target,
            "inner": inner * target,
            "capitalised": inner * (target & capital),
        }
        lemmas, places = distinct_rows(self.words.select("key", "pos"), np.arange(size))
        return lemmas.with_columns(
            pl.Series(name, np.bincount(places, count).astype(np.int64))
            for name, count in counts.items()
        )

    def usages(self, language: Language) -> pl.DataFrame:
        adjectives = np.flatnonzero(self._tokens_where(pl.col("target")))
        nouns = adjectives + language.noun_offset
        is_start = np.zeros(len(self.batch.rows) + 1, bool)
        is_start[self.starts] = True
        within = ~is_start[np.maximum(adjectives, nouns)]
        adjectives, nouns = adjectives[within], nouns[within]
        is_noun = self._tokens_where(pl.col("pos") == "NOUN")[nouns]
        keys, ids = self.words["key"], self.batch.word_ids
        return pl.DataFrame(
            {
                "adjective": keys.gather(ids[adjectives[is_noun]]),
                "noun": keys.gather(ids[nouns[is_noun]]),
                "token": adjectives[is_noun],
            }
        )

    def sentences_at(self, rows: Rows) -> Rows:
        """The sentence that follows each row, which may be the first of the next shard."""
        return np.searchsorted(self.starts, np.searchsorted(self.batch.rows, rows))

    def documents(self, block: Block) -> pl.DataFrame:
        files = [(segment.row, None) for segment in block.segments if segment.opens_file]
        marks = sorted([*files, *self.batch.documents], key=lambda mark: mark[0])
        sources = [block.segment_at(row).piece.source.name for row, _name in marks]
        names = [
            name or without_compression(source)
            for (_row, name), source in zip(marks, sources, strict=True)
        ]
        sentences = self.sentences_at(np.array([row for row, _name in marks], np.intp))
        return pl.DataFrame(
            {"sentence": sentences, "name": names, "source": sources},
            schema={"sentence": pl.Int64, "name": pl.String, "source": pl.String},
        )
