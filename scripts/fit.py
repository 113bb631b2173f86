"""Fits the weights of `classes` on labelled lists, and replaces those in the checkout."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from huwic_base.errors import HuwicError
from induction.core.classes.fitting import class_pairs, fit, labelled_neighbours, read_sorting
from induction.core.classes.model import ClassModel
from induction.core.classes.word_lists import DATA
from induction.core.corpus.building import build_index
from induction.core.vectors.importing import import_vectors


def main(
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders.")],
    vectors: Annotated[Path | None, typer.Option(exists=True)] = None,
    senses: Annotated[
        Path, typer.Option(exists=True, help="A row for each sense: word, gloss, collocates.")
    ] = DATA / "senses.hu.tsv",
    near_synonyms: Annotated[
        Path,
        typer.Option(exists=True, help="A row for each sense: word, collocates, right, wrong."),
    ] = DATA / "near_synonyms.hu.tsv",
    language: str = "hu",
) -> None:
    """Fit on the corpus without vectors and, if they are given, with them too."""
    sorting = read_sorting(senses)
    with TemporaryDirectory() as work:
        index = build_index(corpus, Path(work, "corpus"), language=language)
        models = [ClassModel.of_corpus(index)]
        if vectors:
            store = import_vectors(vectors, Path(work, "vectors")).store
            models.append(ClassModel.of_corpus(index, store.lookup))
    fits = {
        "senses": fit(each for model in models for each in class_pairs(model, sorting)),
        "near_synonyms": fit(
            each for model in models for each in labelled_neighbours(model, near_synonyms)
        ),
    }
    for name, found in fits.items():
        found.weights.save(name)
        print(f"{name}: {found.words} words, {found.examples:,} examples, AUC {found.auc:.3f}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except HuwicError as error:
        raise SystemExit(str(error)) from None
