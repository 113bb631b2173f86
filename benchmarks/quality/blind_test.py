"""The blind test: what does a judge who sees only the two sentences make of drawn pairs?

    python -m benchmarks.quality.blind_test draft items.jsonl --vectors hu.bin --seed 7 \\
        --sheet sheet.tsv --key key.tsv
    python -m benchmarks.quality.blind_test score sheet.tsv key.tsv

The judge gets the sheet alone, and adds a column `label`: "same" or "different" at the grain
of a dictionary's numbered senses, or "unusable".
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from sklearn.metrics import roc_curve

from benchmarks.quality import sheets
from induction.core.classes.algebra import unit
from induction.core.classes.model import ClassModel
from induction.core.corpus.building import build_index
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.joined import JoinedIndex
from induction.core.vectors.importing import import_vectors
from induction.core.vectors.store import Lookup

LABELS = SAME, DIFFERENT, UNUSABLE = "same", "different", "unusable"
ONE_CLASS = "one class"

app = typer.Typer(help=__doc__, add_completion=False, rich_markup_mode=None)

Sheet = Annotated[Path, typer.Option(help="Written for the judge.")]
Key = Annotated[Path, typer.Option(help="Written for `score`. Keep it from the judge.")]
Seed = Annotated[int, typer.Option()]
Size = Annotated[int, typer.Option(min=1, help="The number of pairs.")]
Vectors = Annotated[Path | None, typer.Option(exists=True)]


class Pair(NamedTuple):
    group: str
    presupposed: str
    word: str
    collocates: Sequence[str]
    sentences: Sequence[str]
    """With the word in square brackets."""


@app.command()
def draft(
    items: Annotated[Path, typer.Argument(exists=True, help="Exported with --format jsonl.")],
    sheet: Sheet,
    key: Key,
    seed: Seed,
    size: Size = 400,
    vectors: Vectors = None,
) -> None:
    """Sample the items of a campaign. They are grouped by part of speech."""
    pairs = [_pair_of(json.loads(line)) for line in items.read_bytes().splitlines()]
    with TemporaryDirectory() as work:
        sample = random.Random(seed).sample(pairs, min(size, len(pairs)))
        _write(sample, sheet, key, _lookup_in(vectors, work))


@app.command()
def classes(
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders.")],
    sheet: Sheet,
    key: Key,
    seed: Seed,
    size: Size = 200,
    vectors: Vectors = None,
    top: Annotated[int, typer.Option(help="Words are drawn from the surest so many.")] = 550,
    language: str = "hu",
) -> None:
    """Pair two collocates of one class, for random words and classes, in random sentences."""
    chance = random.Random(seed)
    with TemporaryDirectory() as work:
        index = JoinedIndex(build_index(corpus, Path(work, "corpus"), language=language).folder)
        lookup = _lookup_in(vectors, work)
        ranking = ClassModel.of_corpus(CorpusIndex(index.folder), lookup).induce()[:top]
        pairs = []
        for scored in chance.sample(ranking, min(size, len(ranking))):
            own = [each for classes in scored.classes for each in classes if len(each) > 1]
            two = chance.sample(chance.choice(own), 2)
            sentences = list(_sentences(index, scored.adjective, two, chance))
            pairs.append(Pair(ONE_CLASS, SAME, scored.adjective, two, sentences))
        _write(pairs, sheet, key, lookup)


@app.command()
def score(
    sheet: Annotated[Path, typer.Argument(exists=True, help="With columns id and label.")],
    key: Annotated[Path, typer.Argument(exists=True)],
) -> None:
    """Print the shares of the labels, with 95% Wilson intervals, and how well the cosine does."""
    groups = defaultdict(list)
    rows = sheets.read_sheet(key, "id", "group", "presupposed", "cosine")
    for row, label in sheets.labelled(sheet, LABELS, rows):
        groups[row["group"]].append((row["presupposed"], row["cosine"], label))

    print("| Group | Pairs | Same | Different | Unusable | Confirmed | Cosine |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, judged in sorted(groups.items()):
        usable = [each for each in judged if each[-1] != UNUSABLE]
        cells = [
            name,
            str(len(judged)),
            *(sheets.share([label == wanted for *_row, label in judged]) for wanted in LABELS),
            sheets.share([presupposed == label for presupposed, _cosine, label in usable]),
            _best_threshold([(float(cosine), label) for _label, cosine, label in usable if cosine]),
        ]
        print("|", " | ".join(cells), "|")


def _best_threshold(judged: Sequence[tuple[float, str]]) -> str:
    """The accuracy if both labels weigh the same. It flatters, being chosen on these pairs."""
    if len({label for _cosine, label in judged}) < 2:
        return "none"
    cosines, labels = zip(*judged, strict=True)
    false_alarms, hits, _thresholds = roc_curve(labels, cosines, pos_label=SAME)
    return f"{(1 + (hits - false_alarms).max()) / 2:.0%}"


def _pair_of(item: dict[str, Any]) -> Pair:
    sentences = [_marked(*(item[key + n] for key in ("sentence", "start", "end"))) for n in "12"]
    collocates = item["collocate1"], item["collocate2"]
    return Pair(item["pos"], item["presupposed"], item["word"], collocates, sentences)


def _sentences(
    index: CorpusIndex, word: str, collocates: Iterable[str], chance: random.Random
) -> Iterator[str]:
    for collocate in collocates:
        offset = chance.randrange(index.usage_count(word, collocate))
        [usage] = index.concordance(word, collocate, offset=offset, limit=1)
        yield _marked(usage.sentence.text, usage.adjective_token.start, usage.adjective_token.end)


def _marked(text: str, start: int, end: int) -> str:
    return f"{text[:start]}[{text[start:end]}]{text[end:]}"


def _lookup_in(vectors: Path | None, work: str) -> Lookup | None:
    return import_vectors(vectors, Path(work, "vectors")).store.lookup if vectors else None


def _write(pairs: Sequence[Pair], sheet: Path, key: Path, lookup: Lookup | None) -> None:
    def cosine(collocates: Sequence[str]) -> str:
        found, vectors = lookup(list(collocates)) if lookup else ([], np.empty(0, np.float32))
        return f"{np.dot(*unit(vectors)):.3f}" if len(found) == 2 else ""

    shown = ((pair.word, *pair.sentences) for pair in pairs)
    sheets.write_sheet(sheet, ["word", "sentence1", "sentence2"], shown)
    sheets.write_sheet(
        key,
        ["group", "presupposed", "word", "collocate1", "collocate2", "cosine"],
        ((*pair[:3], *pair.collocates, cosine(pair.collocates)) for pair in pairs),
    )


if __name__ == "__main__":
    sheets.run(app)
