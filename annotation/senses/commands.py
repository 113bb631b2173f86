"""`huwic sample ...` and `huwic baseline`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from huwic_base.console import AsJson, report, run_job
from huwic_base.options import given
from induction.suggestions import console as suggestions

app = typer.Typer()
sample_commands = typer.Typer(
    help="Lexical samples: usages to be tagged with senses.", no_args_is_help=True
)
app.add_typer(sample_commands, name="sample")

SenseTable = Annotated[
    Path | None, typer.Option(help="A table with the columns word, pos, sense and definition.")
]
Words = Annotated[
    list[str] | None, typer.Option(help="As erős.a, ház.n or jár.v; repeat it for each.")
]
InventoryName = Annotated[str | None, typer.Option(help="Take its accepted senses.")]
VectorsName = Annotated[
    str | None, typer.Option(help="For the words' classes.", show_default="the inventory's")
]
AsBefore = Annotated[int | None, typer.Option(show_default="as in the first draw")]


@sample_commands.command()
def words(
    corpus: str,
    pos: Annotated[str, typer.Option(help="a, n or v.")] = "a",
    limit: Annotated[int, typer.Option(min=1)] = 50,
    as_json: AsJson = False,
) -> None:
    """List a corpus's commonest adjectives, nouns or verbs."""
    from annotation.senses.selectors.frequencies import frequency_list
    from induction.corpus.models import Corpus
    from induction.corpus.services import find_relations

    source = Corpus.objects.named(corpus)
    while (found := frequency_list(source, pos, limit)) is None:
        run_job(lambda: find_relations(source, user=None))
    text = "\n".join(f"{count:>10,}  {word}" for word, count in found.items())
    report({"words": found}, as_json=as_json, text=text)


@sample_commands.command()
def draw(
    campaign: str,
    corpus: Annotated[str, typer.Option()],
    word: Words = None,
    senses: SenseTable = None,
    inventory: InventoryName = None,
    vectors: VectorsName = None,
    double: Annotated[int, typer.Option(help="Usages of each word for two annotators.")] = 300,
    single: Annotated[int, typer.Option(help="Further ones for one annotator.")] = 100,
    unannotated: Annotated[int, typer.Option(help="Further ones that nobody tags.")] = 0,
    spread: Annotated[
        int, typer.Option(help="Further ones for two annotators, spread over the word's classes.")
    ] = 0,
    seed: int = 0,
    as_json: AsJson = False,
) -> None:
    """Draw usages at random into a new campaign. Without --word, of all words that have senses."""
    from annotation.senses.services.drawing import launch_draw

    wanted = _wanted(corpus, word, senses, inventory, vectors)
    wanted.update(double=double, single=single, unannotated=unannotated, spread=spread, seed=seed)
    report(run_job(lambda: launch_draw(name=campaign, user=None, **wanted)), as_json=as_json)


@sample_commands.command()
def add(
    campaign: str,
    corpus: Annotated[str, typer.Option()],
    word: Words = None,
    senses: SenseTable = None,
    inventory: InventoryName = None,
    vectors: VectorsName = None,
    double: AsBefore = None,
    single: AsBefore = None,
    unannotated: AsBefore = None,
    spread: AsBefore = None,
    seed: AsBefore = None,
    as_json: AsJson = False,
) -> None:
    """Draw further words into a campaign. Without --word, all new ones that have senses."""
    from annotation.senses.selectors.samples import sample_named
    from annotation.senses.services.drawing import launch_addition

    found, wanted = sample_named(campaign), _wanted(corpus, word, senses, inventory, vectors)
    wanted |= given(double=double, single=single, unannotated=unannotated, spread=spread, seed=seed)
    report(run_job(lambda: launch_addition(found, user=None, **wanted)), as_json=as_json)


