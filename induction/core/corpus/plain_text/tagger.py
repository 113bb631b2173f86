"""Runs a spaCy pipeline, and writes what it finds as the rows of a block."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.layout import CorpusLayout
from induction.core.corpus.plain_text.paragraphs import Passage
from induction.core.corpus.plain_text.pipelines import installed_pipelines, require_pipeline

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_COLUMNS = ("id", "form", "lemma", "upos", "feats", "head", "deprel", "misc")
_ATTRIBUTES: list[int | str] = [
    "SENT_START",
    "HEAD",
    "SPACY",
    "ORTH",
    "LEMMA",
    "POS",
    "MORPH",
    "DEP",
]
_UNUSED_COMPONENTS = ["ner"]
_ANY_LANGUAGE = "xx"
_TRIAL_TEXT = "Anna 1848"


class Tagger:
    """A loaded pipeline. Raises `BadInput` if it cannot tag and lemmatise the language.

    It remembers every word that it has seen, so use one for a bounded amount of text. spaCy's
    memory zones would free the vocabulary, but not the caches of lemmatizers.
    """

    def __init__(self, pipeline: str, language: str) -> None:
        self._nlp = nlp = _load(pipeline)
        name = f"{nlp.lang}_{nlp.meta['name']}"
        if nlp.lang not in (language, _ANY_LANGUAGE):
            message = _(
                "The pipeline {name} is for the language “{own}”, and the corpus is in "
                "“{language}”. Choose another pipeline or language."
            )
            message = message.format(name=name, own=nlp.lang, language=language)
            raise BadInput(message, field="tagger")
        trial = nlp(_TRIAL_TEXT)
        for attribute, message in (
            ("POS", _("The pipeline {name} gives no parts of speech. Choose one that does.")),
            ("LEMMA", _("The pipeline {name} gives no lemmas. Choose one with a lemmatizer.")),
        ):
            if not trial.has_annotation(attribute):
                raise BadInput(message.format(name=name), field="tagger")
        if not trial.has_annotation("SENT_START", require_complete=True):
            nlp.add_pipe("sentencizer", "sentences_by_punctuation")
        self.title = f"{name} {nlp.meta['version']} (spaCy {version('spacy')})"
        parsed = trial.has_annotation("DEP")
        self.layout = CorpusLayout("text", "ud", _COLUMNS, exact_spacing=True, parsed=parsed)
        self._string = cache(nlp.vocab.strings.__getitem__)

    def rows(self, passages: Sequence[Passage]) -> list[bytes]:
        """Each passage as rows in `layout`. They are tagged as one batch."""
        docs = self._nlp.pipe([passage.text for passage in passages], batch_size=len(passages))
        return [
            ("# newpar\n" * passage.opens_paragraph + "".join(self._token_rows(doc))).encode()
            for passage, doc in zip(passages, docs, strict=True)
        ]

    def _token_rows(self, doc: "Doc") -> Iterator[str]:
        """Reads an array, which is several times as fast as making a `Token` of each word."""
        table, string, number = doc.to_array(_ATTRIBUTES), self._string, 0
        for (opens, to_head, spaced), (form, lemma, pos, features, label) in zip(
            table[:, :3].astype(np.int64).tolist(), table[:, 3:].tolist(), strict=True
        ):
            number = 1 if opens == 1 else number + 1
            yield (
                f"{number}\t{string(form)}\t{string(lemma)}\t{string(pos)}\t{string(features)}\t"
                f"{number + to_head if to_head else 0}\t{string(label)}\t"
                f"{'_' if spaced else 'SpaceAfter=No'}\n"
            )


def _load(pipeline: str) -> "Language":
    require_pipeline(pipeline, or_folder=True)
    from spacy.util import load_model_from_package, load_model_from_path

    try:
        if pipeline in installed_pipelines():
            return load_model_from_package(pipeline, exclude=_UNUSED_COMPONENTS)
        return load_model_from_path(Path(pipeline), exclude=_UNUSED_COMPONENTS)
    except (ImportError, OSError, ValueError) as error:
        message = _("The pipeline {name} cannot be loaded: {reason}")
        raise BadInput(message.format(name=pipeline, reason=error), field="tagger") from None
