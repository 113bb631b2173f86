"""Gives a block's words their parts of speech, and the lemmas under which they are counted."""

import polars as pl

from huwic_base.errors import BadInput
from induction.core.corpus.frames import rewritten, where, word_keys
from induction.core.corpus.languages import Language
from induction.core.corpus.layout import NO_VALUE, BadRow, TokenBatch
from induction.core.corpus.tagsets.registry import analyse

_PARTICIPLE_ENDING = "(?i)([óő]|[^aeóő]t)$"
"""The form is checked too, since taggers call some inflected participles bare."""
_MAX_STRAY_VERB_LEMMAS = 0.01
"""Up to this share of participles with a verb's lemma are the tagger's slips, not its rule."""


def analysed(
    batch: TokenBatch, tagset: str, language: Language
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The batch's words, with `pos`, `target`, `tag_id` and the lemma's `key`; and its tags.

    Raises `BadRow` for a malformed tag.
    """
    words = batch.words.with_columns(pl.col("tag").fill_null("").str.strip_chars())
    rows = []
    for tag in words["tag"].unique(maintain_order=True):
        try:
            analysis = analyse(tagset, tag)
        except BadInput as error:
            is_bad = where(words, pl.col("tag") == tag)[batch.word_ids]
            raise BadRow(batch.rows[is_bad.argmax()], str(error)) from None
        target = analysis.is_target(language)
        rows.append((tag, analysis.pos, target, analysis.derived, analysis.participle))
    flags = dict.fromkeys(("target", "derived", "participle"), pl.Boolean)
    schema = {"tag": pl.String, "pos": pl.String, **flags}
    tags = pl.DataFrame(rows, pl.Schema(schema), orient="row").with_row_index("tag_id")
    words = _with_lemmas(words.join(tags, on="tag", how="left", maintain_order="left"), tagset)
    return words.with_columns(key=word_keys(words["lemma"])), tags


def _with_lemmas(words: pl.DataFrame, tagset: str) -> pl.DataFrame:
    form, lemma = pl.col("form"), pl.col("lemma")
    if tagset == "humor":
        # Humor lists alternative lemmas, and joins the words of a name with underscores.
        words = rewritten(words, "lemma", "|", lemma.str.replace(r"\|.+", ""))
        words = rewritten(words, "form", "_", _with_spaces(form))
        words = rewritten(words, "lemma", "_", _with_spaces(lemma))
    words = rewritten(words, "lemma", "<", lemma.str.strip_suffix("<incorrect_word>"))
    words = words.with_columns(lemma.str.strip_chars())
    missing = lemma.is_null() | lemma.is_in(NO_VALUE)
    # A target has no ending, so its form is its lemma.
    lemma = pl.when(missing | (pl.col("derived") & pl.col("target"))).then(form).otherwise(lemma)
    return _with_participles(words.with_columns(lemma=lemma))


def _with_participles(words: pl.DataFrame) -> pl.DataFrame:
    """Makes a bare participle its own lemma, in text that lemmatises participles to verbs."""
    rows = (words["participle"] & words["target"]).arg_true()
    forms, lemmas = (words[column].gather(rows) for column in ("form", "lemma"))
    of_verb = forms.str.contains(_PARTICIPLE_ENDING) & (word_keys(forms) != word_keys(lemmas))
    if of_verb.sum() <= _MAX_STRAY_VERB_LEMMAS * len(rows):
        return words
    return words.with_columns(words["lemma"].scatter(rows.filter(of_verb), forms.filter(of_verb)))


def _with_spaces(word: pl.Expr) -> pl.Expr:
    spaced = word.str.replace_all("_", " ", literal=True)
    is_at_edge = word.str.starts_with("_") | word.str.ends_with("_")
    return pl.when(is_at_edge).then(word).otherwise(spaced).name.keep()