@sample_commands.command("import")
def import_sample(
    campaign: str,
    file: Annotated[Path, typer.Argument(help="Senseval XML. Its DTD, if any, lies beside it.")],
    key: Annotated[Path | None, typer.Option(help="The answers, if the XML has none.")] = None,
    sense_map: Annotated[Path | None, typer.Option(help="The coarse groups.")] = None,
    senses: SenseTable = None,
    licence: str = "",
    citation: str = "",
    as_json: AsJson = False,
) -> None:
    """Make a campaign of a Senseval lexical sample. Its answers become final."""
    from annotation.senses.services.imports import launch_import

    paths = given(file=file, key=key, sense_map=sense_map, senses=senses)
    figures = run_job(
        lambda: launch_import(paths, name=campaign, licence=licence, citation=citation, user=None)
    )
    report(figures, as_json=as_json)


@sample_commands.command("senses")
def import_senses(
    campaign: str,
    file: Path,
    rename: Annotated[
        bool, typer.Option("--rename", help="Let a row rename the sense whose id it has.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add and update a campaign's senses from a table. No sense or tag is removed."""
    from annotation.senses.selectors.samples import sample_named
    from annotation.senses.services import sense_tables
    from annotation.senses.services.imports import senses_in_file

    found = sample_named(campaign)
    lists = senses_in_file(file, found.language)
    report(sense_tables.import_senses(found, lists, rename=rename), as_json=as_json)


@sample_commands.command()
def suggest(
    campaign: str,
    model: suggestions.ModelName,
    top: suggestions.TopWords = None,
    word: suggestions.OneWord = "",
    requests: suggestions.RequestsFile = None,
    replies: suggestions.RepliesFile = None,
    unasked: suggestions.Unasked = False,
    as_json: AsJson = False,
) -> None:
    """Have a language model propose each word's senses, or examples for those that it has."""
    from annotation.senses.word_list import SampleWords

    words = SampleWords.named(campaign)
    figures = suggestions.suggest(
        words, model=model, top=top, word=word, requests=requests, replies=replies, unasked=unasked
    )
    report(figures, as_json=as_json)


@sample_commands.command("report")
def show_report(campaign: str, as_json: AsJson = False) -> None:
    """Show how the usages were tagged and how consistently. --json adds each word's figures."""
    from annotation.senses.selectors.results import report_of
    from annotation.senses.selectors.samples import sample_named

    figures = report_of(sample_named(campaign)).as_json()
    brief = {**figures["table"], "fine": figures["fine"], "coarse": figures["coarse"]}
    brief |= {key: figures[key] for key in ("spread", "awaiting_retagging") if figures[key]}
    report(figures if as_json else brief, as_json=as_json)


@app.command()
def baseline(campaign: str, as_json: AsJson = False) -> None:
    """Measure leave-one-out baselines on a lexical sample's final senses."""
    from annotation.core.senses.accuracies import model_names, summary
    from annotation.senses.selectors.results import latest_evaluation, scores_of
    from annotation.senses.selectors.samples import sample_named
    from annotation.senses.services.baselines import launch_baselines

    found = sample_named(campaign)
    run_job(lambda: launch_baselines(found, user=None))
    figures = summary(scores_of(latest_evaluation(found)))
    lines = [f"{title:<24}{figures['models'][name]:>7.1%}" for name, title in model_names().items()]
    report(figures, as_json=as_json, text="\n".join([*lines, *figures["notes"]]))


def _wanted(
    corpus: str,
    words: list[str] | None,
    senses: Path | None,
    inventory: str | None,
    vectors: str | None,
) -> dict[str, Any]:
    from annotation.senses.services.imports import senses_in_file
    from induction.corpus.models import Corpus
    from induction.review.models import Inventory
    from induction.vectors.models import Vectors

    found = Corpus.objects.named(corpus)
    return {
        "corpus": found,
        "words": words or [],
        "senses": senses and senses_in_file(senses, found.language),
        "inventory": Inventory.objects.named(inventory) if inventory else None,
        "vectors": Vectors.objects.named(vectors) if vectors else None,
    }
