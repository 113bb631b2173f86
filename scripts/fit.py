"""Fits the weights of `classes` on labelled lists, and replaces those in the checkout."""

from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from huwic_base.errors import HuwicError
from induction.core.classes.fitting import class_pairs, fit, labelled_neighbours, read_glosses
from induction.core.classes.model import ClassModel
from induction.core.classes.profiles import PROFILES
from induction.core.classes.word_lists import DATA
from induction.core.corpus.building import build_index
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.relations.building import build_relations
from induction.core.vectors.importing import import_vectors
from induction.core.vectors.store import Lookup


def main(
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders.")],
    vectors: Annotated[Path | None, typer.Option(exists=True)] = None,
    lists: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="The folder of the word lists.")
    ] = DATA,
    language: str = "hu",
) -> None:
    """Fit whatever has a list, on the corpus without vectors and, if they are given, with them."""
    fits = {}
    with TemporaryDirectory() as work:
        index = build_index(corpus, Path(work, "corpus"), language=language)
        lookups: list[Lookup | None] = [None]
        if vectors:
            lookups.append(import_vectors(vectors, Path(work, "vectors")).store.lookup)
        for pos, profile in PROFILES.items():
            if (path := lists / f"{profile.name}.{language}.tsv").exists():
                view = index if pos == ADJECTIVE else build_relations(index, pos, Path(work, pos))
                models = [ClassModel.of_corpus(view, lookup) for lookup in lookups]
                glosses = read_glosses(path)
                fits[profile.name] = fit(chain(*(class_pairs(each, glosses) for each in models)))
                path = lists / f"near_synonyms.{language}.tsv"
                if profile.is_modifier and path.exists():
                    examples = chain(*(labelled_neighbours(each, path) for each in models))
                    fits["near_synonyms"] = fit(examples)
    if not fits:
        raise SystemExit(f"{lists} has no list such as adjectives.{language}.tsv.")
    for name, found in fits.items():
        found.weights.save(name)
        print(f"{name}: {found.words} words, {found.examples:,} examples, AUC {found.auc:.3f}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except HuwicError as error:
        raise SystemExit(str(error)) from None
