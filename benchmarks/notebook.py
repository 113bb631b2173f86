"""The Python interface: `core` as a notebook uses it. Each function loads only what it needs."""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from annotation.core.systems.items import ScoredItem
    from induction.core.corpus.index import CorpusIndex


def _seconds_each(action: Callable[[str], object], words: Iterable[str]) -> list[float]:
    times = []
    for word in words:
        start = time.perf_counter()
        action(word)
        times.append(time.perf_counter() - start)
    return times


def _view(corpus: str, pos: str, relations: str) -> "CorpusIndex":
    from induction.core.corpus.index import CorpusIndex
    from induction.core.corpus.relations.view import RelationIndex

    return CorpusIndex(corpus) if pos == "ADJ" else RelationIndex(corpus, relations)


def add_corpus(files: str, folder: str) -> dict[str, int]:
    from induction.core.corpus.building import build_index

    return asdict(build_index([files], folder).figures)


def tag_corpus(file: str, folder: str, pipeline: str) -> dict[str, int]:
    from induction.core.corpus.building import build_index

    language = pipeline.partition("_")[0]
    return asdict(build_index([file], folder, language=language, tagger=pipeline).figures)


def concordances(corpus: str, pos: str, relations: str, *words: str) -> list[float]:
    return _seconds_each(_view(corpus, pos, relations).joined().concordance, words)


def sketches(corpus: str, pos: str, relations: str, *words: str) -> list[float]:
    """Ten collocates in each relation."""
    from induction.core.corpus.sketch import WordSketch

    index = _view(corpus, pos, relations).joined()

    def sketch(word: str) -> object:
        found = WordSketch(index, word)
        return [found.rows(relation, 10) for relation in found.relations()]

    return _seconds_each(sketch, words)


def add_vectors(file: str, folder: str) -> dict[str, int]:
    from induction.core.vectors.importing import import_vectors

    return {"words": len(import_vectors(Path(file), Path(folder)).store)}


def train_vectors(text: str, folder: str) -> dict[str, int]:
    from induction.core.vectors.settings import TrainingSettings
    from induction.core.vectors.text import sentences_of_text
    from induction.core.vectors.training import train_vectors

    sentences = sentences_of_text([Path(text)])
    return {"words": len(train_vectors(sentences, Path(folder), TrainingSettings()).store)}


def nearest_words(folder: str, *words: str) -> list[float]:
    from induction.core.vectors.limits import NEAREST_AMONG
    from induction.core.vectors.store import VectorStore

    store = VectorStore(folder)
    return _seconds_each(lambda word: store.nearest(word, 10, among=NEAREST_AMONG), words)


def induce(
    corpus: str, pos: str, relations: str, vectors: str, method: str, parameters: str
) -> dict[str, int]:
    """The relations of nouns or verbs are first found, and kept in a new folder."""
    from induction.core.corpus.index import CorpusIndex
    from induction.core.corpus.relations.building import build_relations
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import induce
    from induction.core.vectors.store import VectorStore

    index = CorpusIndex(corpus)
    if pos != "ADJ":
        index = build_relations(index, pos, relations)
    chosen = Parameters.for_corpus(method, index.figures.tokens, **json.loads(parameters))
    return asdict(induce(index, VectorStore(vectors), chosen).figures)


def find_cliques(corpus: str, vectors: str, parameters: str) -> dict[str, int]:
    """As `induce` with `dense` does, but without ranking them."""
    from induction.core.corpus.index import CorpusIndex
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import Inducer
    from induction.core.vectors.store import VectorStore

    inducer = Inducer(CorpusIndex(corpus), VectorStore(vectors))
    return asdict(inducer.survey(Parameters("dense", **json.loads(parameters))))


