"""`huwic inventory ...`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from huwic_base.console import AsJson, report, report_rows, run_job
from induction.core.review.formats.registry import FORMATS
from induction.suggestions import console as suggestions

if TYPE_CHECKING:
    from induction.review.models import Inventory

app = typer.Typer()
inventory_commands = typer.Typer(
    help="Make, merge into and export sense inventories.", no_args_is_help=True
)
app.add_typer(inventory_commands, name="inventory")

FormatSuffix = StrEnum("FormatSuffix", list(FORMATS))  # type: ignore[misc]  # For Typer's choices.
RunName = Annotated[str, typer.Option(help="The run whose candidates to take.")]


@inventory_commands.command()
def create(
    name: str,
    run: RunName,
    accept_passing: Annotated[
        bool, typer.Option("--accept-passing", help="Accept, unreviewed, what passes the rules.")
    ] = False,
    top: Annotated[int | None, typer.Option(help="Take only the first of the queue.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make an inventory of a run's ambiguous words."""
    from induction.review.services.launching import launch_creation
    from induction.runs.models import Run

    found, options = Run.objects.named(run), {"accept_passing": accept_passing, "top": top}
    _report_made(
        run_job(lambda: launch_creation(name=name, run=found, user=None, **options)), as_json
    )


@inventory_commands.command("import")
def import_file(
    name: str,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    accept: Annotated[bool, typer.Option("--accept", help="Accept every open sense.")] = False,
    language: Annotated[str, typer.Option(help="If the file does not state it.")] = "hu",
    corpus: Annotated[
        list[str] | None,
        typer.Option(help="Gives the evidence, in place of the file's own or the largest."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make an inventory from the authors' format, a spreadsheet or JSON."""
    from huwic_base.uploads import Files
    from induction.corpus.models import Corpus
    from induction.review.services.launching import launch_import

    files, corpora = Files([file]), list(map(Corpus.objects.named, corpus or ()))
    options: dict[str, Any] = {"accept": accept, "language": language, "corpora": corpora}
    _report_made(
        run_job(lambda: launch_import(name=name, files=files, user=None, **options)), as_json
    )


def _report_made(result: dict[str, Any], as_json: bool) -> None:
    from induction.review.models import Inventory
    from induction.review.selectors.inventories import figures

    report(figures(Inventory.objects.named(result["name"])), as_json=as_json)


@inventory_commands.command()
def merge(
    name: str,
    run: RunName,
    preview: Annotated[bool, typer.Option("--preview", help="Only count what is new.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add what is new in a later run. No decision changes."""
    from induction.review.models import Inventory
    from induction.review.services.launching import launch_merge
    from induction.review.services.merging import addition_figures, additions
    from induction.runs.models import Run

    inventory, later = Inventory.objects.named(name), Run.objects.named(run)
    if preview:
        report(addition_figures(additions(inventory, later)), as_json=as_json)
    else:
        report(run_job(lambda: launch_merge(inventory, run=later, user=None)), as_json=as_json)


@inventory_commands.command()
def suggest(
    name: str,
    model: suggestions.ModelName,
    top: suggestions.TopWords = None,
    word: suggestions.OneWord = "",
    requests: suggestions.RequestsFile = None,
    replies: suggestions.RepliesFile = None,
    accept: Annotated[
        bool,
        typer.Option("--accept", help="Accept the suggestions for unreviewed words, unchecked."),
    ] = False,
    unasked: suggestions.Unasked = False,
    as_json: AsJson = False,
) -> None:
    """Have a language model sort each word's collocates into senses."""
    from induction.review.word_list import InventoryWords
    from induction.suggestions.services.questions import chosen_words

    words = InventoryWords.named(name)
    figures = suggestions.suggest(
        words, model=model, top=top, word=word, requests=requests, replies=replies, unasked=unasked
    )
    if accept:
        figures["accepted"] = _accept_suggestions(words.owner, chosen_words(words, top, word))
    report(figures, as_json=as_json)


def _accept_suggestions(inventory: "Inventory", ids: list[int]) -> int:
    from induction.review.selectors.queue import QueueFilter
    from induction.review.services import bulk
    from induction.review.services.launching import launch_bulk_action

    action: dict[str, Any] = {"wanted": QueueFilter(ids=ids), "action": "accept_suggestions"}
    if count := len(bulk.preview(inventory=inventory, **action)):
        run_job(lambda: launch_bulk_action(inventory, **action, expected=count, user=None))
    return count


@inventory_commands.command()
def export(
    name: str,
    suffix: Annotated[
        FormatSuffix,
        typer.Option("--format", help="txt is the authors' format: accepted senses only."),
    ] = FormatSuffix["txt"],
) -> None:
    """Write an inventory to standard output."""
    from induction.review.models import Inventory
    from induction.review.selectors import exporting

    file_format = FORMATS[suffix]
    if file_format.is_binary and sys.stdout.isatty():
        raise typer.BadParameter(
            f"send a {file_format.title.lower()} to a file, with > FILE.{suffix}."
        )
    content = exporting.export(Inventory.objects.named(name), suffix)
    typer.echo(content, nl=False)
    if not content:
        typer.echo("txt holds accepted senses, and there are none. Try --format json.", err=True)


@inventory_commands.command("list")
def list_inventories(as_json: AsJson = False) -> None:
    """Show each inventory and how far its review is."""
    from induction.review.selectors.inventories import inventories

    columns = ("name", "pos", "size", "waiting", "polysemous")
    rows = [{column: getattr(row, column) for column in columns} for row in inventories()]
    report_rows("inventories", rows, as_json=as_json)
