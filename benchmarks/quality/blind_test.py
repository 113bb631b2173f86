"""The blind test of the method `classes`: how many presupposed labels does a judge confirm?

    python -m benchmarks.quality.blind_test draw corpus/ --vectors hu.bin --band 1-100 \\
        --band 101-550 --adjectives 100 --seed 7 --sheet sheet.tsv --key key.tsv
    python -m benchmarks.quality.blind_test score sheet.tsv key.tsv

The judge gets the sheet alone, and adds a column `label`: "same" or "different" at the grain
of a dictionary's numbered senses, or "unusable".
"""

import random
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import typer

from benchmarks.quality import sheets
from huwic_base.errors import BadInput
from induction.core.classes.model import ClassModel
from induction.core.classes.ranking import ScoredAdjective
from induction.core.corpus.building import build_index
from induction.core.corpus.index import CorpusIndex
from induction.core.vectors.importing import import_vectors

SAME, DIFFERENT, UNUSABLE = "same", "different", "unusable"

Phrases = tuple[str, frozenset[str]]
"""An adjective and two of its nouns."""

app = typer.Typer(help=__doc__, add_completion=False, rich_markup_mode=None)


class Item(NamedTuple):
    band: str
    rank: int
    adjective: str
    confidence: float
    presupposed: str
    noun1: str
    noun2: str


@app.command()
def draw(
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders.")],
    sheet: Annotated[Path, typer.Option(help="Written for the judge.")],
    key: Annotated[Path, typer.Option(help="Written for `score`. Keep it from the judge.")],
    seed: Annotated[int, typer.Option()],
    band: Annotated[list[str], typer.Option(help="Ranks, as in 1-100. May be repeated.")],
    adjectives: Annotated[int, typer.Option(min=1, help="How many from each band.")] = 100,
    vectors: Annotated[Path | None, typer.Option(exists=True)] = None,
    language: str = "hu",
    leave_out: Annotated[
        Path | None, typer.Option(exists=True, help="A table of adjective, noun1 and noun2.")
    ] = None,
) -> None:
    """Draw one same-sense and one different-sense pair for random adjectives of each band."""
    bands = {name: ranks_of(name) for name in band}
    seen = read_phrases(leave_out) if leave_out else set()
    chance = random.Random(seed)
    with TemporaryDirectory() as work:
        index = build_index(corpus, Path(work, "corpus"), language=language)
        lookup = import_vectors(vectors, Path(work, "vectors")).store.lookup if vectors else None
        ranking = ClassModel.of_corpus(index, lookup).induce()
        items = []
        for name, ranks in bands.items():
            drawn = list(draw_band(ranking, name, ranks, adjectives, seen, chance))
            print(f"Ranks {name} of {len(ranking):,}: {len(drawn) // 2} adjectives")
            items += drawn
        chance.shuffle(items)
        shown = [(item.adjective, *sentences(index, item, chance)) for item in items]
    sheets.write_sheet(sheet, ["adjective", "sentence1", "sentence2"], shown)
    sheets.write_sheet(key, Item._fields, items)


@app.command()
def score(
    sheet: Annotated[Path, typer.Argument(exists=True, help="With columns id and label.")],
    key: Annotated[Path, typer.Argument(exists=True)],
) -> None:
    """Print the shares confirmed, with 95% Wilson intervals. Unusable pairs are only counted."""
    bands: dict[str, list[tuple[str, str]]] = {}
    wanted_rows = sheets.read_sheet(key, "id", "band", "presupposed")
    for row, label in sheets.labelled(sheet, (SAME, DIFFERENT, UNUSABLE), wanted_rows):
        bands.setdefault(row["band"], []).append((row["presupposed"], label))

    print("| Ranks | Pairs | Unusable | Same confirmed | Different confirmed | Together |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in sorted(bands, key=lambda name: ranks_of(name).start):
        usable = [(wanted, given) for wanted, given in bands[name] if given != UNUSABLE]
        shares = [
            sheets.share([wanted == given for wanted, given in usable if wanted in kinds])
            for kinds in ({SAME}, {DIFFERENT}, {SAME, DIFFERENT})
        ]
        cells = [name, len(bands[name]), len(bands[name]) - len(usable), *shares]
        print("|", " | ".join(map(str, cells)), "|")


def ranks_of(band: str) -> range:
    first, _dash, last = band.partition("-")
    if not (first.isdecimal() and last.isdecimal() and 1 <= int(first) <= int(last)):
        raise BadInput(f"“{band}” is not a band of ranks. Write it as in 101-550.")
    return range(int(first), int(last) + 1)


def draw_band(
    ranking: Sequence[ScoredAdjective],
    name: str,
    ranks: range,
    count: int,
    seen: Set[Phrases],
    chance: random.Random,
) -> Iterator[Item]:
    """An adjective whose pairs of either kind have all been seen gives way to the next drawn."""
    present = list(range(ranks.start, min(ranks.stop, len(ranking) + 1)))
    chance.shuffle(present)
    for rank in present:
        scored = ranking[rank - 1]
        adjective, nouns = scored.adjective, [sense.nouns for sense in scored.senses]
        first, second = divmod(int(scored.pair_confidence.argmax()), len(nouns))
        different = unseen(adjective, product(nouns[first], nouns[second]), seen)
        same = [pairs for own in nouns if (pairs := unseen(adjective, combinations(own, 2), seen))]
        if count and same and different:
            count -= 1
            for label, pairs in ((SAME, chance.choice(same)), (DIFFERENT, different)):
                two = chance.sample(chance.choice(pairs), 2)
                yield Item(name, rank, adjective, round(scored.confidence, 3), label, *two)


def unseen(
    adjective: str, pairs: Iterable[tuple[str, str]], seen: Set[Phrases]
) -> list[tuple[str, str]]:
    return [pair for pair in pairs if (adjective, frozenset(pair)) not in seen]


def sentences(index: CorpusIndex, item: Item, chance: random.Random) -> Iterator[str]:
    """A random sentence for each noun, with the adjective in square brackets."""
    for noun in (item.noun1, item.noun2):
        offset = chance.randrange(index.usage_count(item.adjective, noun))
        [usage] = index.concordance(item.adjective, noun, offset=offset, limit=1)
        text, token = usage.sentence.text, usage.adjective_token
        yield f"{text[: token.start]}[{text[token.start : token.end]}]{text[token.end :]}"


def read_phrases(path: Path) -> set[Phrases]:
    rows = sheets.read_sheet(path, "adjective", "noun1", "noun2")
    return {(row["adjective"], frozenset({row["noun1"], row["noun2"]})) for row in rows}


if __name__ == "__main__":
    sheets.run(app)