def write_graph_inputs(corpus: str, vectors: str, parameters: str, folder: str) -> None:
    """What `peers.scripts.cliques` starts from."""
    import numpy as np

    from induction.core.corpus.index import CorpusIndex
    from induction.core.vectors.store import VectorStore

    index, least = CorpusIndex(corpus), json.loads(parameters)
    counts = index.counts()
    nouns = {counts.nouns[at] for at in np.flatnonzero(counts.noun_freq >= least["min_noun_freq"])}
    frequent = np.flatnonzero(counts.adjective_freq >= least["min_adj_freq"])
    words, matrix = VectorStore(vectors).lookup([counts.adjectives[at] for at in frequent])
    pairs = index.pair_counts(words)
    own = {word: sorted(pairs[word].keys() & nouns) for word in words}
    Path(folder, "nouns.json").write_text(json.dumps(own))
    np.save(Path(folder, "nodes.npy"), matrix)


def read_inventory(file: str) -> dict[str, int]:
    from induction.core.review.formats.registry import read_inventory

    return {"adjectives": len(read_inventory(Path(file).read_bytes(), file).adjectives)}


def draw_pairs(corpus: str, sources: str) -> dict[str, int]:
    """`sources` is JSON: for each inventory, its part of speech, its relations and its file."""
    from annotation.core.pairs.drawing import PairDraw
    from annotation.core.pairs.recipe import Recipe
    from annotation.core.pairs.usage_reader import UsageReader
    from annotation.core.pairs.words import SenseToPair, WordToPair
    from induction.core.classes.space import WordSpace
    from induction.core.review.formats.registry import read_inventory

    drawn = 0
    for pos, relations, file in json.loads(sources):
        words = [
            WordToPair(
                entry.adjective, [SenseToPair(str(s.id), s.words, s.nouns) for s in entry.accepted]
            )
            for entry in read_inventory(Path(file).read_bytes(), file).adjectives
        ]
        index = _view(corpus, pos, relations)
        space = WordSpace.of(index.counts(), index.language, None).collocates
        drawn += sum(
            1 for _item in PairDraw(words, UsageReader({"corpus": index}, Recipe()), space)
        )
    return {"drawn": drawn}


def read_pairs(file: str) -> dict[str, int]:
    from annotation.core.formats.reading import read_pairs

    return {"items": sum(1 for _item in read_pairs(Path(file)))}


def agreement(file: str) -> dict[str, Any]:
    from annotation.core.agreement.files import read_judgments
    from annotation.core.agreement.measures import Agreement

    return Agreement(read_judgments(Path(file).read_bytes(), file)).as_json()


def score(test: str, predictions: str) -> dict[str, Any]:
    from annotation.core.systems.scores import score

    items = _scored_items(test)
    return score(items, _credits(items, predictions))


def results_table(test: str, *predictions: str) -> dict[str, Any]:
    """Without the baselines' rows."""
    from annotation.core.systems.items import Contestant, RowKind
    from annotation.core.systems.results import SplitResults

    items = _scored_items(test)
    systems = [
        Contestant(RowKind.SYSTEM, file, file, _credits(items, file)) for file in predictions
    ]
    return SplitResults(items, systems).table()


def _scored_items(file: str) -> "list[ScoredItem]":
    from annotation.core.systems.items import ScoredItem

    rows = map(json.loads, Path(file).read_bytes().splitlines())
    return [ScoredItem(str(row["idx"]), row["word"], "ADJ", (str(row["label"]),)) for row in rows]


def _credits(items: "list[ScoredItem]", file: str) -> list[float]:
    rows = map(json.loads, Path(file).read_bytes().splitlines())
    return [str(row["label"]) in item.labels for item, row in zip(items, rows, strict=True)]


def read_sample(file: str) -> dict[str, int]:
    from annotation.core.senses.senseval_reading import read_sample

    return {"items": sum(len(word.usages) for word in read_sample(Path(file)).words)}


def baselines(file: str) -> dict[str, Any]:
    from annotation.core.senses.accuracies import summary
    from annotation.core.senses.baselines import score_word
    from annotation.core.senses.senseval_reading import read_sample

    return summary([score_word(word) for word in read_sample(Path(file)).words])
