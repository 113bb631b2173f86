"""The blind test of the choice of sentences: how many stand on their own?

    python -m benchmarks.quality.sentences draw corpus/ --vectors hu.bin --seed 7 \\
        --sheet sheet.tsv --key key.tsv
    python -m benchmarks.quality.sentences score sheet.tsv key.tsv

The sheet mixes sentences that were chosen for pairs with sentences drawn at random for the same
senses, as they would be without scoring. The judge gets the sheet alone, and adds a column
`label`: "yes" for a whole, readable sentence that can be understood without the text around it,
and otherwise "no".
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from annotation.core.pairs.drawing import PairDraw
from annotation.core.pairs.recipe import Recipe
from annotation.core.pairs.usage_reader import UsageReader
from annotation.core.pairs.words import SenseToPair, WordToPair
from benchmarks.quality import sheets
from induction.core.classes.model import ClassModel
from induction.core.corpus.building import build_index
from induction.core.corpus.index import CorpusIndex
from induction.core.vectors.importing import import_vectors

KINDS = CHOSEN, RANDOM = "chosen", "random"

app = typer.Typer(help=__doc__, add_completion=False, rich_markup_mode=None)


@app.command()
def draw(
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders.")],
    sheet: Annotated[Path, typer.Option(help="Written for the judge.")],
    key: Annotated[Path, typer.Option(help="Written for `score`. Keep it from the judge.")],
    seed: Annotated[int, typer.Option()],
    vectors: Annotated[Path | None, typer.Option(exists=True)] = None,
    adjectives: Annotated[int, typer.Option(help="The best so many of `classes`.")] = 550,
    size: Annotated[int, typer.Option(help="Sentences of each kind.")] = 100,
) -> None:
    """Draw pairs with the default settings, and sample their sentences."""
    chance = random.Random(seed)
    with TemporaryDirectory() as work:
        index = build_index(corpus, Path(work, "corpus"))
        lookup = import_vectors(vectors, Path(work, "vectors")).store.lookup if vectors else None
        model = ClassModel.of_corpus(index, lookup)
        best = [
            WordToPair(
                each.adjective,
                [
                    SenseToPair(str(n), sense.members, sense.nouns)
                    for n, sense in enumerate(each.senses)
                ],
            )
            for each in model.induce()[:adjectives]
        ]
        items = PairDraw(
            best, UsageReader({"corpus": index}, Recipe(seed=seed)), model.space.collocates
        )
        chosen = chance.sample([usage.text for item in items for usage in item.usages], size)
        others = (text for text in at_random(best, index, chance) if text not in chosen)
        rows = [(CHOSEN, text) for text in chosen] + [(RANDOM, t) for t in islice(others, size)]
    chance.shuffle(rows)
    sheets.write_sheet(sheet, ["sentence"], ([text] for _kind, text in rows))
    sheets.write_sheet(key, ["kind"], ([kind] for kind, _text in rows))


@app.command()
def score(sheet: Path, key: Path) -> None:
    """Count the sentences of each kind that the judge let stand."""
    judged = list(sheets.labelled(sheet, ("yes", "no"), sheets.read_sheet(key, "id", "kind")))
    for kind in KINDS:
        stand = [label == "yes" for row, label in judged if row["kind"] == kind]
        print(f"{kind}: {sum(stand)} of {len(stand)} stand on their own, {sheets.share(stand)}")


def at_random(
    adjectives: Sequence[WordToPair], index: CorpusIndex, chance: random.Random
) -> Iterator[str]:
    phrases = [
        (a.lemma, noun) for a in adjectives for sense in a.senses for noun in sense.collocates
    ]
    for phrase in chance.sample(phrases, len(phrases)):
        offset = chance.randrange(index.usage_count(*phrase))
        yield index.concordance(*phrase, offset=offset, limit=1)[0].sentence.text


if __name__ == "__main__":
    sheets.run(app)
